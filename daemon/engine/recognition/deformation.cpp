#include "daemon/engine/recognition/deformation.hpp"

#include <numbers>

namespace gestured {
namespace {

/// Fingers cannot be nearer than this, but a panel can say so, and the radius is a divisor.
constexpr double least_radius_mm = 0.5;

double radius_from(double mean_square) {
    return std::sqrt(std::max(mean_square, least_radius_mm * least_radius_mm));
}

} // namespace

double Deformation::angle_deg() const {
    const double along = radius_mm + spread_mm;
    // Within a quarter turn, where most pinches stay, atan is twice as fast.
    const double radians =
        along > least_radius_mm ? std::atan(twist_mm / along) : std::atan2(twist_mm, along);
    return radians * (180 / std::numbers::pi);
}

[[gnu::hot]] Deformation deformation_since(Fingers fingers, Millimetres Finger::* pose) {
    // Moments about the first finger, which needs one pass and leaves that finger out of it.
    const Finger& first = fingers.front();
    Millimetres old_sum;
    Millimetres new_sum;
    double old_squares = 0;
    double new_squares = 0;
    double along = 0;
    double around = 0;
    for (const Finger& finger : fingers.subspan(1)) {
        const Millimetres was = finger.*pose - first.*pose;
        const Millimetres is = finger.position - first.position;
        old_sum += was;
        new_sum += is;
        old_squares += dot(was, was);
        new_squares += dot(is, is);
        along += dot(was, is);
        around += cross(was, is);
    }

    // The same about the centre, for each finger.
    const double share = 1 / static_cast<double>(fingers.size());
    const Millimetres old_centre = old_sum * share;
    const Millimetres new_centre = new_sum * share;
    old_squares = old_squares * share - dot(old_centre, old_centre);
    new_squares = new_squares * share - dot(new_centre, new_centre);
    along = along * share - dot(old_centre, new_centre);
    around = around * share - cross(old_centre, new_centre);

    const double radius = radius_from(old_squares);
    const double new_radius = radius_from(new_squares);
    return {
        .shift = first.position - first.*pose + new_centre - old_centre,
        // From a single point, every way is outward.
        .spread_mm =
            radius > least_radius_mm ? (along - old_squares) / radius : new_radius - radius,
        .twist_mm = around / radius,
        .radius_mm = radius,
        .new_radius_mm = new_radius,
    };
}

} // namespace gestured
