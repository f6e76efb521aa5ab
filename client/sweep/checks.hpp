#pragma once

// Every number is checked once, where it enters. `what` is its name in the message.

#include "client/sweep/vector.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace gestured::sweep {

template <typename... Values>
[[noreturn, gnu::cold, gnu::noinline]] void refuse(fmt::format_string<Values...> why,
                                                   Values... values) {
    throw std::invalid_argument(fmt::format(why, std::move(values)...));
}

/// The longest way from one allowed point to another, along each axis.
inline constexpr double max_travel = 2 * max_coordinate;

inline bool within(const Vec3& point, double limit) {
    // NaN fails each comparison.
    return std::abs(point.x) <= limit && std::abs(point.y) <= limit && std::abs(point.z) <= limit;
}

inline void check_point(std::string_view what, const Vec3& point, double limit = max_coordinate) {
    if (!within(point, limit))
        refuse("{} is ({}, {}, {}), but each must be from {} to {}", what, point.x, point.y,
               point.z, -limit, limit);
}

inline void check_number(std::string_view what, double value, double low, double high) {
    const bool in_range = value >= low && value <= high;
    if (!in_range)
        refuse("{} is {}, but must be from {} to {}", what, value, low, high);
}

inline void check_size(std::string_view what, double size) {
    check_number(what, size, 0, max_coordinate);
}

inline void check_cast(const Cast& cast) {
    check_point("the cast's start", cast.shape.a);
    check_point("the cast's start", cast.shape.b);
    check_size("the cast's radius", cast.shape.radius);
    check_point("the cast's travel", cast.travel, max_travel);
}

} // namespace gestured::sweep
