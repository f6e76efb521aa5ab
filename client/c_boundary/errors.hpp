#pragma once

// How both libraries turn an exception into a C caller's errno and message.

#include <gestured/export.h>

#include <array>
#include <cerrno>
#include <span>
#include <stdexcept>
#include <string>
#include <system_error>

/// What gestured_last_error() returns. Each library exports it and the linker makes them one, so
/// neither needs the other. Its size is fixed, so that reporting a lack of memory needs none.
extern "C" {
GESTURED_EXPORT inline thread_local std::array<char, 512> gestured_error_text;
}

namespace gestured::c {

inline int fail(int error, std::string_view message) {
    gestured_error_text[message.copy(gestured_error_text.data(), gestured_error_text.size() - 1)] =
        '\0';
    errno = error;
    return -error;
}

/// Reports the exception that is being handled, and returns its negative errno.
inline int fail_with_current_exception() {
    if (!std::current_exception())
        throw; // A cancelled thread is unwinding, and stopping it would abort the process.
    try {
        throw;
    } catch (const std::invalid_argument& error) {
        return fail(EINVAL, error.what());
    } catch (const std::system_error& error) {
        return fail(error.code().value() > 0 ? error.code().value() : EIO, error.what());
    } catch (const std::bad_alloc&) {
        return fail(ENOMEM, "out of memory");
    } catch (const std::exception& error) {
        return fail(EIO, error.what());
    } catch (...) {
        return fail(EIO, "a callback threw an exception");
    }
}

/// Returns what `work` does, or 0 if that is nothing, or a negative errno if it throws.
template <typename Work>
int guarded(Work work) {
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return 0;
        } else {
            return static_cast<int>(work());
        }
    } catch (...) {
        return fail_with_current_exception();
    }
}

/// Returns a new T that holds what `make` returns, or null if it throws.
template <typename T, typename Make>
T* guarded_new(Make make) {
    T* made = nullptr;
    guarded([&] { made = new T{make()}; });
    return made;
}

template <typename T>
T* non_null(T* pointer, const char* name) {
    if (pointer == nullptr)
        throw std::invalid_argument(std::string(name) + " is NULL");
    return pointer;
}

template <typename T>
std::span<T> array_of(T* first, std::size_t count, const char* name) {
    return count == 0 ? std::span<T>() : std::span(non_null(first, name), count);
}

template <typename Enum>
Enum enum_of(int value, Enum last, const char* name) {
    if (value < 0 || value > static_cast<int>(last))
        throw std::invalid_argument(std::string(name) + " is " + std::to_string(value) +
                                    ", which is none of its values");
    return static_cast<Enum>(value);
}

} // namespace gestured::c
