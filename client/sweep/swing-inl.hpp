// Part of search.cpp: the targets that a blade meets on its way.

/// Holds all that a blade passes through.
class Fan {
public:
    /// The points and `stray` around them hold its centre line.
    template <typename Points>
    Fan(const Points& points, double stray, double radius, const Vec3& axis, const Vec3& first,
        const Vec3& last)
        : corners_(std::span(points)), size_(manhattan(corners_.high - corners_.low) + 2 * stray),
          margin_(radius + stray + margin_for(radius + size_)),
          // It is thin along its axis, and ends at its first pose, its last and its rim.
          slabs_({axis, cross(axis, first), cross(axis, last), first + last}, points, margin_) {}

    double size() const { return size_; }
    double margin() const { return margin_; }
    const Slabs<4>& slabs() const { return slabs_; }

    Trimmed<BoundsProbe, 4> probe(bool is_long) const {
        return {{Bounds::between(corners_.low - splat(margin_), corners_.high + splat(margin_))},
                slabs_,
                is_long};
    }

    bool misses(const Solid& solid, const auto& core) const { return slabs_.exclude(solid, core); }
    bool misses(const Solid& solid, const HullCore& core) const {
        return core.is_outside(slabs_, solid.center);
    }

private:
    Corners corners_;
    double size_, margin_;
    Slabs<4> slabs_;
};

SWEEP_FLATTEN HWY_NOINLINE inline Motion motion_between(const Sockets& from, const Sockets& to,
                                                        const std::optional<Turn>& turn) {
    return Motion::between(from, to, turn);
}

/// A blade along its axis spans no plane with it.
inline bool spans_plane(const Motion& motion, const Vec3& blade) {
    return square(cross(motion.axis(), blade)) > 1e-12 * square(blade);
}

/// A time before which a still target is not touched, for a fraction of the cost of a step: it is
/// until the plane of the blade and the axis, whose normal begins as `side`, can get there.
template <typename Core>
double earliest_time(const Core& core, const Solid& solid, double reach, const Motion& motion,
                     const Vec3& hilt, const Vec3& side, double margin) {
    const double place = dot(side, solid.center - hilt);
    const double height = std::abs(place) - support(core, side * std::copysign(1.0, -place)) -
                          solid.radius - margin - margin_for(core.size());
    return motion.time_to_close(std::max(height, 0.0), solid.center, reach);
}

/// The blade's legs against one target at a time, whatever its shape and movement.
struct LegTest {
    const Targets& targets;
    std::span<const Leg> legs;
    const Motion* only_motion; ///< If there is one leg
    double stray;              ///< Of any leg, if there are more
    double radius;
    const Fan& fan;
    const Search& search;

    /// The contact's `t` counts the legs.
    SWEEP_FLATTEN HWY_NOINLINE std::optional<Contact> meet(Slot slot) const {
        const Solid& solid = targets[slot].solid;
        if (solid.kind == Kind::mesh)
            return meet_mesh(slot);
        if (solid.kind == Kind::hull)
            return meet_core(slot, HullCore(targets, slot));
        return with_core(solid, [&](const auto& core) { return meet_core(slot, core); });
    }

    Start start(double skin = 0) const {
        return {legs[0].from.segment(), radius + skin, legs[0].period.start};
    }

private:
    static Motion motion_of(const Leg& leg) { return motion_between(leg.from, leg.to, leg.turn); }

    template <typename MayTouch, typename Test>
    std::optional<Contact> first_in_legs(MayTouch may_touch, Test test) const {
        std::optional<Motion> own;
        for (std::size_t i = 0; i < legs.size() && static_cast<double>(i) <= search.horizon();
             ++i) {
            if (!only_motion && !may_touch(legs[i]))
                continue;
            const Motion& motion = only_motion ? *only_motion : own.emplace(motion_of(legs[i]));
            const double horizon = std::min(search.horizon() - static_cast<double>(i), 1.0);
            if (std::optional<Contact> contact = test(legs[i], motion, horizon)) {
                contact->t += static_cast<double>(i);
                return contact;
            }
        }
        return std::nullopt;
    }

    template <typename Core>
    std::optional<Contact> meet_core(Slot slot, const Core& core) const {
        const Target& target = targets[slot];
        const Solid& solid = target.solid;
        const bool still = !targets.is_moving(target), turns = !still && target.turned;
        if (still && fan.misses(solid, core))
            return std::nullopt;
        const double reach = targets.reach_of(slot);
        const Vec3 travel = targets.travel_of(target);
        // The plane across the way from the target to the blade rules out most legs of a path.
        const auto may_touch = [&](const Leg& leg) {
            const Vec3 first = solid.center - travel * (1 - leg.period.start),
                       last = first + travel * leg.period.duration;
            const Vec3 away = PointCore::nearest(shifted(leg.to.segment(), -last)).offset;
            const double lowest = std::min(
                {dot(away, leg.from.hilt - first), dot(away, leg.from.tip - first), square(away)});
            const double margin = solid.radius + radius + stray + margin_for(fan.size() + reach) +
                                  (turns ? reach : 0);
            return lowest - (turns ? 0 : support(core, away)) <= margin * length(away);
        };
        return first_in_legs(may_touch, [&](const Leg& leg, const Motion& motion, double horizon) {
            const Segment blade = leg.from.segment();
            const double earliest = still && spans_plane(motion, blade.span)
                                        ? earliest_time(core, solid, reach, motion, blade.start,
                                                        unit(cross(motion.axis(), blade.span)),
                                                        radius + margin_for(fan.size()))
                                        : 0;
            return advance_to(core, solid.radius, {motion, leg.period, targets, slot}, radius,
                              fan.size(), earliest, horizon);
        });
    }

    /// A leg is cut into pieces in which, seen from the mesh, the blade's ends go nearly straight.
    SWEEP_FLATTEN HWY_NOINLINE std::optional<Contact> meet_mesh(Slot slot) const {
        const PlacedMesh mesh(targets, slot);
        return first_in_legs(
            [](const Leg&) { return true; },
            [&](const Leg& leg, const Motion& motion, double horizon) {
                const RelativeMotion relative(motion, leg.period, targets, slot);
                const Limits& limits = relative.limits();
                const double allowed =
                    (length(leg.from.tip - leg.from.hilt) + limits.speed) / 60 + tiny;
                const int pieces =
                    1 + static_cast<int>(std::sqrt(limits.acceleration / 8 / allowed));
                const double duration = 1.0 / pieces;
                const double skin = skin_for(fan.size() + mesh.triangle_size(), limits.speed);
                const double reach = radius + limits.acceleration * square(duration) / 8 + skin;
                const auto test = [&](const TriangleCore& core, double entry, double until) {
                    const auto contact =
                        advance_to(core, 0, relative, radius, fan.size(), entry, until);
                    return contact && search.skips_initial_contacts() &&
                                   start(skin).touches(targets, slot, core)
                               ? std::nullopt
                               : contact;
                };
                std::optional<Contact> contact;
                Sockets to = ends_in(mesh.frame, relative.at(0).segment());
                for (int i = 0; i < pieces && i * duration <= horizon && !contact; ++i) {
                    const Period piece{i * duration, i + 1 == pieces ? 1 - i * duration : duration};
                    const Sockets from =
                        std::exchange(to, ends_in(mesh.frame, relative.at(piece.end()).segment()));
                    contact = mesh.first_contact<true>(from, to, reach, piece, horizon, test);
                }
                return contact;
            });
    }
};

SWEEP_FLATTEN inline void find_swing_hits(const Targets& targets, const BladeStep& step,
                                          Search& search) {
    const Sockets &from = step.from, &to = step.to;
    // Most steps come near no target, and never need their motion.
    Motion known;
    bool is_known = false;
    const auto get_motion = [&]() -> const Motion& {
        if (!std::exchange(is_known, true))
            known = motion_between(from, to, step.turn);
        return known;
    };
    const Envelope envelope = !step.turn && Envelope::suits_screw(from, to)
                                  ? Envelope::of_screw(from, to)
                                  : get_motion().envelope();
    const Vec3 first = from.tip - from.hilt;
    const Fan fan(envelope.points, envelope.margin, step.radius, envelope.axis, first,
                  to.tip - to.hilt);

    walk(
        targets, fan.probe(false), search,
        [&](Slot slot, double /*entry*/) -> std::optional<Contact> {
            const Solid& solid = targets[slot].solid;
            const auto meet = [&](const auto& core) -> std::optional<Contact> {
                if (fan.misses(solid, core))
                    return std::nullopt;
                const Motion& motion = get_motion();
                const Vec3 side = spans_plane(motion, first) ? fan.slabs().normal(1) : Vec3{};
                const double start = earliest_time(core, solid, targets.reach_of(slot), motion,
                                                   from.hilt, side, fan.margin());
                return advance_to(core, solid.radius, {motion, solid.center}, step.radius,
                                  fan.size(), start, search.horizon());
            };
            if (solid.kind == Kind::mesh || targets.is_moving(targets[slot])) {
                const Leg leg{from, to};
                return LegTest{targets, {&leg, 1}, &get_motion(), 0, step.radius, fan, search}.meet(
                    slot);
            }
            return solid.kind == Kind::hull ? meet(HullCore(targets, slot))
                                            : with_core(solid, meet);
        },
        [&](Slot slot) { return Start{from.segment(), step.radius, 0}.touches(targets, slot); });
}

inline void walk_legs(const LegTest& test, bool is_long, Search& search) {
    walk(
        test.targets, test.fan.probe(is_long), search,
        [&](Slot slot, double /*entry*/) { return test.meet(slot); },
        [&](Slot slot) { return test.start().touches(test.targets, slot); });
}

SWEEP_FLATTEN inline void find_path_hits(const Targets& targets, const BladePath& path,
                                         Search& search) {
    double stray = 0;
    Vec3 axis{};
    for (const Leg& leg : path.legs) {
        stray = std::max(stray, leg.stray());
        axis = axis + cross(leg.from.tip - leg.from.hilt, leg.to.tip - leg.from.tip);
    }
    const auto last = path.sockets.last<2>();
    const Fan fan(path.sockets, stray, path.radius, axis, path.sockets[1] - path.sockets[0],
                  last[1] - last[0]);
    walk_legs({targets, path.legs, nullptr, stray, path.radius, fan, search}, false, search);
}

SWEEP_FLATTEN inline void find_cut_hits(const Targets& targets, const Cut& cut, Search& search) {
    const auto& [from, to, radius, period, margin] = cut;
    const Motion motion = Motion::straight(from, to);
    const Leg leg{from, to, period};
    const std::array points{from.hilt, from.tip, to.hilt, to.tip};
    // A cut with no length is as thin as its way, whichever side it is seen from.
    const bool is_ball = from.hilt == from.tip && to.hilt == to.tip;
    const Vec3 way = unit(to.hilt - from.hilt),
               side = is_ball ? perpendicular(way, world_axes[2]) : Vec3{};
    const Fan fan(points, margin, radius, is_ball ? side : motion.axis(),
                  is_ball ? way : from.tip - from.hilt, to.tip - to.hilt);
    walk_legs({targets, {&leg, 1}, &motion, 0, radius, fan, search}, true, search);
}
