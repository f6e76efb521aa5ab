#include "daemon/recognition/shape.hpp"

#include <numbers>

namespace gestured {
namespace {

/// Fingers cannot be nearer than this, but a panel can say so, and the radius is a divisor.
constexpr double least_radius_mm = 0.5;

} // namespace

double Shape::angle_deg() const {
    return std::atan2(twist_mm, radius_mm + spread_mm) * (180 / std::numbers::pi);
}

Shape shape_since(Fingers fingers, Millimetres Finger::* pose) {
    const Millimetres old_centre = centre(fingers, pose);
    const Millimetres new_centre = centre(fingers);
    double old_squares = 0;
    double new_squares = 0;
    double outward = 0;
    double around = 0;
    for (const Finger& finger : fingers) {
        const Millimetres was = finger.*pose - old_centre;
        const Millimetres is = finger.position - new_centre;
        old_squares += dot(was, was);
        new_squares += dot(is, is);
        outward += dot(was, is - was);
        around += cross(was, is - was);
    }

    const auto count = static_cast<double>(fingers.size());
    const double radius = std::max(std::sqrt(old_squares / count), least_radius_mm);
    return {
        .shift = new_centre - old_centre,
        .spread_mm = outward / (count * radius),
        .twist_mm = around / (count * radius),
        .radius_mm = radius,
        .new_radius_mm = std::max(std::sqrt(new_squares / count), least_radius_mm),
    };
}

} // namespace gestured
