// Part of search.cpp: finds the targets whose bounds a query meets, a node at a time.

using FloatTag = hn::CappedTag<float, Node::width>;
using FloatLanes = hn::Vec<FloatTag>;

/// As many of a node's boxes as fit a vector.
struct Boxes {
    const Node& node;
    std::size_t first;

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

/// A query misses each box whose clearance is positive, and meets no box before `entry`.
struct Meeting {
    FloatLanes clearance;
    FloatLanes entry;
};

/// What lies between two parallel planes.
struct Slab {
    Vec3 normal; ///< No longer than 1
    double middle, half;

    template <std::size_t count>
    static Slab around(const std::array<Vec3, count>& points, double margin,
                       const Vec3& direction) {
        double low = dot(direction, points[0]), high = low;
        for (std::size_t i = 1; i < count; ++i) {
            low = std::min(low, dot(direction, points[i]));
            high = std::max(high, dot(direction, points[i]));
        }
        return {direction, (low + high) / 2, (high - low) / 2 + margin};
    }

    template <typename Core>
    double clearance(const Solid& solid, const Core& core) const {
        return std::abs(dot(normal, solid.center) - middle) - half - core.support(normal) -
               solid.radius - margin_for(core.size());
    }
};

struct SlabProbe {
    Floats normal;
    float middle, half;

    explicit SlabProbe(const Slab& slab)
        : normal(to_floats(slab.normal)), middle(static_cast<float>(slab.middle)),
          half(static_cast<float>(slab.half)) {}

    FloatLanes clearance(const Boxes& boxes) const {
        FloatLanes offset = each_lane(middle), reach = each_lane(half);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            offset = hn::NegMulAdd(each_lane(normal[axis]), boxes.center(axis), offset);
            reach = hn::MulAdd(hn::Abs(each_lane(normal[axis])), boxes.half(axis), reach);
        }
        return hn::Sub(hn::Abs(offset), reach);
    }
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
        : start(to_floats(center)), half(to_floats(extents)), slowness(to_floats(travel)) {
        for (float& each : slowness)
            each = 1 / std::copysign(std::abs(each) + 1e-20F, each);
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
    std::array<SlabProbe, count> slabs;

    Meeting meet(const Boxes& boxes, float horizon) const {
        Meeting meeting = probe.meet(boxes, horizon);
        for (const SlabProbe& slab : slabs)
            meeting.clearance = hn::Max(meeting.clearance, slab.clearance(boxes));
        return meeting;
    }
};

/// One bit for each lane of the node that the probe meets, on the search's layers.
template <typename Probe>
std::uint32_t lanes_met(const Node& node, const Probe& probe, Layers layers, float horizon,
                        Node::Row<float>& entries) {
    const FloatTag d;
    const hn::RebindToUnsigned<FloatTag> du;
    std::uint32_t met = 0;
    for (std::size_t first = 0; first < Node::width; first += hn::Lanes(d)) {
        const Meeting meeting = probe.meet({node, first}, horizon);
        hn::Store(meeting.entry, d, &entries[first]);
        const auto shared = hn::And(hn::Load(du, &node.layers[first]), hn::Set(du, layers));
        const auto unwanted = hn::RebindMask(d, hn::Eq(shared, hn::Zero(du)));
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(d, hn::AndNot(unwanted, hn::Le(meeting.clearance, hn::Zero(d))),
                          bits.data());
        met |= (bits[0] | static_cast<std::uint32_t>(bits[1]) << 8) << first;
    }
    return met;
}

/// Adds to the search the contact, if any, that `test(slot, entry)` finds with each target that the
/// probe meets. The contact's point is relative to the target's centre.
template <typename Probe, typename Test>
void walk(const Targets& targets, const Probe& probe, Search& search, Test test) {
    // A node that waits is its entry time above its link, so the smaller number is the nearer one.
    std::array<std::uint64_t, std::size_t{Tree::max_depth} * Node::width> waiting;
    std::size_t count = 0;
    alignas(64) Node::Row<float> entries;

    for (Link link = targets.tree().root();;) {
        const Node& node = targets.tree().node(link);
        std::uint32_t met =
            lanes_met(node, probe, search.mask(), static_cast<float>(search.horizon()), entries);
        std::uint64_t next = 0;
        if (link.is_leaf()) {
            for (; met != 0; met &= met - 1) {
                const int lane = std::countr_zero(met);
                const Target& target = targets[node.child[lane]];
                if (!search.wants(target.id))
                    continue;
                if (const std::optional<Contact> contact = test(node.child[lane], entries[lane]))
                    search.add(target.id,
                               {contact->t, contact->point + target.solid.center, contact->normal});
            }
        } else if (met != 0) {
            const auto key = [&](int lane) {
                return std::uint64_t{std::bit_cast<std::uint32_t>(entries[lane])} << 32 |
                       node.child[lane];
            };
            next = key(std::countr_zero(met));
            for (met &= met - 1; met != 0; met &= met - 1) {
                const std::uint64_t other = key(std::countr_zero(met));
                waiting[count++] = std::max(next, other);
                next = std::min(next, other);
            }
            link = {static_cast<std::uint32_t>(next)};
            continue;
        }
        do {
            if (count == 0)
                return;
            next = waiting[--count];
        } while (std::bit_cast<float>(static_cast<std::uint32_t>(next >> 32)) > search.horizon());
        link = {static_cast<std::uint32_t>(next)};
    }
}
