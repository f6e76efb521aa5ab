#pragma once

// A C caller may have been compiled against an older or a newer header, so each struct that can
// grow comes with the size that the caller gave it. Members are only ever added past the old size,
// and zero is their default.

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <stdexcept>

namespace gestured::c {

/// Element `index` of the caller's array. What its header lacked is zero, and so is all of it for a
/// null pointer. Refuses a member that is set and that this library does not know.
template <typename T>
T read_sized(const T* array, std::size_t size, std::size_t index = 0) {
    T value{};
    if (array == nullptr)
        return value;
    const char* const bytes = reinterpret_cast<const char*>(array) + index * size;
    if (size == sizeof value) // The usual case is a copy of known length, which is inlined.
        std::memcpy(&value, bytes, sizeof value);
    else if (size < sizeof value ||
             std::all_of(bytes + sizeof value, bytes + size, [](char byte) { return byte == 0; }))
        std::memcpy(&value, bytes, std::min(size, sizeof value));
    else
        throw std::invalid_argument("a struct sets a member that needs a newer gestured library");
    return value;
}

/// Sets element `index` of the caller's array. What this library does not know is zero.
template <typename T>
void write_sized(const T& value, void* array, std::size_t size, std::size_t index = 0) {
    char* const bytes = static_cast<char*>(array) + index * size;
    if (size == sizeof value) {
        std::memcpy(bytes, &value, sizeof value);
    } else {
        std::memset(bytes, 0, size);
        std::memcpy(bytes, &value, std::min(size, sizeof value));
    }
}

} // namespace gestured::c
