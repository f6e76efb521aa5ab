#include "client/sweep/checks.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace gestured::sweep {

void refuse_point(std::string_view what, const Vec3& point, double limit) {
    throw std::invalid_argument(fmt::format("{} is ({}, {}, {}), but each must be from {} to {}",
                                            what, point.x, point.y, point.z, -limit, limit));
}

void refuse_number(std::string_view what, double value, double low, double high) {
    throw std::invalid_argument(
        fmt::format("{} is {}, but must be from {} to {}", what, value, low, high));
}

void refuse_rotation(const Quaternion& rotation) {
    throw std::invalid_argument(fmt::format(
        "the box's rotation is ({}, {}, {}, {}), but must have a finite length that is not 0; "
        "(0, 0, 0, 1) is no rotation",
        rotation.x, rotation.y, rotation.z, rotation.w));
}

} // namespace gestured::sweep
