// Part of search.cpp: when a box of the sampled trace first touches a target.
// As elsewhere, the target's centre is the origin.

/// Seen from the box, a sphere or a capsule travels the other way.
inline std::optional<Contact> box_meets_round(const BoxCast& cast, const Solid& solid,
                                              double horizon) {
    const BoxCore core{cast.box.half, cast.box.axes};
    const Segment axis{-solid.half - cast.box.center, solid.half * 2};
    const double skin = skin_for(core.size() + manhattan(axis.span), manhattan(cast.travel));
    const std::optional<Contact> on_box = approach(
        core, RelativeCast<Segment>{axis, -cast.travel, solid.radius, 0, skin}, 0, horizon);
    if (!on_box)
        return std::nullopt;
    const SegmentCore own{solid.half};
    const Vec3 point = cast.box.center + cast.travel * on_box->t + on_box->point;
    if (on_box->t == 0)
        return touch(own, solid.radius, own.nearest(point), 0, cast.travel);
    return Contact{on_box->t, own.nearest(point).on_core - on_box->normal * solid.radius,
                   -on_box->normal};
}

/// A point where two boxes touch, on the first. An edge of one or the other is always there.
inline Vec3 touching_point(const OrientedBox& target, const OrientedBox& other) {
    Vec3 point{};
    double least = infinity;
    for (const auto& [faces, frame] : {std::pair{&target, &other}, std::pair{&other, &target}})
        for (const Segment& edge : frame->edges()) {
            const Nearest nearest =
                BoxCore{faces->half, faces->axes}.nearest(shifted(edge, -faces->center));
            if (square(nearest.offset) < least) {
                least = square(nearest.offset);
                point = faces == &target ? target.center + nearest.on_core : edge.at(nearest.along);
            }
        }
    return point;
}

/// Two boxes overlap while their shadows overlap on all of 15 axes: the normals of their faces, and
/// those of each pair of edges.
inline std::optional<Contact> box_meets_box(const BoxCast& cast, const Solid& solid,
                                            double horizon) {
    const BoxCore own{solid.half, Axes::of(solid.rotation)}, other{cast.box.half, cast.box.axes};
    const double skin = skin_for(own.size() + other.size(), manhattan(cast.travel));
    Overlap times{0, horizon};
    const auto& [entry, exit] = times;
    Vec3 normal{};
    const auto cross_shadow = [&](const Vec3& axis) {
        const double place = dot(axis, cast.box.center);
        if (times.narrow(place, dot(axis, cast.travel),
                         support(own, axis) + support(other, axis) + skin))
            normal = place < 0 ? -axis : axis;
    };
    for (const Vec3& mine : {own.axes.x, own.axes.y, own.axes.z})
        cross_shadow(mine);
    for (const Vec3& theirs : {other.axes.x, other.axes.y, other.axes.z}) {
        cross_shadow(theirs);
        for (const Vec3& mine : {own.axes.x, own.axes.y, own.axes.z})
            if (entry <= exit && square(cross(mine, theirs)) > 1e-16)
                cross_shadow(unit(cross(mine, theirs)));
    }
    if (entry > exit)
        return std::nullopt;
    const Vec3 point = touching_point(
        {{}, own.half, own.axes}, {cast.box.center + cast.travel * entry, other.half, other.axes});
    if (entry == 0)
        return own.way_out(point, -cast.travel);
    return Contact{entry, point, normal};
}

inline void find_trace_hits(const Targets& targets, std::span<const BoxCast> boxes,
                            Search& search) {
    Vec3 low = splat(infinity), high = -low;
    for (const BoxCast& cast : boxes) {
        const OrientedBox swept = cast.swept();
        low = min(low, swept.center - swept.axes.extents(swept.half));
        high = max(high, swept.center + swept.axes.extents(swept.half));
    }
    const BoundsProbe probe{Bounds::between(low, high)};
    walk(targets, probe, search, [&](Slot slot, double /*entry*/) {
        const Solid& solid = targets[slot].solid;
        const Vec3 travel = targets.travel_of(targets[slot]);
        std::optional<Contact> first;
        for (BoxCast cast : boxes) {
            cast.box.center = cast.box.center - (solid.center - travel);
            cast.travel = cast.travel - travel;
            const double horizon = first ? first->t : search.horizon();
            const auto contact = solid.kind == Kind::box ? box_meets_box(cast, solid, horizon)
                                                         : box_meets_round(cast, solid, horizon);
            if (contact && (!first || contact->t < first->t))
                first = contact;
        }
        if (first)
            first->point = first->point - travel * (1 - first->t);
        return first;
    });
}
