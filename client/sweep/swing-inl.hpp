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

private:
    template <typename Test>
    std::optional<Contact> first_in_legs(Test test) const {
        double start = 0;
        for (const Leg& leg : legs) {
            if (start > search.horizon())
                break;
            if (std::optional<Contact> contact =
                    test(leg, std::min(search.horizon() - start, 1.0))) {
                contact->t += start;
                return contact;
            }
            start += 1;
        }
        return std::nullopt;
    }

    template <typename Core>
    std::optional<Contact> meet_core(Slot slot, const Core& core) const {
        const Target& target = targets[slot];
        const Solid& solid = target.solid;
        const bool still = !targets.is_moving(target);
        if (still && fan.misses(solid, core))
            return std::nullopt;
        const double reach = targets.reach_of(slot);
        const Vec3 travel = targets.travel_of(target);
        return first_in_legs([&](const Leg& leg, double horizon) -> std::optional<Contact> {
            // The ball around the target rules out most legs of a long path.
            const Segment blade = leg.from.segment();
            const Vec3 center = solid.center - travel * (1 - leg.period.start);
            const double gap = length(PointCore::nearest(shifted(blade, -center)).offset) - reach -
                               solid.radius - radius - margin_for(fan.size() + reach);
            double start =
                std::max(gap, 0.0) / (leg.speed + manhattan(travel) * leg.period.duration + tiny);
            if (still && start <= horizon && spans_plane(leg.motion, blade.span))
                start = std::max(start, earliest_time(core, solid, reach, leg.motion, blade.start,
                                                      unit(cross(leg.motion.axis(), blade.span)),
                                                      radius + margin_for(fan.size())));
            if (start > horizon)
                return std::nullopt;
            return advance_to(core, solid.radius, {leg.motion, leg.period, targets, slot}, radius,
                              fan.size(), start, horizon);
        });
    }

    /// A leg is cut into pieces in which, seen from the mesh, the blade's ends go nearly straight.
    SWEEP_FLATTEN HWY_NOINLINE std::optional<Contact> meet_mesh(Slot slot) const {
        const PlacedMesh mesh(targets, slot);
        return first_in_legs([&](const Leg& leg, double horizon) {
            const RelativeMotion relative(leg.motion, leg.period, targets, slot);
            const Limits& limits = relative.limits();
            const double allowed =
                (length(leg.from.tip - leg.from.hilt) + limits.speed) / 40 + tiny;
            const int pieces = 1 + static_cast<int>(std::sqrt(limits.acceleration / 8 / allowed));
            const double duration = 1.0 / pieces;
            const double reach = radius + limits.acceleration * square(duration) / 8 +
                                 skin_for(fan.size() + mesh.triangle_size(), limits.speed);
            const auto test = [&](const TriangleCore& core, double entry, double until) {
                const auto contact =
                    advance_to(core, 0, relative, radius, fan.size(), entry, until);
                return contact && search.skips_initial_contacts() && starts_on(slot, core)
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

    HWY_NOINLINE bool starts_on(Slot slot, const TriangleCore& core) const {
        const RelativeMotion relative(legs[0].motion, legs[0].period, targets, slot);
        const double skin = skin_for(fan.size() + core.size(), relative.limits().speed);
        return has_arrived(length(core.nearest(relative.at(0).segment()).offset) - radius - skin,
                           skin);
    }
};

SWEEP_FLATTEN inline void find_swing_hits(const Targets& targets, const BladeStep& step,
                                          Search& search) {
    const Sockets &from = step.from, &to = step.to;
    const Motion motion = Motion::between(from, to, step.turn);
    const Envelope envelope = motion.envelope();
    const Vec3 first = from.tip - from.hilt;
    const Fan fan(envelope.points, envelope.margin, step.radius, motion.axis(), first,
                  to.tip - to.hilt);
    const Vec3 side = spans_plane(motion, first) ? fan.slabs().normal(1) : Vec3{};

    walk(targets, fan.probe(false), search, [&](Slot slot, double /*entry*/) {
        const Solid& solid = targets[slot].solid;
        if (solid.has_geometry() || targets.is_moving(targets[slot])) {
            const Leg leg(motion, from, {});
            return LegTest{targets, {&leg, 1}, step.radius, fan, search}.meet(slot);
        }
        return with_core(solid, [&](const auto& core) -> std::optional<Contact> {
            if (fan.misses(solid, core))
                return std::nullopt;
            const double start = earliest_time(core, solid, length(solid.half), motion, from.hilt,
                                               side, fan.margin());
            return advance_to(core, solid.radius, {motion, solid.center}, step.radius, fan.size(),
                              start, search.horizon());
        });
    });
}

inline void walk_legs(const LegTest& test, bool is_long, Search& search) {
    walk(test.targets, test.fan.probe(is_long), search,
         [&](Slot slot, double /*entry*/) { return test.meet(slot); });
}

SWEEP_FLATTEN inline void find_path_hits(const Targets& targets, const BladePath& path,
                                         Search& search) {
    double stray = 0;
    Vec3 axis{};
    for (const Leg& leg : path.legs) {
        stray = std::max(stray, leg.stray);
        axis = axis + leg.motion.axis() * leg.motion.angle();
    }
    const auto last = path.sockets.last<2>();
    const Fan fan(path.sockets, stray, path.radius, axis, path.sockets[1] - path.sockets[0],
                  last[1] - last[0]);
    walk_legs({targets, path.legs, path.radius, fan, search}, false, search);
}

SWEEP_FLATTEN inline void find_cut_hits(const Targets& targets, const Cut& cut, Search& search) {
    const auto& [from, to, radius, period, margin] = cut;
    const Leg leg(Motion::straight(from, to), from, period);
    const std::array points{from.hilt, from.tip, to.hilt, to.tip};
    // A cut with no length is as thin as its way, whichever side it is seen from.
    const bool is_ball = from.hilt == from.tip && to.hilt == to.tip;
    const Vec3 way = unit(to.hilt - from.hilt),
               side = is_ball ? perpendicular(way, world_axes[2]) : Vec3{};
    const Fan fan(points, margin, radius, is_ball ? side : leg.motion.axis(),
                  is_ball ? way : from.tip - from.hilt, to.tip - to.hilt);
    walk_legs({targets, {&leg, 1}, radius, fan, search}, true, search);
}
