// Part of search.cpp: when something that travels in a straight line first touches a core.

/// A point or a segment on its way past a core.
template <typename Form>
struct RelativeCast {
    Form form;
    Vec3 travel;
    double radius;      ///< Its own
    double core_radius; ///< The target's
    double skin;

    /// The distance from the core to aim for.
    double reach() const { return radius + core_radius + skin; }
};

inline Vec3 shifted(const Vec3& point, const Vec3& by) {
    return point + by;
}

inline Segment shifted(const Segment& segment, const Vec3& by) {
    return {segment.start + by, segment.span};
}

/// Newton's method on the distance. That is convex in time, so no step passes the first contact,
/// and once it stops falling it never falls again.
template <typename Core, typename Form>
std::optional<Contact> approach(const Core& core, const RelativeCast<Form>& cast, double t,
                                double horizon) {
    while (t <= horizon) {
        const Nearest nearest = core.nearest(shifted(cast.form, cast.travel * t));
        const double distance = length(nearest.offset), gap = distance - cast.reach();
        if (has_arrived(gap, cast.skin))
            return touch(core, cast.core_radius, nearest, t, cast.travel);
        const double closing = -dot(nearest.offset, cast.travel);
        t += gap * distance / std::max(closing, tiny);
    }
    return std::nullopt;
}

/// When a point comes within `reach` of the origin; far beyond 1 if it never does.
inline double time_to_ball(const Vec3& start, const Vec3& travel, double reach) {
    const double outside = std::max(square(start) - square(reach), 0.0);
    // This form of the discriminant stays precise for a long ray.
    return first_root(outside, dot(start, travel),
                      square(travel) * square(reach) - square(cross(start, travel)));
}

/// A point enters a capsule by way of one of the balls along it: the one that is level with where
/// it enters the endless cylinder, or the nearer cap.
inline double time_to_capsule(const Vec3& start, const Vec3& travel, const SegmentCore& core,
                              double reach) {
    // A cross product with the axis leaves what is across it, scaled by its length.
    const double to_cylinder =
        time_to_ball(cross(start, core.half), cross(travel, core.half), reach * length(core.half));
    if (to_cylinder > 1)
        return infinity;
    const Vec3 ball = core.half * core.place_of(start + travel * to_cylinder);
    return time_to_ball(start - ball, travel, reach);
}

template <typename Core, typename Form>
std::optional<Contact> touch_at(const Core& core, const RelativeCast<Form>& cast, double t,
                                double horizon) {
    if (t > horizon)
        return std::nullopt;
    const Nearest nearest = core.nearest(shifted(cast.form, cast.travel * t));
    return touch(core, cast.core_radius, nearest, t, cast.travel);
}

// `entry` is a time before which there is no contact.

inline std::optional<Contact> first_contact(const PointCore& core, const RelativeCast<Vec3>& cast,
                                            double /*entry*/, double horizon) {
    return touch_at(core, cast, time_to_ball(cast.form, cast.travel, cast.reach()), horizon);
}

inline std::optional<Contact> first_contact(const SegmentCore& core, const RelativeCast<Vec3>& cast,
                                            double /*entry*/, double horizon) {
    const double t = time_to_capsule(cast.form, cast.travel, core, cast.reach());
    return touch_at(core, cast, t, horizon);
}

inline std::optional<Contact> first_contact(const BoxCore& core, const RelativeCast<Vec3>& cast,
                                            double /*entry*/, double horizon) {
    // That time is exact for a face; only the rounded edges and corners take further steps.
    const double t = core.time_to_enter(cast.form, cast.travel, cast.reach());
    return approach(core, cast, t, horizon);
}

inline std::optional<Contact> first_contact(const PointCore& core,
                                            const RelativeCast<Segment>& cast, double /*entry*/,
                                            double horizon) {
    // Seen from the capsule, it is the sphere that travels.
    const double t =
        time_to_capsule(-cast.form.at(0.5), -cast.travel, {cast.form.span * 0.5}, cast.reach());
    return touch_at(core, cast, t, horizon);
}

template <typename Core>
std::optional<Contact> first_contact(const Core& core, const RelativeCast<Segment>& cast,
                                     double entry, double horizon) {
    return approach(core, cast, entry, horizon);
}

template <typename Form, typename Probe>
void cast_through(const Targets& targets, const Cast& cast, const Form& form, const Probe& probe,
                  Search& search) {
    const double size = manhattan(cast.shape.b - cast.shape.a), speed = manhattan(cast.travel);
    walk(targets, probe, search, [&](Slot slot, double entry) {
        const Solid& solid = targets[slot].solid;
        return with_core(solid, [&](const auto& core) {
            const RelativeCast<Form> relative{shifted(form, -solid.center), cast.travel,
                                              cast.shape.radius, solid.radius,
                                              skin_for(size + core.size(), speed)};
            return first_contact(core, relative, entry, search.horizon());
        });
    });
}

SWEEP_FLATTEN inline void find_sphere_hits(const Targets& targets, const Cast& cast,
                                           Search& search) {
    const auto& [start, travel] = cast;
    const double margin = start.radius + margin_for(start.radius + manhattan(travel));
    cast_through(targets, cast, start.a, RayProbe(start.a, splat(margin), travel), search);
}

SWEEP_FLATTEN inline void find_capsule_hits(const Targets& targets, const Cast& cast,
                                            Search& search) {
    const auto& [a, b, radius] = cast.shape;
    const Vec3& travel = cast.travel;
    // A capsule sweeps a flat parallelogram, of which its bounds are mostly empty.
    const Vec3 span = b - a, normal = cross(span, travel);
    const double margin = radius + margin_for(radius + manhattan(span) + manhattan(travel));
    const Slabs<2> slabs({normal, cross(normal, span)}, std::array{a, b, a + travel, b + travel},
                         margin);
    const Trimmed<RayProbe, 2> probe{
        RayProbe((a + b) * 0.5, abs(span) * 0.5 + splat(margin), travel), slabs, false};
    cast_through(targets, cast, Segment{a, span}, probe, search);
}
