// Part of search.cpp: a triangle as a core, and the triangles of a mesh that a query comes near.

/// Whether a point is in front of or behind a triangle whose corners go anticlockwise about
/// `normal`. It never is for a normal of zero.
inline bool is_over(const std::array<Vec3, 3>& corners, const Vec3& normal, const Vec3& point) {
    const Vec3 a = corners[0] - point, b = corners[1] - point, c = corners[2] - point;
    return std::min({dot(normal, cross(a, b - a)), dot(normal, cross(b, c - b)),
                     dot(normal, cross(c, a - c))}) > 0;
}

struct TriangleCore {
    TriangleCore(const std::array<Vec3, 3>& given, double size, bool flat)
        : corners(given), in_flat_mesh(flat), size_(size) {
        // From two sides at right angles, even a sliver's normal is precise along its length.
        const Vec3 side = corners[1] - corners[0], other = corners[2] - corners[0];
        const Vec3 product = cross(side, other - side * (dot(side, other) / (square(side) + tiny)));
        const double area = length(product);
        normal =
            area > 1e-9 * std::max(square(side), square(other)) ? product * (1 / area) : Vec3{};
    }

    std::array<Vec3, 3> corners;
    Vec3 normal; ///< Zero for a triangle that is as good as its edges
    bool in_flat_mesh;

    double size() const { return size_; }

    Nearest nearest(const Vec3& point) const {
        return is_over(corners, normal, point) ? on_face(point, 0) : on_edges(point);
    }

    Nearest nearest(const Segment& segment) const {
        // Unless the point that is nearest to the plane is over the triangle, an edge is nearest.
        const double height = dot(normal, segment.start - corners[0]),
                     rise = dot(normal, segment.span);
        const double along = std::abs(rise) > negligible ? clamp(-height / rise, 0, 1) : 0;
        const Vec3 point = segment.at(along);
        return is_over(corners, normal, point) ? on_face(point, along) : on_edges(segment);
    }

    Nearest nearest(const OrientedBox& box) const {
        const auto furthest = [&](const Vec3& direction) {
            std::uint32_t best = 0;
            for (const std::uint32_t i : {1, 2})
                best = dot(corners[i] - corners[best], direction) > 0 ? i : best;
            return CoreVertex{corners[best], best};
        };
        return Simplex().nearest(corners_of(box), box.center - corners[0], furthest,
                                 negligible * (1 + size_) / 2);
    }

    /// An intruder in the plane of a flat mesh stays in that plane.
    HWY_NOINLINE Contact way_out(const Vec3& point, const Intruder& intruder) const {
        const Vec3 wish = intruder.wish();
        if (normal == Vec3{})
            return {0, point, perpendicular(unit(longest_side().span), wish)};
        if (in_flat_mesh && intruder.stays_across(normal)) {
            NearestFace edge(intruder, size_);
            for (std::size_t i = 0; i < 3; ++i)
                edge.offer(out_of_side(i), dot(out_of_side(i), corners[i] - point), false);
            return edge.from(point);
        }
        const double facing = dot(normal, wish) - 1e-6 * dot(normal, unit(intruder.span));
        return {0, point, facing < -negligible ? -normal : normal};
    }

    Nearest first_of_equals(const Segment& segment, const Nearest& nearest) const {
        return std::abs(dot(normal, segment.span)) > negligible
                   ? nearest
                   : first_of_parallel(segment, nearest);
    }

private:
    Segment side(std::size_t i) const { return Segment::between(corners[i], corners[(i + 1) % 3]); }
    Vec3 out_of_side(std::size_t i) const { return unit(cross(side(i).span, normal)); }
    Segment longest_side() const {
        return std::max({side(0), side(1), side(2)}, [](const Segment& a, const Segment& b) {
            return square(a.span) < square(b.span);
        });
    }

    HWY_NOINLINE Nearest first_of_parallel(const Segment& segment, Nearest nearest) const {
        if (normal == Vec3{}) {
            const Segment line = longest_side();
            nearest.on_core = nearest.on_core - line.at(0.5);
            nearest = SegmentCore{line.span * 0.5}.first_of_equals(shifted(segment, -line.at(0.5)),
                                                                   nearest);
            nearest.on_core = nearest.on_core + line.at(0.5);
            return nearest;
        }
        // Moved onto the triangle, the segment is within its sides wherever it was nearest.
        const Segment moved = shifted(segment, -nearest.offset);
        double along = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 out = out_of_side(i);
            if (const double closing = -dot(out, moved.span); closing > negligible * (1 + size_))
                along = std::max(along, dot(out, moved.start - corners[i]) / closing);
        }
        along = std::min(along, nearest.along);
        return {along, moved.at(along), nearest.offset, {}};
    }

    Nearest on_face(const Vec3& point, double along) const {
        const Vec3 offset = normal * dot(normal, point - corners[0]);
        return {along, point - offset, offset, {}};
    }

    template <typename Form>
    Nearest on_edges(const Form& form) const {
        const auto on_edge = [&](const Vec3& from, const Vec3& to) {
            const Vec3 middle = (from + to) * 0.5;
            Nearest nearest = SegmentCore{to - middle}.nearest(shifted(form, -middle));
            nearest.on_core = nearest.on_core + middle;
            return nearest;
        };
        const std::array all{on_edge(corners[0], corners[1]), on_edge(corners[1], corners[2]),
                             on_edge(corners[2], corners[0])};
        const std::size_t nearer = square(all[1].offset) < square(all[0].offset) ? 1 : 0;
        return all[square(all[2].offset) < square(all[nearer].offset) ? 2 : nearer];
    }

    double size_;
};

inline double support(const TriangleCore& core, const Vec3& direction) {
    const auto& [a, b, c] = core.corners;
    return std::max({dot(a, direction), dot(b, direction), dot(c, direction)});
}

/// One corner of as many of a leaf's triangles as fit a vector, on the grid.
inline LaneVectors corner_lanes(const MeshGeometry::Leaf& leaf, std::size_t corner,
                                std::size_t first) {
    const auto along = [&](std::size_t axis) {
        return hn::ConvertTo(FloatTag(), hn::Load(hn::RebindToSigned<FloatTag>(),
                                                  &leaf.corner[corner][axis][first]));
    };
    return {along(0), along(1), along(2)};
}

// These two find the times between which each triangle of a leaf may be within `reach` of a query:
// the two are apart for as long as their shadows on any one axis are.

/// A point that travels. It sees the triangles as it flies at them, along its own z.
class PointAtLeaf {
public:
    PointAtLeaf(const Sockets& from, const Sockets& to, double reach, double spacing)
        : reach_(static_cast<float>(reach)) {
        // Duff and others' frame around a direction, which needs no branch.
        const double way = length(to.hilt - from.hilt);
        const Vec3 z = way > negligible ? (to.hilt - from.hilt) * (1 / way) : world_axes[2];
        const double sign = std::copysign(1.0, z.z), a = -1 / (sign + z.z), b = z.x * z.y * a;
        const Axes axes{
            {1 + sign * z.x * z.x * a, sign * b, -sign * z.x}, {b, sign + z.y * z.y * a, -z.y}, z};
        rows_ = {to_floats(axes.x * spacing), to_floats(axes.y * spacing), to_floats(z * spacing)};
        origin_ = to_floats(axes.to_local(from.hilt));
        slowness_ = static_cast<float>(1 / (way + negligible));
    }

    LaneTimes meet(const MeshGeometry::Leaf& leaf, std::size_t first, float horizon) const {
        const auto corner = [&](std::size_t i) {
            const LaneVectors whole = corner_lanes(leaf, i, first);
            const auto along = [&](std::size_t axis) {
                return hn::Sub(whole.dot(LaneVectors::of(rows_[axis])), each_lane(origin_[axis]));
            };
            return LaneVectors{along(0), along(1), along(2)};
        };
        const LaneVectors a = corner(0), b = corner(1), c = corner(2);
        const FloatLanes reach = each_lane(reach_), zero = each_lane(0);
        const auto least = [](FloatLanes p, FloatLanes q, FloatLanes r) {
            return hn::Min(hn::Min(p, q), r);
        };
        const auto most = [](FloatLanes p, FloatLanes q, FloatLanes r) {
            return hn::Max(hn::Max(p, q), r);
        };
        const auto room = [&](FloatLanes squared) {
            return hn::Mul(reach, hn::Sqrt(hn::Add(squared, each_lane(1e-30F))));
        };

        // Its line misses a triangle that is all to one side, across an edge.
        FloatLanes clearance = each_lane(-1);
        const auto cross_edge = [&](const LaneVectors& from, const LaneVectors& to,
                                    const LaneVectors& third) {
            const FloatLanes x = hn::Sub(to.x, from.x), y = hn::Sub(to.y, from.y);
            const FloatLanes edge = hn::MulSub(x, from.y, hn::Mul(y, from.x)),
                             other = hn::MulSub(x, third.y, hn::Mul(y, third.x));
            const FloatLanes apart = hn::Max(hn::Min(edge, other), hn::Neg(hn::Max(edge, other)));
            clearance = hn::Max(clearance, hn::Sub(apart, room(hn::MulAdd(x, x, hn::Mul(y, y)))));
        };
        cross_edge(a, b, c);
        cross_edge(b, c, a);
        cross_edge(c, a, b);

        const LaneVectors normal = b.minus(a).cross(c.minus(a));
        const FloatLanes on_a = normal.dot(a), on_b = normal.dot(b), on_c = normal.dot(c);
        const FloatLanes thickness = room(normal.dot(normal));
        const FloatLanes rate =
            hn::CopySign(hn::Add(hn::Abs(normal.z), each_lane(1e-20F)), normal.z);
        const FloatLanes one_side = hn::Div(hn::Sub(least(on_a, on_b, on_c), thickness), rate);
        const FloatLanes other_side = hn::Div(hn::Add(most(on_a, on_b, on_c), thickness), rate);
        const FloatLanes entry =
            most(hn::Min(one_side, other_side), hn::Sub(least(a.z, b.z, c.z), reach), zero);
        const FloatLanes exit =
            hn::Min(hn::Max(one_side, other_side), hn::Add(most(a.z, b.z, c.z), reach));
        return {hn::Mul(entry, each_lane(slowness_)),
                hn::IfThenElse(hn::Gt(clearance, zero), each_lane(-1),
                               hn::Min(hn::Mul(exit, each_lane(slowness_)), each_lane(horizon)))};
    }

private:
    std::array<Floats, 3> rows_;
    Floats origin_;
    float reach_, slowness_;
};

/// A segment whose ends go straight.
class SegmentAtLeaf {
public:
    SegmentAtLeaf(const Sockets& from, const Sockets& to, double reach, double spacing)
        : origin_(to_floats(from.hilt)), first_span_(to_floats(from.tip - from.hilt)),
          hilt_way_(to_floats(to.hilt - from.hilt)), last_tip_(to_floats(to.tip - from.hilt)),
          span_(to_floats(from.tip - from.hilt + to.tip - to.hilt)),
          reach_(static_cast<float>(reach)), spacing_(static_cast<float>(spacing)) {}

    LaneTimes meet(const MeshGeometry::Leaf& leaf, std::size_t first, float horizon) const {
        const auto corner = [&](std::size_t i) {
            return corner_lanes(leaf, i, first)
                .times(each_lane(spacing_))
                .minus(LaneVectors::of(origin_));
        };
        const LaneVectors a = corner(0), b = corner(1), c = corner(2);
        LaneTimes times{each_lane(0), each_lane(horizon)};
        // The segment's shadow stays within one that changes evenly from its first to its last.
        const auto require_below = [&](const LaneVectors& axis) {
            const FloatLanes top =
                hn::Add(hn::Max(hn::Max(axis.dot(a), axis.dot(b)), axis.dot(c)), each_lane(reach_));
            const FloatLanes before = hn::Min(each_lane(0), axis.dot(LaneVectors::of(first_span_)));
            const FloatLanes after =
                hn::Min(axis.dot(LaneVectors::of(hilt_way_)), axis.dot(LaneVectors::of(last_tip_)));
            times.require(hn::Sub(before, top), hn::Sub(after, before));
        };
        const auto require_overlap = [&](const LaneVectors& axis) {
            require_below(axis);
            require_below({hn::Neg(axis.x), hn::Neg(axis.y), hn::Neg(axis.z)});
        };
        const LaneVectors normal = b.minus(a).across(c.minus(a));
        const auto cross_edge = [&](const LaneVectors& edge) {
            require_below(edge.across(normal));
            require_overlap(edge.across(LaneVectors::of(span_)));
        };
        require_overlap(normal);
        cross_edge(b.minus(a));
        cross_edge(c.minus(b));
        cross_edge(a.minus(c));
        return times;
    }

private:
    Floats origin_, first_span_, hilt_way_, last_tip_, span_;
    float reach_, spacing_;
};

/// One bit for each triangle that may be touched.
inline std::uint32_t triangles_met(const MeshGeometry::Leaf& leaf, const auto& query, float horizon,
                                   Node::Row<float>& entries) {
    std::uint32_t met = 0;
    for (std::size_t first = 0; first < Node::width; first += hn::Lanes(FloatTag())) {
        const LaneTimes times = query.meet(leaf, first, horizon);
        hn::Store(times.entry, FloatTag(), &entries[first]);
        met |= bits_of(hn::Le(times.entry, times.exit)) << first;
    }
    return met;
}

/// Orders the triangles that a segment starts in contact with: the nearest, and among those that it
/// goes through the first from the hilt. Rounding does not change the order.
struct StartRank {
    double distance, along;
    std::uint32_t index;

    HWY_NOINLINE static StartRank of(const TriangleCore& core, const Segment& segment,
                                     std::uint32_t index) {
        const Nearest nearest = core.first_of_equals(segment, core.nearest(segment));
        return {length(nearest.offset), nearest.along, index};
    }

    bool comes_before(const StartRank& other, double size) const {
        const double slack = negligible * (1 + size);
        if (std::abs(distance - other.distance) > slack)
            return distance < other.distance;
        return std::abs(along - other.along) > slack ? along < other.along : index < other.index;
    }
};

struct PlacedMesh {
    PlacedMesh(const Targets& targets, Slot slot)
        : mesh(static_cast<const MeshGeometry&>(targets.geometry_of(slot))),
          frame(Frame::of(targets, slot)) {}

    const MeshGeometry& mesh;
    Frame frame;

    /// It gives all triangles one skin, which covers the rounding of their corners to the grid.
    double triangle_size() const { return manhattan(mesh.half) / 8; }

    /// The earliest contact that `test(core, entry, horizon)` finds with a triangle that comes
    /// within `reach` of a segment, as its ends go straight during the period. Those are in the
    /// mesh's own coordinates. Ties go by `StartRank` at the start, and by index later.
    template <bool has_length, typename Test>
    std::optional<Contact> first_contact(const Sockets& from, const Sockets& to, double reach,
                                         const Period& period, double horizon, Test test) const {
        const Vec3 first = from.tip - from.hilt, last = to.tip - to.hilt;
        const Vec3 start = lerp(from.hilt, from.tip, 0.5),
                   travel = lerp(to.hilt, to.tip, 0.5) - start;
        const double margin = reach + margin_for(reach + manhattan(first) + manhattan(last) +
                                                 manhattan(travel) + 2 * manhattan(mesh.half));
        const RayProbe box(start, max(abs(first), abs(last)) * 0.5 + splat(margin), travel);
        const std::conditional_t<has_length, SegmentAtLeaf, PointAtLeaf> leaf_probe(
            from, to, margin, mesh.spacing);
        if constexpr (has_length) {
            const Vec3 normal = cross(to.tip - from.hilt, to.hilt - from.tip);
            const Slabs<2> slabs({normal, cross(normal, first + last)},
                                 std::array{from.hilt, from.tip, to.hilt, to.tip}, margin);
            return search(Trimmed<RayProbe, 2>{box, slabs, true}, leaf_probe, from, period, horizon,
                          test);
        } else {
            return search(box, leaf_probe, from, period, horizon, test);
        }
    }

private:
    std::optional<Contact> search(const auto& probe, const auto& leaf_probe, const Sockets& from,
                                  const Period& period, double horizon, auto test) const {
        std::optional<Contact> first;
        StartRank first_rank{};
        const auto within_period = [&] {
            return static_cast<float>(std::min((horizon - period.start) / period.duration, 1.0));
        };
        Descent descent(mesh, probe, all_layers);
        alignas(64) Node::Row<float> entries;
        while (const std::optional<Link> link = descent.next_leaf(within_period())) {
            const MeshGeometry::Leaf& leaf = mesh.leaf(*link);
            for (std::uint32_t met = triangles_met(leaf, leaf_probe, within_period(), entries);
                 met != 0;) {
                int lane = std::countr_zero(met);
                for (std::uint32_t others = met & (met - 1); others != 0; others &= others - 1)
                    lane = entries[std::countr_zero(others)] < entries[lane]
                               ? std::countr_zero(others)
                               : lane;
                met &= ~(1U << lane);
                const double entry = period.at(entries[lane]);
                if (entry > horizon)
                    break;
                const auto [a, b, c] = mesh.corners(leaf, lane);
                const TriangleCore core({frame.to_world(a), frame.to_world(b), frame.to_world(c)},
                                        triangle_size(), mesh.is_flat);
                const std::optional<Contact> contact =
                    test(core, entry, std::min(horizon, period.end()));
                if (!contact)
                    continue;
                StartRank rank{0, 0, leaf.index[lane]};
                if (contact->t == 0)
                    rank = StartRank::of(
                        core, Segment::between(frame.to_world(from.hilt), frame.to_world(from.tip)),
                        rank.index);
                if (!first || contact->t < first->t || rank.comes_before(first_rank, core.size())) {
                    first = contact;
                    first->triangle = rank.index;
                    first_rank = rank;
                    horizon = contact->t;
                }
            }
        }
        return first;
    }
};
