#include "client/sweep/motion.hpp"

namespace gestured::sweep {
namespace {

/// Below this, in radians, the arc is as good as its chord, and its pivot is too far off to use.
constexpr double least_turn = 1e-6;

/// Poses that seem to have turned back by less than this did not go nearly all the way round. It is
/// the jitter of a blade that is held still.
constexpr double most_jitter = 1 * pi / 180;

} // namespace

Motion Motion::between(const Pose& from, const Pose& to) {
    return to.turn ? about(from, to, *to.turn) : screw(from, to);
}

Motion Motion::straight(const Pose& from, const Pose& to) {
    Motion motion;
    motion.hilt_ = {from.hilt, to.hilt - from.hilt, {}, {}};
    motion.tip_ = {from.tip, to.tip - from.tip, {}, {}};
    motion.axis_ = unit(cross(from.tip - from.hilt, motion.hilt_.travel + motion.tip_.travel));
    motion.angle_ = motion.sine_ = 0;
    motion.cosine_ = 1;
    return motion;
}

[[gnu::flatten]] Motion Motion::screw(const Pose& from, const Pose& to) {
    const Vec3 before = from.tip - from.hilt, after = to.tip - to.hilt;
    if (std::min(square(before), square(after)) < square(negligible))
        return straight(from, to);

    // The smallest rotation that takes the old direction to the new one.
    const Vec3 normal = cross(before, after);
    const double lengths = std::sqrt(square(before) * square(after)), area = length(normal);
    const double sine = area / lengths, cosine = dot(before, after) / lengths;
    if (sine < least_turn && cosine > 0)
        return straight(from, to);
    // Half a turn fits any axis across the blade, and z is the one that a 2D game means.
    const Vec3 axis =
        sine > negligible ? normal * (1 / area) : perpendicular(unit(before), world_axes[2]);

    // The hilt rises along the axis, and the rest of its way is a chord of its circle.
    const Vec3 way = to.hilt - from.hilt;
    const Vec3 rise = axis * dot(way, axis), chord = way - rise;
    const double cotangent_of_half = cosine > 0 ? (1 + cosine) / sine : sine / (1 - cosine);
    const Vec3 arm = (chord + cross(axis, chord) * cotangent_of_half) * -0.5;
    const Vec3 pivot = from.hilt - arm;

    Motion motion;
    motion.hilt_ = {pivot, rise, arm, {}};
    motion.tip_ = {pivot, rise, arm + before, before * (lengths / square(before) - 1)};
    motion.axis_ = axis;
    motion.angle_ = angle_of({cosine, sine});
    motion.cosine_ = cosine;
    motion.sine_ = sine;
    return motion;
}

Motion Motion::about(const Pose& from, const Pose& to, const Turn& turn) {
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
        if (angle < -most_jitter)
            angle += 2 * pi;
    }

    Motion motion;
    motion.axis_ = axis;
    motion.angle_ = angle;
    motion.cosine_ = std::cos(angle);
    motion.sine_ = std::sin(angle);
    const auto socket = [&](const Vec3& start, const Vec3& end) {
        const Vec3 arm = old_arm(start), center = start - arm;
        return Socket{center, end - new_arm(end) - center, arm,
                      turned(new_arm(end), axis, motion.cosine_, -motion.sine_) - arm};
    };
    motion.hilt_ = socket(from.hilt, to.hilt);
    motion.tip_ = socket(from.tip, to.tip);
    return motion;
}

} // namespace gestured::sweep
