#pragma once

#include <fmt/format.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace gestured {

/// Input that is refused. The message is one line that names the cause and, if there is one, the
/// fix.
class InvalidInput : public std::invalid_argument {
public:
    template <typename... Args>
    explicit InvalidInput(fmt::format_string<Args...> format, Args&&... args)
        : std::invalid_argument(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Passes on the result of a call that returns a negative errno on failure, or throws.
inline int check(int result, const char* what) {
    if (result < 0)
        throw std::system_error(-result, std::generic_category(), what);
    return result;
}

/// The same for a call that returns -1 and sets errno.
inline int check_errno(int result, const char* what) {
    return check(result < 0 ? -errno : result, what);
}

} // namespace gestured
