// Part of search.cpp: finds the targets whose bounds a query meets, a node at a time.

using FloatTag = hn::CappedTag<float, Node::width>;
using FloatLanes = hn::Vec<FloatTag>;

/// As many of a node's boxes as fit a vector.
struct Boxes {
    const Node& node;
    std::size_t first;
    bool are_targets;

    FloatLanes center(std::size_t axis) const {
        return hn::Load(FloatTag(), &node.center[axis][first]);
    }
    FloatLanes half(std::size_t axis) const {
        return hn::Load(FloatTag(), &node.half[axis][first]);
    }
};

inline FloatLanes each_lane(float value) {
    return hn::Set(FloatTag(), value);
}

/// One bit for each lane.
inline std::uint32_t bits_of(hn::Mask<FloatTag> mask) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(FloatTag(), mask, bits.data());
    return bits[0] | static_cast<std::uint32_t>(bits[1]) << 8;
}

/// The times at which each lane meets all of some conditions.
struct LaneTimes {
    FloatLanes entry, exit;

    /// Adds the condition that `excess + rate t` is not positive.
    void require(FloatLanes excess, FloatLanes rate) {
        const FloatLanes falling =
            hn::CopySign(hn::Add(hn::Abs(rate), each_lane(1e-20F)), hn::Neg(rate));
        const FloatLanes time = hn::Div(excess, falling);
        const auto enters = hn::Gt(falling, each_lane(0));
        entry = hn::IfThenElse(enters, hn::Max(entry, time), entry);
        exit = hn::IfThenElse(enters, exit, hn::Min(exit, time));
    }
};

/// A vector in each lane.
struct LaneVectors {
    FloatLanes x, y, z;

    static LaneVectors of(const Floats& v) {
        return {each_lane(v[0]), each_lane(v[1]), each_lane(v[2])};
    }

    LaneVectors minus(const LaneVectors& v) const {
        return {hn::Sub(x, v.x), hn::Sub(y, v.y), hn::Sub(z, v.z)};
    }
    FloatLanes dot(const LaneVectors& v) const {
        return hn::MulAdd(x, v.x, hn::MulAdd(y, v.y, hn::Mul(z, v.z)));
    }
    LaneVectors times(FloatLanes factor) const {
        return {hn::Mul(x, factor), hn::Mul(y, factor), hn::Mul(z, factor)};
    }
    LaneVectors cross(const LaneVectors& v) const {
        return {hn::NegMulAdd(z, v.y, hn::Mul(y, v.z)), hn::NegMulAdd(x, v.z, hn::Mul(z, v.x)),
                hn::NegMulAdd(y, v.x, hn::Mul(x, v.y))};
    }
    /// The direction of the cross product, roughly, and no longer than 1.
    LaneVectors across(const LaneVectors& v) const {
        const LaneVectors product = cross(v);
        const FloatLanes squared = hn::Add(product.dot(product), each_lane(1e-30F));
        return product.times(hn::Mul(hn::ApproximateReciprocalSqrt(squared), each_lane(0.99F)));
    }
};

/// A query misses each box whose clearance is positive, and meets no box before `entry`.
struct Meeting {
    FloatLanes clearance;
    FloatLanes entry;
};

/// What lies between each of some pairs of parallel planes.
template <std::size_t count>
class Slabs {
public:
    /// Around the points and a margin. A direction has any length, and zero excludes nothing.
    template <typename Points>
    Slabs(const std::array<Vec3, count>& directions, const Points& points, double margin) {
        const Tag d;
        const hn::Rebind<float, Tag> df;
        for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
            hn::Store(gather(directions, &Vec3::x, i), d, &normal_[0][i]);
            hn::Store(gather(directions, &Vec3::y, i), d, &normal_[1][i]);
            hn::Store(gather(directions, &Vec3::z, i), d, &normal_[2][i]);
            auto squared = hn::Set(d, tiny);
            for (const Row<double>& row : normal_)
                squared = hn::MulAdd(hn::Load(d, &row[i]), hn::Load(d, &row[i]), squared);
            const auto scale = hn::Div(hn::Set(d, 1), hn::Sqrt(squared));
            auto low = along(i, points[0]), high = low;
#pragma GCC unroll 8
            for (const Vec3& point : points) {
                low = hn::Min(low, along(i, point));
                high = hn::Max(high, along(i, point));
            }
            const auto store = [&](Lanes value, Row<double>& exact, Row<float>& rough) {
                hn::Store(value, d, &exact[i]);
                hn::Store(hn::DemoteTo(df, value), df, &rough[i]);
            };
            const auto halved = hn::Mul(scale, hn::Set(d, 0.5));
            store(hn::Mul(hn::Add(low, high), halved), middle_, rough_middle_);
            store(hn::MulAdd(hn::Sub(high, low), halved, hn::Set(d, margin)), half_, rough_half_);
            for (std::size_t axis = 0; axis < 3; ++axis)
                store(hn::Mul(hn::Load(d, &normal_[axis][i]), scale), normal_[axis],
                      rough_normal_[axis]);
        }
    }

    Vec3 normal(std::size_t slab) const {
        return {normal_[0][slab], normal_[1][slab], normal_[2][slab]};
    }

    double middle(std::size_t slab) const { return middle_[slab]; }
    double half(std::size_t slab) const { return half_[slab]; }

    /// How far each box is outside one slab.
    FloatLanes clearance(std::size_t slab, const Boxes& boxes) const {
        FloatLanes offset = each_lane(rough_middle_[slab]), reach = each_lane(rough_half_[slab]);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const FloatLanes normal = each_lane(rough_normal_[axis][slab]);
            offset = hn::NegMulAdd(normal, boxes.center(axis), offset);
            reach = hn::MulAdd(hn::Abs(normal), boxes.half(axis), reach);
        }
        return hn::Sub(hn::Abs(offset), reach);
    }

    /// Whether the solid itself, which is tighter than its bounds, is outside any slab.
    template <typename Core>
    bool exclude(const Solid& solid, const Core& core) const {
        const Tag d;
        for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
            auto reach =
                hn::Add(hn::Load(d, &half_[i]), hn::Set(d, solid.radius + margin_for(core.size())));
            for (const Vec3& arm : core.arms())
                reach = hn::Add(reach, hn::Abs(along(i, arm)));
            const auto offset = hn::Sub(along(i, solid.center), hn::Load(d, &middle_[i]));
            if (!hn::AllFalse(d, hn::Gt(hn::Abs(offset), reach)))
                return true;
        }
        return false;
    }

private:
    using Tag = hn::CappedTag<double, count>;
    using Lanes = hn::Vec<Tag>;
    template <typename T>
    using Row = std::array<T, count>;

    /// In registers, since loading a vector that was stored in parts stalls the processor.
    static Lanes gather(const Row<Vec3>& vectors, double Vec3::* coordinate, std::size_t first) {
        const Tag d;
        Lanes lanes = hn::Set(d, vectors[first].*coordinate);
        for (std::size_t lane = 1; lane < hn::Lanes(d); ++lane)
            lanes = hn::IfThenElse(hn::FirstN(d, lane), lanes,
                                   hn::Set(d, vectors[first + lane].*coordinate));
        return lanes;
    }

    /// The dot product with the normals from `first` on.
    Lanes along(std::size_t first, const Vec3& v) const {
        const Tag d;
        const auto x = hn::Mul(hn::Load(d, &normal_[0][first]), hn::Set(d, v.x));
        const auto xy = hn::MulAdd(hn::Load(d, &normal_[1][first]), hn::Set(d, v.y), x);
        return hn::MulAdd(hn::Load(d, &normal_[2][first]), hn::Set(d, v.z), xy);
    }

    alignas(32) std::array<Row<double>, 3> normal_;
    Row<double> middle_, half_;
    std::array<Row<float>, 3> rough_normal_;
    Row<float> rough_middle_, rough_half_;
};

/// A box that stands still.
struct BoundsProbe {
    Bounds bounds;

    Meeting meet(const Boxes& boxes, float /*horizon*/) const {
        FloatLanes clearance = each_lane(-1);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto apart = hn::Abs(hn::Sub(boxes.center(axis), each_lane(bounds.center[axis])));
            const auto reach = hn::Add(boxes.half(axis), each_lane(bounds.half[axis]));
            clearance = hn::Max(clearance, hn::Sub(apart, reach));
        }
        return {clearance, each_lane(0)};
    }
};

/// A box that travels.
struct RayProbe {
    Floats start, half, slowness;

    RayProbe(const Vec3& center, const Vec3& extents, const Vec3& travel)
        : start(to_floats(center)), half(to_floats(extents)),
          slowness(to_floats({inverse(travel.x), inverse(travel.y), inverse(travel.z)})) {}

    static double inverse(double speed) {
        return 1 / std::copysign(std::abs(speed) + 1e-20, speed);
    }

    Meeting meet(const Boxes& boxes, float horizon) const {
        FloatLanes entry = each_lane(0), exit = each_lane(horizon);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto time = hn::Mul(hn::Sub(boxes.center(axis), each_lane(start[axis])),
                                      each_lane(slowness[axis]));
            const auto reach = hn::Add(boxes.half(axis), each_lane(half[axis]));
            const auto scale = hn::Abs(each_lane(slowness[axis]));
            entry = hn::Max(entry, hn::NegMulAdd(reach, scale, time));
            exit = hn::Min(exit, hn::MulAdd(reach, scale, time));
        }
        return {hn::Sub(entry, exit), entry};
    }
};

/// Another probe, less what lies outside any of some slabs.
template <typename Probe, std::size_t count>
struct Trimmed {
    Probe probe;
    const Slabs<count>& slabs;

    /// Slabs rarely exclude a box that is larger than the query, so most need them only in leaves.
    bool trims_inner_nodes;

    Meeting meet(const Boxes& boxes, float horizon) const {
        Meeting meeting = probe.meet(boxes, horizon);
        if (boxes.are_targets || trims_inner_nodes)
            for (std::size_t slab = 0; slab < count; ++slab)
                meeting.clearance = hn::Max(meeting.clearance, slabs.clearance(slab, boxes));
        return meeting;
    }
};

/// One bit for each lane of the node that the probe meets, on the search's layers.
template <typename Probe>
std::uint32_t lanes_met(const Node& node, bool is_leaf, const Probe& probe, Layers layers,
                        float horizon, Node::Row<float>& entries) {
    const FloatTag d;
    const hn::RebindToUnsigned<FloatTag> du;
    std::uint32_t met = 0;
    for (std::size_t first = 0; first < Node::width; first += hn::Lanes(d)) {
        const Meeting meeting = probe.meet({node, first, is_leaf}, horizon);
        hn::Store(meeting.entry, d, &entries[first]);
        const auto shared = hn::And(hn::Load(du, &node.layers[first]), hn::Set(du, layers));
        const auto unwanted = hn::RebindMask(d, hn::Eq(shared, hn::Zero(du)));
        met |= bits_of(hn::AndNot(unwanted, hn::Le(meeting.clearance, hn::Zero(d)))) << first;
    }
    return met;
}

/// In a large world most of the time goes to waiting for memory.
template <typename T>
HWY_INLINE void prefetch(const T& object) {
    for (std::size_t offset = 0; offset < sizeof object; offset += 64)
        __builtin_prefetch(reinterpret_cast<const char*>(&object) + offset);
}

/// Goes through the leaves of a Tree or a MeshGeometry that a probe meets, the nearer ones first.
template <typename Nodes, typename Probe>
class Descent {
public:
    Descent(const Nodes& nodes, const Probe& probe, Layers layers)
        : nodes_(nodes), probe_(probe), layers_(layers) {
        waiting_[0] = nodes.root().bits;
    }

    std::optional<Link> next_leaf(float horizon) {
        while (count_ > 0) {
            std::uint64_t next = waiting_[--count_];
            if (std::bit_cast<float>(static_cast<std::uint32_t>(next >> 32)) > horizon)
                continue;
            do {
                if (link_of(next).is_leaf())
                    return link_of(next);
            } while (go_down(next, horizon));
        }
        return std::nullopt;
    }

private:
    static Link link_of(std::uint64_t key) { return {static_cast<std::uint32_t>(key)}; }

    /// To the nearest child that is met, if any, and lets the others wait.
    bool go_down(std::uint64_t& next, float horizon) {
        const Node& node = nodes_.node(link_of(next));
        alignas(64) Node::Row<float> entries;
        std::uint32_t met = lanes_met(node, false, probe_, layers_, horizon, entries);
        if (met == 0)
            return false;
        const auto key = [&](int lane) {
            return std::uint64_t{std::bit_cast<std::uint32_t>(entries[lane])} << 32 |
                   node.child[lane];
        };
        next = key(std::countr_zero(met));
        for (met &= met - 1; met != 0; met &= met - 1) {
            const std::uint64_t other = key(std::countr_zero(met));
            const Link later = link_of(waiting_[count_++] = std::max(next, other));
            if (later.is_leaf())
                prefetch(nodes_.leaf(later));
            else
                prefetch(nodes_.node(later));
            next = std::min(next, other);
        }
        return true;
    }

    const Nodes& nodes_;
    const Probe& probe_;
    Layers layers_;
    std::size_t count_ = 1;
    /// Each is an entry time above a link, so the smaller number is the nearer one.
    std::array<std::uint64_t, std::size_t{Tree::max_depth} * Node::width> waiting_;
};

/// Adds to the search the contact, if any, that `test(slot, entry)` finds with each target that the
/// probe meets. The contact's point is relative to the target's centre. `starts_on(slot)` tells
/// whether the query begins in contact with it.
template <typename Probe, typename Test, typename StartsOn>
void walk(const Targets& targets, const Probe& probe, Search& search, Test test,
          StartsOn starts_on) {
    Descent descent(targets.tree(), probe, search.mask());
    alignas(64) Node::Row<float> entries;
    const auto horizon = [&] { return static_cast<float>(search.horizon()); };
    while (const std::optional<Link> leaf = descent.next_leaf(horizon())) {
        const Node& node = targets.tree().leaf(*leaf);
        std::uint32_t met = lanes_met(node, true, probe, search.mask(), horizon(), entries);
        for (std::uint32_t each = met; each != 0; each &= each - 1)
            prefetch(targets[node.child[std::countr_zero(each)]]);
        for (; met != 0; met &= met - 1) {
            const int lane = std::countr_zero(met);
            const Slot slot = node.child[lane];
            if (!search.wants(targets, slot))
                continue;
            const std::optional<Contact> contact = test(slot, entries[lane]);
            if (contact && !(search.skips_initial_contacts() && starts_on(slot)))
                search.add(targets, slot, *contact);
        }
    }
}
