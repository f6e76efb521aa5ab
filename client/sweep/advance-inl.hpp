// Part of search.cpp: when a turning blade first touches a core, by conservative advancement.
// docs/sweep-method.md derives it.

/// The blade's motion as seen by a target, which stands at the origin, facing as it will at the end
/// of the step.
class RelativeMotion {
public:
    RelativeMotion(const Motion& motion, const Vec3& center)
        : motion_(motion), center_(center), limits_(motion.limits()) {}

    /// The target may move, and the blade's motion takes a period of the step.
    RelativeMotion(const Motion& motion, const Period& period, const Targets& targets, Slot slot)
        : RelativeMotion(motion, targets[slot].solid.center) {
        period_ = period;
        if (!targets.is_moving(targets[slot]))
            return;
        moving_ = true;
        travel_ = targets.travel_of(targets[slot]);
        spin_ = targets.spin_of(slot);
        limits_.speed += length(travel_) * period.duration;
        if (spin_.angle == 0)
            return;
        // To a target that turns, the blade has a Coriolis and a centrifugal acceleration too.
        const Ends start = motion_.at(0);
        const Vec3 origin = center_ - travel_ * (1 - period.start);
        const double distance = limits_.speed + std::max(length(start.hilt.position - origin),
                                                         length(start.tip.position - origin));
        const double angle = spin_.angle * period.duration;
        limits_.acceleration += 2 * angle * limits_.speed + square(angle) * distance;
        limits_.speed += angle * distance;
    }

    Ends at(double t) const {
        Ends ends = motion_.at(t);
        ends.hilt.position = ends.hilt.position - center_;
        ends.tip.position = ends.tip.position - center_;
        return moving_ ? seen_from_moving_target(ends, 1 - period_.at(t)) : ends;
    }

    /// The contact where the target really was, still relative to its last centre.
    Contact in_world(Contact seen) const {
        if (!moving_) {
            seen.velocity = seen.velocity * period_.pace;
            return seen;
        }
        const double left = 1 - period_.at(seen.t);
        const Phase phase = phase_of(-spin_.angle * left);
        for (Vec3* vector : {&seen.point, &seen.normal, &seen.velocity})
            *vector = turned(*vector, spin_.axis, phase.cosine, phase.sine);
        seen.velocity = period_.in_units_a_step(
            seen.velocity, travel_ + cross(spin_.axis, seen.point) * spin_.angle);
        seen.point = seen.point - travel_ * left;
        return seen;
    }

    const Limits& limits() const { return limits_; }

    /// The longest time for which a polynomial is a useful bound on the motion.
    double longest_window() const { return 2 / (std::abs(motion_.angle()) + tiny); }

    /// How much less than `End::acceleration` promises the acceleration along a direction can
    /// average within a time. It is nothing for a blade that skims a surface in its own plane.
    double acceleration_error(const Vec3& direction, double time) const {
        if (spin_.angle != 0)
            return limits_.acceleration;
        return limits_.jerk / 3 * length(cross(direction, motion_.axis())) * time;
    }

private:
    HWY_NOINLINE Ends seen_from_moving_target(const Ends& ends, double left) const {
        const Phase phase = phase_of(spin_.angle * left);
        const auto seen = [&](const End& end) {
            const Vec3 position = end.position + travel_ * left;
            const Vec3 velocity =
                end.velocity -
                (travel_ + cross(spin_.axis, position) * spin_.angle) * period_.duration;
            return End{turned(position, spin_.axis, phase.cosine, phase.sine),
                       turned(velocity, spin_.axis, phase.cosine, phase.sine),
                       spin_.angle == 0 ? end.acceleration : Vec3{}};
        };
        return {seen(ends.hilt), seen(ends.tip)};
    }

    const Motion& motion_;
    Vec3 center_;
    Limits limits_;
    Period period_;
    bool moving_ = false;
    Vec3 travel_{};
    Spin spin_;
};

/// A lower bound on one end's height above a plane, `dt` later: gap + rate dt + curve dt².
struct Height {
    double gap, rate, curve;

    /// When the bound reaches zero: never, in effect, if it has no positive root.
    double time_left() const { return first_root(gap, rate / 2, square(rate / 2) - curve * gap); }
};

/// A blade that is clear of a core, and the plane between them that touches the core.
struct Separation {
    const RelativeMotion& relative;
    const Ends& ends;
    const Nearest& nearest;
    Vec3 normal;
    double gap;    ///< Above the plane, at the blade's nearest point
    double reach;  ///< The two radii
    double window; ///< The time for which the bounds must hold

    /// How the normal must change for the plane to stay parallel to the blade, while it rolls on
    /// the core's point or about its edge. A plane that only an end of the blade is near stays
    /// still.
    Vec3 tilt_with_blade() const {
        const Vec3 span = ends.segment().span;
        const Vec3 way = manhattan(nearest.edge) == 0 ? span : cross(nearest.offset, nearest.edge);
        const double leverage = dot(way, span);
        const bool within = nearest.along * (1 - nearest.along) > 0;
        if (!within || square(leverage) <= 1e-12 * square(way) * square(span))
            return {};
        return way * (1 / leverage) * dot(normal, ends.hilt.velocity - ends.tip.velocity);
    }

    /// For how long both ends surely stay above the plane whose normal is `normal + tilt dt`, if
    /// that plane also rises at `lift`.
    double time_above(const Vec3& tilt, double lift) const {
        const double slope = dot(normal, ends.segment().span);
        const double bend = relative.acceleration_error(normal, window) + reach * square(tilt) +
                            window * manhattan(tilt) * relative.limits().acceleration;
        const auto height = [&](const End& end, double from_nearest) {
            return Height{gap + std::max(slope * from_nearest, 0.0),
                          dot(normal, end.velocity) + dot(tilt, end.position - nearest.on_core) -
                              lift,
                          dot(tilt, end.velocity) + (dot(normal, end.acceleration) - bend) / 2};
        };
        return std::min(std::min(height(ends.hilt, -nearest.along).time_left(),
                                 height(ends.tip, 1 - nearest.along).time_left()),
                        window);
    }

    /// A time within which the blade cannot touch the core.
    template <typename Core>
    double safe_step(const Core& core, double skin) const {
        const Vec3 tilt = tilt_with_blade();
        double step = time_above(tilt, 0);
        if (manhattan(tilt) == 0)
            return step;

        // A plane that tilts too far cuts into the core, and has to be lifted clear.
        const Vec3 tilted = normal + tilt * step;
        const double cut = support(core, tilted) - dot(tilted, nearest.on_core);
        if (cut > skin / 2)
            step = std::min(step, time_above(tilt, cut / step));

        // Where tilting gains nothing, as beside a parallel edge, a still plane may do better.
        const double closing =
            -std::min(dot(normal, ends.hilt.velocity), dot(normal, ends.tip.velocity));
        if (step < window / 4 && step * closing < gap)
            step = std::max(step, time_above({}, 0));
        return step;
    }
};

template <typename Core>
Contact touch_blade(const Core& core, double core_radius, const Ends& ends, const Nearest& any,
                    double t) {
    const Nearest nearest = core.first_of_equals(ends.segment(), any);
    return touch(core, core_radius, nearest, t,
                 {ends.segment().span, lerp(ends.hilt.velocity, ends.tip.velocity, nearest.along)});
}

inline constexpr double past_the_end = 1 + 1e-12;

/// Every step is proven free of contact, and is no shorter than the gap allows at the top speed. So
/// this ends by itself, and there is no limit on iterations that could invent or drop a hit.
template <typename Core>
std::optional<Contact> advance_to(const Core& core, double core_radius,
                                  const RelativeMotion& relative, double radius, double size,
                                  double start, double horizon) {
    const double skin = skin_for(size + core.size(), relative.limits().speed);
    const double reach = radius + core_radius + skin;
    for (double t = start; t <= horizon;) {
        const Ends ends = relative.at(t);
        const Nearest nearest = core.nearest(ends.segment());
        const Vec3 velocity = lerp(ends.hilt.velocity, ends.tip.velocity, nearest.along);
        const double distance = length(nearest.offset), gap = distance - reach;
        if (has_arrived(gap, skin))
            return relative.in_world(touch_blade(core, core_radius, ends, nearest, t));

        // The bounds are tightest if they need hold little longer than the gap seems to last.
        const double estimate = gap * distance / std::max(-dot(nearest.offset, velocity), tiny);
        const double window =
            std::min(std::min(1.25 * estimate, past_the_end - t), relative.longest_window());
        const Separation separation{relative, ends,  nearest, nearest.offset * (1 / distance),
                                    gap,      reach, window};
        t += std::max(separation.safe_step(core, skin), gap / (relative.limits().speed + tiny));
    }
    return std::nullopt;
}
