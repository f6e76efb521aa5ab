#pragma once

// Between the structs of the C API and their C++ counterparts. Bad values throw InvalidInput.

#include "protocol/base/error.hpp"

#include <gestured/input.h>
#include <gestured/input.hpp>

namespace gestured::client {

template <typename Space>
gestured_point to_c(Vector2<Space> point) {
    return {point.x, point.y};
}
void to_c(const InputEvent& event, gestured_event& out);

/// A null pointer stands for the defaults.
InputOptions from_c(const gestured_input_options* options);
Viewport from_c(const gestured_viewport* viewport);
BindOptions from_c(const gestured_bind_options* options);
TouchOptions from_c(const gestured_touch_options* options);
InputZone from_c(const gestured_zone& zone);

template <typename Enum>
Enum enum_from_c(int value, Enum last, const char* name) {
    if (value < 0 || value > static_cast<int>(last))
        throw InvalidInput("{} is {}, which is none of its values", name, value);
    return static_cast<Enum>(value);
}

template <typename T>
T* non_null(T* pointer, const char* name) {
    if (pointer == nullptr)
        throw InvalidInput("{} is NULL", name);
    return pointer;
}

template <typename T>
std::span<const T> array_from_c(const T* items, std::size_t count, const char* name) {
    return count == 0 ? std::span<const T>() : std::span(non_null(items, name), count);
}

} // namespace gestured::client
