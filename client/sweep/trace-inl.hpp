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
        return touch(own, solid.radius, own.nearest(point), 0, {{}, cast.travel});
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
    Vec3 point = touching_point({{}, own.half, own.axes},
                                {cast.box.center + cast.travel * entry, other.half, other.axes});
    // The boxes of a 2D game are the same above its plane as below, so they also touch in it.
    const bool is_2d = cast.box.center.z == 0 &&
                       std::min(std::abs(own.axes.z.z), std::abs(other.axes.z.z)) > 1 - negligible;
    if (is_2d && cast.travel.z == 0)
        point.z = 0;
    if (entry == 0)
        return own.way_out(point, {{}, cast.travel});
    return Contact{entry, point, normal};
}

template <typename Core>
std::optional<Contact> box_meets_core(const BoxCast& cast, const Core& core, double entry,
                                      double horizon) {
    const double skin = skin_for(core.size() + manhattan(cast.box.half), manhattan(cast.travel));
    return approach(core, RelativeCast<OrientedBox>{cast.box, cast.travel, 0, 0, skin}, entry,
                    horizon);
}

/// The boxes of a trace against one target.
struct TraceTest {
    const Targets& targets;
    Slot slot;
    const TracePath& path;
    const Search& search;
    const Solid& solid = targets[slot].solid;
    Vec3 travel = targets.travel_of(targets[slot]);
    std::size_t boxes_a_leg = path.boxes.size() / path.legs.size();

    std::optional<Contact> meet() const {
        const double reach = targets.reach_of(slot) + solid.radius;
        std::optional<Contact> first;
        for (std::size_t leg = 0; leg < path.legs.size() && !first; ++leg) {
            const Period& period = path.legs[leg].period;
            double horizon = std::min(search.horizon() - static_cast<double>(leg), 1.0);
            for (std::size_t box = 0; box < boxes_a_leg && horizon >= 0; ++box) {
                const BoxCast cast = seen_from_target(leg, box);
                // The balls around the two rule out most boxes.
                const double apart = reach + length(cast.box.half);
                if (square(PointCore::nearest({cast.box.center, cast.travel * horizon}).offset) >
                    square(apart + margin_for(apart + manhattan(cast.travel))))
                    continue;
                const std::optional<Contact> contact = solid.kind == Kind::mesh
                                                           ? meet_mesh(cast, horizon)
                                                           : meet_convex(cast, horizon);
                if (!contact || (first && contact->t >= horizon))
                    continue;
                horizon = contact->t;
                first = {static_cast<double>(leg) + contact->t,
                         contact->point - travel * (1 - period.at(contact->t)),
                         contact->normal,
                         cast.along,
                         period.in_units_a_step(cast.travel, travel),
                         contact->triangle};
            }
        }
        return first;
    }

    /// A mesh is never passed over as a whole.
    bool starts_on_target() const {
        return solid.kind != Kind::mesh &&
               any_first_box([&](const BoxCast& cast) { return meet_convex(cast, 0); });
    }

private:
    BoxCast seen_from_target(std::size_t leg, std::size_t box) const {
        const Period& period = path.legs[leg].period;
        BoxCast cast = path.boxes[leg * boxes_a_leg + box];
        cast.box.center = cast.box.center - (solid.center - travel * (1 - period.start));
        cast.travel = cast.travel - travel * period.duration;
        return cast;
    }

    bool any_first_box(auto touches) const {
        for (std::size_t box = 0; box < boxes_a_leg; ++box) {
            BoxCast cast = seen_from_target(0, box);
            cast.box.half = cast.box.half + splat(start_slack(path.boxes[box].box.center));
            if (touches(cast))
                return true;
        }
        return false;
    }

    std::optional<Contact> meet_convex(const BoxCast& cast, double horizon) const {
        if (solid.kind == Kind::hull)
            return box_meets_core(cast, HullCore(targets, slot), 0, horizon);
        return solid.kind == Kind::box ? box_meets_box(cast, solid, horizon)
                                       : box_meets_round(cast, solid, horizon);
    }

    std::optional<Contact> meet_mesh(const BoxCast& cast, double horizon) const {
        const PlacedMesh mesh(targets, slot);
        const Sockets from = ends_in(mesh.frame, cast.box.center),
                      to = ends_in(mesh.frame, cast.box.center + cast.travel);
        return mesh.first_contact<false>(from, to, length(cast.box.half), {}, horizon,
                                         [&](const TriangleCore& core, double entry, double until) {
                                             std::optional<Contact> contact =
                                                 box_meets_core(cast, core, entry, until);
                                             if (contact && search.skips_initial_contacts() &&
                                                 any_first_box([&](const BoxCast& first) {
                                                     return box_meets_core(first, core, 0, 0);
                                                 }))
                                                 contact.reset();
                                             return contact;
                                         });
    }
};

inline void find_trace_hits(const Targets& targets, const TracePath& path, Search& search) {
    Corners corners(path.boxes[0].box.center);
    for (const BoxCast& cast : path.boxes) {
        const OrientedBox swept = cast.swept();
        corners.add(swept.center - swept.axes.extents(swept.half));
        corners.add(swept.center + swept.axes.extents(swept.half));
    }
    walk(
        targets, BoundsProbe{Bounds::between(corners.low, corners.high)}, search,
        [&](Slot slot, double /*entry*/) { return TraceTest{targets, slot, path, search}.meet(); },
        [&](Slot slot) { return TraceTest{targets, slot, path, search}.starts_on_target(); });
}
