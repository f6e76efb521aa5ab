// Part of search.cpp: when something that travels in a straight line first touches a core.

/// A point, a segment or a box on its way past a core.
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

template <typename Core, typename Form>
Contact touch(const Core& core, const RelativeCast<Form>& cast, const Nearest& nearest, double t) {
    if constexpr (std::is_same_v<Form, Segment>) {
        const Segment segment = shifted(cast.form, cast.travel * t);
        return touch(core, cast.core_radius, core.first_of_equals(segment, nearest), t,
                     {segment.span, cast.travel});
    } else {
        return touch(core, cast.core_radius, nearest, t, {{}, cast.travel});
    }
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
            return touch(core, cast, nearest, t);
        const double closing = -dot(nearest.offset, cast.travel);
        t += gap * distance / std::max(closing, tiny);
    }
    return std::nullopt;
}

/// When a point comes within `reach` of the origin; far beyond 1 if it never does.
inline double time_to_ball(const Vec3& start, const Vec3& travel, double reach) {
    const double outside = std::max(square(start) - square(reach), 0.0);
    const double rate = dot(start, travel);
    // This form of the discriminant stays precise for a long ray. For one that leaves the surface,
    // the root would be a quotient of two rounding errors.
    const double discriminant = square(travel) * square(reach) - square(cross(start, travel));
    return first_root(outside, rate, std::min(discriminant, -rate * (1 / tiny)));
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
    return touch(core, cast, nearest, t);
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

/// When a point comes within `reach` of a triangle's plane, if it is then over the triangle.
inline std::optional<Contact> face_contact(const std::array<Vec3, 3>& corners, const Vec3& normal,
                                           const RelativeCast<Vec3>& cast) {
    const double gap = dot(normal, cast.form - corners[0]) - cast.reach();
    const double t = gap / std::max(-dot(normal, cast.travel), tiny);
    const Vec3 point = cast.form + cast.travel * t;
    if (gap <= 0 || t > 1 || !is_over(corners, normal, point))
        return std::nullopt;
    return Contact{t, point - normal * cast.reach(), normal, 0, cast.travel};
}

inline std::optional<Contact> before(double horizon, const Contact& contact) {
    return contact.t <= horizon ? std::optional(contact) : std::nullopt;
}

inline std::optional<Contact> first_contact(const TriangleCore& core,
                                            const RelativeCast<Vec3>& cast, double /*entry*/,
                                            double horizon) {
    const auto& [a, b, c] = core.corners;
    const double height = dot(core.normal, cast.form - a);
    if (std::abs(height) > cast.reach()) {
        const bool in_front = height > 0;
        const Vec3 normal = in_front ? core.normal : -core.normal;
        if (std::abs(height) - cast.reach() > -dot(normal, cast.travel) * horizon)
            return std::nullopt;
        if (const auto contact =
                face_contact({a, in_front ? b : c, in_front ? c : b}, normal, cast))
            return before(horizon, *contact);
    } else if (is_over(core.corners, core.normal, cast.form)) {
        return touch_at(core, cast, 0, horizon);
    }
    double t = infinity;
    std::size_t first = 0;
    const auto middle = [&](std::size_t i) {
        return (core.corners[i] + core.corners[(i + 1) % 3]) * 0.5;
    };
    for (std::size_t i = 0; i < 3; ++i) {
        const double time = time_to_capsule(cast.form - middle(i), cast.travel,
                                            {core.corners[i] - middle(i)}, cast.reach());
        first = time < t ? i : first;
        t = std::min(t, time);
    }
    if (t > horizon)
        return std::nullopt;
    Nearest nearest = SegmentCore{core.corners[first] - middle(first)}.nearest(
        cast.form + cast.travel * t - middle(first));
    nearest.on_core = nearest.on_core + middle(first);
    return touch(core, cast, t > 0 ? nearest : core.nearest(cast.form), t);
}

/// The point or the ends of the segment, in the frame of a hull or a mesh.
inline Sockets ends_in(const Frame& frame, const Vec3& point) {
    const Vec3 local = frame.to_local(point);
    return {local, local};
}

inline Sockets ends_in(const Frame& frame, const Segment& segment) {
    return {frame.to_local(segment.start), frame.to_local(segment.end())};
}

template <typename Form>
std::optional<Contact> cast_at_hull(const HullCore& core, const RelativeCast<Form>& cast,
                                    double horizon) {
    const Sockets ends = ends_in(core.frame, cast.form);
    const Vec3 travel = core.frame.axes.to_local(cast.travel);
    const std::optional<HullCore::Entry> entry = core.enter(ends, travel, cast.reach(), horizon);
    if (!entry)
        return std::nullopt;
    // Most casts land within the face whose plane they cross last.
    if (const HullGeometry::Face& face = *entry->face; face.has_corners) {
        const bool tip_first = dot(face.normal, ends.tip - ends.hilt) < -cast.skin;
        const auto [a, b, c] = face.corners;
        const std::array corners{core.hull.vertex(a), core.hull.vertex(b), core.hull.vertex(c)};
        if (const auto contact =
                face_contact(corners, face.normal,
                             {tip_first ? ends.tip : ends.hilt, travel, cast.radius, 0, cast.skin}))
            return before(horizon, {contact->t, core.frame.to_world(contact->point),
                                    core.frame.axes.to_world(face.normal), tip_first ? 1.0 : 0.0,
                                    cast.travel});
    }
    return approach(core, cast, entry->t, horizon);
}

inline Start start_of(const Cast& cast) {
    return {Segment::between(cast.shape.a, cast.shape.b), cast.shape.radius, 1};
}

/// A cast that starts on a triangle's plane, and is no deeper in it at `t`, has slid along the
/// surface that it started on. In a 2D game, that plane is no surface.
template <typename Form>
bool slides_along(const TriangleCore& core, const RelativeCast<Form>& cast, double t,
                  double slack) {
    const auto [hilt, tip] = ends_in({}, shifted(cast.form, -core.corners[0]));
    const Vec3 up = dot(core.normal, hilt + tip) < 0 ? -core.normal : core.normal;
    const double gap = std::min(dot(up, hilt), dot(up, tip)) - cast.radius;
    const bool is_2d = core.in_flat_mesh && std::abs(up.z) > 1 - negligible &&
                       std::abs(hilt.z) + std::abs(tip.z) + std::abs(cast.travel.z) < negligible;
    return square(up) > 0 && !is_2d && std::abs(gap) <= slack &&
           gap + dot(up, cast.travel) * t >= -slack;
}

template <typename Form>
SWEEP_FLATTEN HWY_NOINLINE std::optional<Contact>
cast_at_geometry(const Targets& targets, Slot slot, const Cast& cast, const Form& form,
                 const Search& search) {
    const Solid& solid = targets[slot].solid;
    const auto relative = [&](double core_size) {
        return RelativeCast<Form>{
            shifted(form, -solid.center), cast.travel, cast.shape.radius, 0,
            skin_for(manhattan(cast.shape.b - cast.shape.a) + core_size, manhattan(cast.travel))};
    };
    if (solid.kind == Kind::hull) {
        const HullCore core(targets, slot);
        return cast_at_hull(core, relative(core.size()), search.horizon());
    }
    const PlacedMesh mesh(targets, slot);
    const RelativeCast<Form> moving = relative(mesh.triangle_size());
    const Sockets from = ends_in(mesh.frame, moving.form);
    const Vec3 travel = mesh.frame.axes.to_local(cast.travel);
    return mesh.first_contact<std::is_same_v<Form, Segment>>(
        from, {from.hilt + travel, from.tip + travel}, moving.reach(), {}, search.horizon(),
        [&](const TriangleCore& core, double entry, double horizon) {
            std::optional<Contact> contact = first_contact(core, moving, entry, horizon);
            if (contact && search.skips_initial_contacts() &&
                (contact->t == 0 || start_of(cast).touches(targets, slot, core) ||
                 slides_along(core, moving, contact->t, start_slack(cast.shape.a) + moving.skin)))
                contact.reset();
            return contact;
        });
}

template <typename Form, typename Probe>
void cast_through(const Targets& targets, const Cast& cast, const Form& form, const Probe& probe,
                  Search& search) {
    const double size = manhattan(cast.shape.b - cast.shape.a), speed = manhattan(cast.travel);
    walk(
        targets, probe, search,
        [&](Slot slot, double entry) {
            const Solid& solid = targets[slot].solid;
            if (solid.has_geometry())
                return cast_at_geometry(targets, slot, cast, form, search);
            return with_core(solid, [&](const auto& core) {
                const RelativeCast<Form> relative{shifted(form, -solid.center), cast.travel,
                                                  cast.shape.radius, solid.radius,
                                                  skin_for(size + core.size(), speed)};
                return first_contact(core, relative, entry, search.horizon());
            });
        },
        [&](Slot slot) { return start_of(cast).touches(targets, slot); });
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
