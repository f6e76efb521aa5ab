#include "client/sweep/motion.hpp"

namespace gestured::sweep {
namespace {

/// Poses that turned back by less than a right angle are a recoil, and not most of a full turn.
constexpr double longest_recoil = pi / 2 - 1e-9;

} // namespace

Motion Motion::straight(const Sockets& from, const Sockets& to) {
    Motion motion;
    motion.hilt_ = {from.hilt, to.hilt - from.hilt, {}, {}};
    motion.tip_ = {from.tip, to.tip - from.tip, {}, {}};
    motion.axis_ = unit(cross(from.tip - from.hilt, motion.hilt_.travel + motion.tip_.travel));
    motion.angle_ = motion.sine_ = 0;
    motion.cosine_ = 1;
    return motion;
}

Motion Motion::about(const Sockets& from, const Sockets& to, const Turn& turn) {
    const Vec3 axis = unit(turn.axis);
    const auto old_arm = [&](const Vec3& end) { return across(end - turn.pivot, axis); };
    const auto new_arm = [&](const Vec3& end) { return old_arm(end - turn.velocity); };

    double angle = turn.angle_deg * pi / 180;
    if (angle == 0) {
        // The angle that fits both ends best.
        const Vec3 hilt = old_arm(from.hilt), new_hilt = new_arm(to.hilt);
        const Vec3 tip = old_arm(from.tip), new_tip = new_arm(to.tip);
        const double sines = dot(axis, cross(hilt, new_hilt) + cross(tip, new_tip));
        const double cosines = dot(hilt, new_hilt) + dot(tip, new_tip);
        if (std::abs(sines) + std::abs(cosines) > square(negligible))
            angle = std::atan2(sines, cosines);
        if (angle < -longest_recoil)
            angle += 2 * pi;
    }

    Motion motion;
    motion.axis_ = axis;
    motion.angle_ = angle;
    motion.cosine_ = std::cos(angle);
    motion.sine_ = std::sin(angle);
    const auto path = [&](const Vec3& start, const Vec3& end) {
        const Vec3 arm = old_arm(start), center = start - arm;
        return EndPath{center, end - new_arm(end) - center, arm,
                       turned(new_arm(end), axis, motion.cosine_, -motion.sine_) - arm};
    };
    motion.hilt_ = path(from.hilt, to.hilt);
    motion.tip_ = path(from.tip, to.tip);
    return motion;
}

} // namespace gestured::sweep
