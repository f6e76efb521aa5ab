#pragma once

// Every number is checked once, where it enters. `what` is its name in the message.

#include "client/sweep/vector.hpp"

#include <string_view>

namespace gestured::sweep {

/// These throw std::invalid_argument.
[[noreturn, gnu::cold]] void refuse_point(std::string_view what, const Vec3& point, double limit);
[[noreturn, gnu::cold]] void refuse_number(std::string_view what, double value, double low,
                                           double high);
[[noreturn, gnu::cold]] void refuse_rotation(const Quaternion& rotation);

/// The longest way from one allowed point to another, along each axis.
inline constexpr double max_travel = 2 * max_coordinate;

inline bool within(const Vec3& point, double limit) {
    // NaN fails each comparison.
    return std::abs(point.x) <= limit && std::abs(point.y) <= limit && std::abs(point.z) <= limit;
}

inline void check_point(std::string_view what, const Vec3& point, double limit = max_coordinate) {
    // A copy, so that the point itself can stay in registers.
    if (!within(point, limit))
        refuse_point(what, {point.x, point.y, point.z}, limit);
}

inline void check_number(std::string_view what, double value, double low, double high) {
    const bool in_range = value >= low && value <= high;
    if (!in_range)
        refuse_number(what, value, low, high);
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
