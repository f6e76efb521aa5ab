#pragma once

#include "client/sweep/angle.hpp"
#include "client/sweep/vector.hpp"

namespace gestured::sweep {

/// The two ends of a blade.
struct Sockets {
    Vec3 hilt, tip;

    Segment segment() const { return {hilt, tip - hilt}; }
};

/// Where one end of the blade is at some time, and how it moves. The unit of time is the step.
struct End {
    Vec3 position;
    Vec3 velocity;
    Vec3 acceleration;
};

struct Ends {
    End hilt, tip;

    Segment segment() const { return {hilt.position, tip.position - hilt.position}; }
};

/// Something that holds all that the blade's centre line passes through: the convex hull of some
/// points, and a margin around it.
struct Envelope {
    std::array<Vec3, 8> points;
    double margin;
    Vec3 axis; ///< As the motion's, but of any length

    /// An arc lies in the triangle of its ends and the apex where their tangents meet, and in the
    /// half of that which is nearer to the ends.
    static Envelope of_arcs(const Sockets& from, const Sockets& apex, const Sockets& to,
                            double margin, const Vec3& axis) {
        return {{from.hilt, (from.hilt + apex.hilt) * 0.5, (apex.hilt + to.hilt) * 0.5, to.hilt,
                 from.tip, (from.tip + apex.tip) * 0.5, (apex.tip + to.tip) * 0.5, to.tip},
                margin,
                axis};
    }

    /// The blade turns, and by no more than 120 degrees.
    static bool suits_screw(const Sockets& from, const Sockets& to) {
        const Vec3 before = from.tip - from.hilt, after = to.tip - to.hilt;
        const double lengths = square(before) * square(after), alignment = dot(before, after);
        return square(cross(before, after)) > 1e-10 * lengths &&
               4 * alignment * std::abs(alignment) > -lengths &&
               std::min(square(before), square(after)) >= square(negligible);
    }

    /// That of the screw between two such poses, for much less than the motion itself costs.
    static Envelope of_screw(const Sockets& from, const Sockets& to) {
        const Vec3 before = from.tip - from.hilt, after = to.tip - to.hilt,
                   normal = cross(before, after);
        const double first = length(before), last = length(after);
        // The axis, times the tangent of half the angle.
        const Vec3 turn = normal * (1 / (first * last + dot(before, after)));
        const auto apex = [&](const Vec3& start, const Vec3& end) {
            return (start + end + cross(end - start, turn)) * 0.5;
        };
        // The margin is for the rise along the axis, and for a change of length.
        return of_arcs(from, {apex(from.hilt, to.hilt), apex(from.tip, to.tip)}, to,
                       0.12 * std::abs(dot(to.hilt - from.hilt, turn)) + 2 * std::abs(last - first),
                       normal);
    }
};

/// What no point of a blade exceeds. The last two are at right angles to the axis of its turn.
struct Limits {
    double speed, acceleration, jerk;
};

/// How a blade gets from one pose to the next, as t goes from 0 to 1. Each end is at
///
///     center + travel t + (arm + drift t) turned about the axis by angle t
///
/// `arm` and `drift` are at right angles to the axis. `drift` is what a turn and a straight travel
/// leave unexplained, such as a change of length, so the motion always ends at the new pose.
class Motion {
public:
    /// By `turn`, or else by the screw with the smallest rotation.
    static Motion between(const Sockets& from, const Sockets& to, const std::optional<Turn>& turn) {
        return turn ? about(from, to, *turn) : screw(from, to);
    }
    /// Each end in a straight line.
    [[gnu::noinline]] static Motion straight(const Sockets& from, const Sockets& to);

    Ends at(double t) const {
        const Phase phase = phase_of(angle_ * t);
        const auto turn = [&](const Vec3& v) {
            return v * phase.cosine + cross(axis_, v) * phase.sine;
        };
        const Vec3 rate = axis_ * angle_;
        const auto end = [&](const EndPath& path) {
            const Vec3 drift = turn(path.drift), arm = turn(path.arm) + drift * t;
            const Vec3 velocity = cross(rate, arm) + drift;
            return End{path.center + path.travel * t + arm, path.travel + velocity,
                       cross(rate, velocity + drift)};
        };
        return {end(hilt_), end(tip_)};
    }

    /// At right angles to the plane of the swing; zero if there is none.
    const Vec3& axis() const { return axis_; }
    double angle() const { return angle_; }

    Limits limits() const {
        const double turn = std::abs(angle_), arm = longest_arm(), drift = longest_drift();
        return {longest_travel() + turn * arm + drift, turn * (turn * arm + 2 * drift),
                square(turn) * (turn * arm + 3 * drift)};
    }

    Envelope envelope() const;

    /// The least time in which a plane that is parallel to the axis and turns with the blade can
    /// come `height` nearer to something that is within `reach` of `center`.
    double time_to_close(double height, const Vec3& center, double reach) const;

private:
    struct EndPath {
        Vec3 center, travel, arm, drift;
    };

    static Motion screw(const Sockets& from, const Sockets& to);
    [[gnu::noinline]] static Motion about(const Sockets& from, const Sockets& to, const Turn& turn);

    double longest_travel() const {
        return std::max(manhattan(hilt_.travel), manhattan(tip_.travel));
    }
    double longest_drift() const { return std::max(manhattan(hilt_.drift), manhattan(tip_.drift)); }
    double longest_arm() const {
        return std::sqrt(std::max(square(hilt_.arm), square(tip_.arm))) + longest_drift();
    }

    EndPath hilt_, tip_;
    Vec3 axis_;
    double angle_, cosine_, sine_;
};

/// A part of a step, whose whole lasts from 0 to 1.
struct Period {
    /// Anything shorter is a jump between two times that differ by rounding at most.
    static constexpr double least_duration = 1e-6;

    double start = 0, duration = 1;
    /// Takes a speed in this period to units a step. A jump has none of its own, and is given one.
    double pace = duration < least_duration ? 1 : 1 / duration;

    double at(double t) const { return start + duration * t; }
    double end() const { return start + duration; }

    /// For a velocity in this period, relative to a target whose own is in units a step.
    Vec3 in_units_a_step(const Vec3& relative, const Vec3& of_target) const {
        return (relative + of_target * duration) * pace - of_target;
    }
};

/// A blade's way between two of the poses in a step. Most come near no target, so the motion is
/// worked out only when it is asked for.
struct Leg {
    Leg(const Sockets& first, const Sockets& last, const Period& when = {})
        : from(first), to(last), period(when) {}

    Sockets from, to;
    Period period;
    std::optional<Turn> turn;

    Motion motion() const { return Motion::between(from, to, turn); }
    /// At least the distance from any point of the blade to where it would be if its ends went
    /// straight.
    double stray() const;
};

inline double Leg::stray() const {
    const Vec3 before = from.tip - from.hilt, after = to.tip - to.hilt;
    const double longer = std::max(square(before), square(after)), alignment = dot(before, after);
    if (turn || 2 * alignment <= longer) {
        const Limits limits = motion().limits();
        return std::min(limits.acceleration / 8, limits.speed);
    }
    // Below 60 degrees, the angle is at most 1.21 times its sine, and so these bound an eighth of
    // the acceleration.
    const double change = square(after - before), angle = 1.21 * std::sqrt(change / longer);
    return angle * (0.14 * manhattan(to.hilt - from.hilt) + 0.41 * std::sqrt(change));
}

inline Motion Motion::screw(const Sockets& from, const Sockets& to) {
    // Below this, in radians, the arc is as good as its chord, and its pivot is too far off to use.
    constexpr double least_turn = 1e-6;

    // The smallest rotation that takes the old direction to the new one.
    const Vec3 before = from.tip - from.hilt, after = to.tip - to.hilt;
    const Vec3 normal = cross(before, after);
    const double lengths = std::sqrt(square(before) * square(after));
    const double area = length(normal), alignment = dot(before, after);
    if (std::min(square(before), square(after)) < square(negligible) ||
        (area < least_turn * lengths && alignment > 0))
        return straight(from, to);
    // Half a turn fits any axis across the blade, and z is the one that a 2D game means.
    const bool half_turn = area < negligible * lengths;
    const Vec3 axis = half_turn ? perpendicular(unit(before), world_axes[2]) : normal * (1 / area);
    const double cotangent_of_half =
        alignment > 0 ? (lengths + alignment) * (1 / area) : area / (lengths - alignment);

    // The hilt rises along the axis, and the rest of its way is a chord of its circle.
    const Vec3 way = to.hilt - from.hilt;
    const Vec3 rise = axis * dot(way, axis);
    const Vec3 arm = (way - rise + cross(axis, way) * cotangent_of_half) * -0.5;
    const Vec3 pivot = from.hilt - arm;

    Motion motion;
    motion.hilt_ = {pivot, rise, arm, {}};
    motion.tip_ = {pivot, rise, arm + before, before * (lengths / square(before) - 1)};
    motion.axis_ = axis;
    motion.cosine_ = alignment * (1 / lengths);
    motion.sine_ = area * (1 / lengths);
    motion.angle_ = angle_of({motion.cosine_, motion.sine_});
    return motion;
}

inline double Motion::time_to_close(double height, const Vec3& center, double reach) const {
    // Seen from the turning blade, it is the target that goes round the axis.
    const double radius = length(cross(center - hilt_.center, axis_)) + reach;
    const double sideways =
        std::max(manhattan(cross(hilt_.travel, axis_)), manhattan(cross(tip_.travel, axis_)));
    return height / (std::abs(angle_) * (radius + sideways) + sideways + longest_drift() + tiny);
}

inline Envelope Motion::envelope() const {
    if (std::abs(angle_) > 2 * pi / 3) {
        // The tangents of so long an arc meet far away, if at all: take the whole circles.
        const Vec3 hilt = hilt_.center + hilt_.travel, tip = tip_.center + tip_.travel;
        return {{hilt_.center, hilt_.center, hilt, hilt, tip_.center, tip_.center, tip, tip},
                longest_arm(),
                axis_};
    }
    const double tangent_of_half = sine_ / (1 + cosine_);
    const auto start = [](const EndPath& path) { return path.center + path.arm; };
    const auto apex = [&](const EndPath& path) {
        return start(path) + cross(axis_, path.arm) * tangent_of_half + path.travel * 0.5;
    };
    const auto end = [&](const EndPath& path) {
        return path.center + path.travel + path.arm * cosine_ + cross(axis_, path.arm) * sine_;
    };
    // The travel is even in time and the arc's progress along its chord is not quite.
    const double unevenness = (1 - cosine_) / 30;

    return Envelope::of_arcs({start(hilt_), start(tip_)}, {apex(hilt_), apex(tip_)},
                             {end(hilt_), end(tip_)},
                             longest_travel() * unevenness + longest_drift(), axis_);
}

} // namespace gestured::sweep
