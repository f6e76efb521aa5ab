// Part of search.cpp: a triangle as a core, and the triangles of a mesh that a query comes near.

/// Whether a point is in front of or behind a triangle whose corners go anticlockwise about
/// `normal`. It never is for a normal of zero.
inline bool is_over(const std::array<Vec3, 3>& corners, const Vec3& normal, const Vec3& point) {
    const Vec3 a = corners[0] - point, b = corners[1] - point, c = corners[2] - point;
    return std::min({dot(normal, cross(a, b - a)), dot(normal, cross(b, c - b)),
                     dot(normal, cross(c, a - c))}) > 0;
}

struct TriangleCore {
    TriangleCore(const std::array<Vec3, 3>& given, double size) : corners(given), size_(size) {
        // From two sides at right angles, even a sliver's normal is precise along its length.
        const Vec3 side = corners[1] - corners[0], other = corners[2] - corners[0];
        const Vec3 product = cross(side, other - side * (dot(side, other) / (square(side) + tiny)));
        const double area = length(product);
        normal =
            area > 1e-9 * std::max(square(side), square(other)) ? product * (1 / area) : Vec3{};
    }

    std::array<Vec3, 3> corners;
    Vec3 normal; ///< Zero for a triangle that is as good as its edges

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

    Contact way_out(const Vec3& point, const Intruder& intruder) const {
        const Vec3 wish = intruder.wish();
        if (normal == Vec3{}) {
            const Vec3 side = corners[1] - corners[0], other = corners[2] - corners[0];
            return {0, point,
                    perpendicular(unit(square(side) > square(other) ? side : other), wish)};
        }
        const double facing = dot(normal, wish) - 1e-6 * dot(normal, unit(intruder.span));
        return {0, point, facing < -negligible ? -normal : normal};
    }

    static Nearest first_of_equals(const Segment& /*segment*/, const Nearest& nearest) {
        return nearest;
    }

private:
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

/// Finds a time before which each triangle of a leaf is not touched by a segment whose ends go
/// straight, or by a point: the two are apart for as long as their shadows on any one axis are.
template <bool has_length>
class LeafProbe {
public:
    LeafProbe(const Sockets& from, const Sockets& to, double reach, double spacing)
        : origin_(to_floats(from.hilt)), first_span_(to_floats(from.tip - from.hilt)),
          hilt_way_(to_floats(to.hilt - from.hilt)), last_tip_(to_floats(to.tip - from.hilt)),
          span_(to_floats(from.tip - from.hilt + to.tip - to.hilt)),
          reach_(static_cast<float>(reach)), spacing_(static_cast<float>(spacing)) {}

    /// One bit for each triangle that may be touched.
    std::uint32_t meet(const MeshGeometry::Leaf& leaf, float horizon,
                       Node::Row<float>& entries) const {
        const FloatTag d;
        std::uint32_t met = 0;
        for (std::size_t first = 0; first < Node::width; first += hn::Lanes(d)) {
            const auto corner = [&](std::size_t i) {
                const auto along = [&](std::size_t axis) {
                    const auto whole =
                        hn::Load(hn::RebindToSigned<FloatTag>(), &leaf.corner[i][axis][first]);
                    return hn::MulSub(hn::ConvertTo(d, whole), each_lane(spacing_),
                                      each_lane(origin_[axis]));
                };
                return LaneVectors{along(0), along(1), along(2)};
            };
            const LaneVectors a = corner(0), b = corner(1), c = corner(2);
            LaneTimes times{each_lane(0), each_lane(horizon)};
            const auto cross_shadow = [&](const LaneVectors& axis) {
                const FloatLanes on_a = axis.dot(a), on_b = axis.dot(b), on_c = axis.dot(c);
                require_overlap(times, axis, hn::Min(hn::Min(on_a, on_b), on_c),
                                hn::Max(hn::Max(on_a, on_b), on_c));
            };
            const LaneVectors normal = b.minus(a).across(c.minus(a));
            cross_shadow(normal);
            for (const LaneVectors& edge : {b.minus(a), c.minus(b), a.minus(c)}) {
                cross_shadow(edge.across(normal));
                if constexpr (has_length)
                    cross_shadow(edge.across(LaneVectors::of(span_)));
            }
            hn::Store(times.entry, d, &entries[first]);
            met |= bits_of(hn::Le(times.entry, times.exit)) << first;
        }
        return met;
    }

private:
    /// A segment's shadow stays within one that changes evenly from its first to its last.
    void require_overlap(LaneTimes& times, const LaneVectors& axis, FloatLanes low,
                         FloatLanes high) const {
        FloatLanes first_low = each_lane(0), first_high = first_low;
        FloatLanes last_low = axis.dot(LaneVectors::of(hilt_way_)), last_high = last_low;
        if constexpr (has_length) {
            const FloatLanes first = axis.dot(LaneVectors::of(first_span_)),
                             last = axis.dot(LaneVectors::of(last_tip_));
            first_low = hn::Min(first_low, first);
            first_high = hn::Max(first_high, first);
            last_low = hn::Min(last_low, last);
            last_high = hn::Max(last_high, last);
        }
        times.require(hn::Sub(first_low, hn::Add(high, each_lane(reach_))),
                      hn::Sub(last_low, first_low));
        times.require(hn::Sub(hn::Sub(low, each_lane(reach_)), first_high),
                      hn::Sub(first_high, last_high));
    }

    Floats origin_, first_span_, hilt_way_, last_tip_, span_;
    float reach_, spacing_;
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
    /// mesh's own coordinates. Ties go by index.
    template <bool has_length, typename Test>
    std::optional<Contact> first_contact(const Sockets& from, const Sockets& to, double reach,
                                         const Period& period, double horizon, Test test) const {
        const Vec3 first = from.tip - from.hilt, last = to.tip - to.hilt;
        const Vec3 start = lerp(from.hilt, from.tip, 0.5),
                   travel = lerp(to.hilt, to.tip, 0.5) - start;
        const double margin = reach + margin_for(reach + manhattan(first) + manhattan(last) +
                                                 manhattan(travel) + 2 * manhattan(mesh.half));
        const RayProbe box(start, max(abs(first), abs(last)) * 0.5 + splat(margin), travel);
        const LeafProbe<has_length> leaf_probe(from, to, margin, mesh.spacing);
        if constexpr (has_length) {
            const Vec3 normal = cross(to.tip - from.hilt, to.hilt - from.tip);
            const Slabs<2> slabs({normal, cross(normal, first + last)},
                                 std::array{from.hilt, from.tip, to.hilt, to.tip}, margin);
            return search(Trimmed<RayProbe, 2>{box, slabs, true}, leaf_probe, period, horizon,
                          test);
        } else {
            return search(box, leaf_probe, period, horizon, test);
        }
    }

private:
    std::optional<Contact> search(const auto& probe, const auto& leaf_probe, const Period& period,
                                  double horizon, auto test) const {
        std::optional<Contact> first;
        const auto within_period = [&] {
            return static_cast<float>(std::min((horizon - period.start) / period.duration, 1.0));
        };
        Descent descent(mesh, probe, all_layers);
        alignas(64) Node::Row<float> entries;
        while (const std::optional<Link> link = descent.next_leaf(within_period())) {
            const MeshGeometry::Leaf& leaf = mesh.leaf(*link);
            for (std::uint32_t met = leaf_probe.meet(leaf, within_period(), entries); met != 0;) {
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
                                        triangle_size());
                const std::optional<Contact> contact =
                    test(core, entry, std::min(horizon, period.end()));
                if (contact &&
                    (!first || contact->t < first->t || leaf.index[lane] < first->triangle)) {
                    first = contact;
                    first->triangle = leaf.index[lane];
                    horizon = contact->t;
                }
            }
        }
        return first;
    }
};
