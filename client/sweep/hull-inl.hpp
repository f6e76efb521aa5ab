// Part of search.cpp: a convex hull as a core.

/// Between the coordinates that a TargetGeometry stores and the world's, with the target's centre
/// as the origin.
struct Frame {
    Axes axes{world_axes[0], world_axes[1], world_axes[2]};
    Vec3 middle{};

    static Frame of(const Targets& targets, Slot slot) {
        return {Axes::of(targets[slot].solid.rotation), targets.geometry_of(slot).middle};
    }

    Vec3 to_local(const Vec3& point) const { return axes.to_local(point) - middle; }
    Vec3 to_world(const Vec3& point) const { return axes.to_world(point + middle); }
};

struct HullCore {
    HullCore(const Targets& targets, Slot slot)
        : hull(static_cast<const HullGeometry&>(targets.geometry_of(slot))),
          frame(Frame::of(targets, slot)) {}

    const HullGeometry& hull;
    Frame frame;

    auto vertices() const {
        return [this](const Vec3& direction) { return furthest(direction); };
    }
    double size() const { return manhattan(hull.half); }

    Nearest nearest(const Vec3& point) const {
        const Vec3 local = frame.to_local(point);
        return in_world(nearest_to_corners(std::array{local}, local, simplex_));
    }

    SWEEP_FLATTEN HWY_NOINLINE Nearest nearest(const Segment& segment) const {
        return in_world(
            nearest_to_local({frame.to_local(segment.start), frame.axes.to_local(segment.span)}));
    }

    Nearest nearest(const OrientedBox& box) const {
        std::array corners = corners_of(box);
        for (Vec3& corner : corners)
            corner = frame.to_local(corner);
        return in_world(nearest_to_corners(corners, frame.to_local(box.center), simplex_));
    }

    /// An intruder in the plane of a polygon stays in that plane.
    HWY_NOINLINE Contact way_out(const Vec3& point, const Intruder& intruder) const {
        const Vec3 local = frame.to_local(point);
        NearestFace nearest(intruder, size());
        for (const HullGeometry::Face& face : hull.faces) {
            const Vec3 normal = frame.axes.to_world(face.normal);
            nearest.offer(normal, face.offset - dot(face.normal, local),
                          std::abs(dot(face.normal, hull.flat_along)) > 0.5 &&
                              intruder.stays_across(normal));
        }
        return nearest.from(point);
    }

    HWY_NOINLINE Nearest first_of_equals(const Segment& segment, const Nearest& nearest) const {
        if (square(nearest.offset) >= square(negligible * (1 + size())))
            return nearest;
        const Vec3 start = frame.to_local(segment.start), span = frame.axes.to_local(segment.span);
        double along = 0;
        for (const HullGeometry::Face& face : hull.faces) {
            const double height = dot(face.normal, start) - face.offset - negligible * (1 + size());
            along = std::max(along, height / std::max(-dot(face.normal, span), tiny));
        }
        along = std::min(along, nearest.along);
        // Planes that are fitted to a sliver can leave the hull behind.
        const Vec3 point = segment.at(along);
        const Nearest there = this->nearest(point);
        return square(there.offset) < square(skin_for(size(), 0))
                   ? Nearest{along, there.on_core, {}, {}}
                   : nearest;
    }

    /// In the hull's own coordinates.
    CoreVertex furthest(const Vec3& direction) const {
        // Each vertex's index takes the place of the last bits of its height.
        const VertexTag d;
        const hn::RebindToUnsigned<VertexTag> du;
        const auto index_bits = hn::Set(du, index_mask);
        auto highest = hn::Set(d, -infinity);
        auto index = hn::Iota(du, 0);
        each_height(direction, [&](hn::Vec<VertexTag> height) {
            highest = hn::Max(
                highest,
                hn::BitCast(d, hn::Or(hn::AndNot(index_bits, hn::BitCast(du, height)), index)));
            index = hn::Add(index, hn::Set(du, hn::Lanes(d)));
        });
        const auto found = static_cast<std::uint32_t>(
            std::bit_cast<std::uint64_t>(hn::GetLane(hn::MaxOfLanes(d, highest))) & index_mask);
        return {hull.vertex(found), found};
    }

    /// Whether all of it is outside one of the slabs. `center` is the target's.
    template <std::size_t count>
    bool is_outside(const Slabs<count>& slabs, const Vec3& center) const {
        const VertexTag d;
        const Vec3 middle = center + frame.to_world({});
        bool outside = false;
        for (std::size_t slab = 0; slab < count; ++slab) {
            const double place = slabs.middle(slab) - dot(slabs.normal(slab), middle);
            const double half = slabs.half(slab) + margin_for(size());
            auto low = hn::Set(d, infinity), high = hn::Neg(low);
            each_height(frame.axes.to_local(slabs.normal(slab)), [&](hn::Vec<VertexTag> height) {
                low = hn::Min(low, height);
                high = hn::Max(high, height);
            });
            outside |= hn::AllTrue(d, hn::Gt(low, hn::Set(d, place + half)));
            outside |= hn::AllTrue(d, hn::Lt(high, hn::Set(d, place - half)));
        }
        return outside;
    }

    struct Entry {
        double t;
        const HullGeometry::Face* face;
    };

    /// A time before which a travelling segment is further than `reach` from the plane of some
    /// face, and that face; or nothing if it is so all the time. All is in the hull's own
    /// coordinates.
    std::optional<Entry> enter(const Sockets& ends, const Vec3& travel, double reach,
                               double horizon) const {
        const FloatTag d;
        const hn::RebindToUnsigned<FloatTag> du;
        const LaneVectors hilt = LaneVectors::of(to_floats(ends.hilt)),
                          tip = LaneVectors::of(to_floats(ends.tip)),
                          way = LaneVectors::of(to_floats(travel));
        const double margin = margin_for(size() + reach + manhattan(ends.hilt) +
                                         manhattan(ends.tip) + manhattan(travel));
        LaneTimes times{each_lane(0), each_lane(static_cast<float>(horizon))};
        auto index = hn::Iota(du, 0), last = index;
        for (const HullGeometry::PlaneBlock& block : hull.planes)
            for (std::size_t i = 0; i < Node::width; i += hn::Lanes(d)) {
                const LaneVectors normal{hn::Load(d, &block.normal[0][i]),
                                         hn::Load(d, &block.normal[1][i]),
                                         hn::Load(d, &block.normal[2][i])};
                const FloatLanes top = hn::Add(hn::Load(d, &block.offset[i]),
                                               each_lane(static_cast<float>(reach + margin)));
                const FloatLanes earlier = times.entry;
                times.require(hn::Sub(hn::Min(normal.dot(hilt), normal.dot(tip)), top),
                              normal.dot(way));
                last =
                    hn::IfThenElse(hn::RebindMask(du, hn::Gt(times.entry, earlier)), index, last);
                index = hn::Add(index, hn::Set(du, static_cast<std::uint32_t>(hn::Lanes(d))));
            }
        const FloatLanes entry = hn::MaxOfLanes(d, times.entry);
        if (!hn::AllFalse(d, hn::Gt(entry, times.exit)))
            return std::nullopt;
        alignas(64) Node::Row<std::uint32_t> faces;
        hn::Store(last, du, faces.data());
        const std::size_t face = faces[std::countr_zero(bits_of(hn::Eq(entry, times.entry)))];
        return Entry{hn::GetLane(entry), &hull.faces[std::min(face, hull.faces.size() - 1)]};
    }

private:
    using VertexTag = hn::CappedTag<double, HullGeometry::VertexBlock::width>;
    static constexpr std::uint64_t index_mask = std::bit_ceil(max_hull_points) - 1;

    template <typename Take>
    void each_height(const Vec3& direction, Take take) const {
        const VertexTag d;
        for (const HullGeometry::VertexBlock& block : hull.vertices)
            for (std::size_t i = 0; i < HullGeometry::VertexBlock::width; i += hn::Lanes(d)) {
                const auto& [x, y, z] = block.coordinate;
                // The small constant keeps a height of zero from becoming a slow subnormal number.
                auto height =
                    hn::MulAdd(hn::Load(d, &x[i]), hn::Set(d, direction.x), hn::Set(d, tiny));
                height = hn::MulAdd(hn::Load(d, &y[i]), hn::Set(d, direction.y), height);
                take(hn::MulAdd(hn::Load(d, &z[i]), hn::Set(d, direction.z), height));
            }
    }

    double tolerance() const { return negligible * (1 + size()) / 2; }

    Nearest in_world(const Nearest& local) const {
        return {local.along, frame.to_world(local.on_core), frame.axes.to_world(local.offset),
                frame.axes.to_world(local.edge)};
    }

    template <std::size_t count>
    SWEEP_FLATTEN HWY_NOINLINE Nearest nearest_to_corners(const std::array<Vec3, count>& corners,
                                                          const Vec3& guess,
                                                          Simplex& simplex) const {
        return simplex.nearest(corners, guess, vertices(), tolerance());
    }

    /// An end and the endless line are each much simpler than the segment, and one of them decides.
    /// The one that did last time is tried first.
    Nearest nearest_to_local(const Segment& segment) const {
        if (along_ < 0)
            along_ = PointCore::nearest(segment).along;
        for (int tries = 0; tries < 3; ++tries) {
            if (along_ == 0 || along_ == 1) {
                const Vec3 end = segment.at(along_);
                Nearest nearest = nearest_to_corners(std::array{end}, end, simplex_);
                nearest.along = along_;
                if (dot(nearest.offset, segment.span) * (0.5 - along_) >= 0)
                    return nearest;
                along_ = 0.5;
            } else if (const auto nearest = line_.nearest(segment, vertices(), tolerance())) {
                along_ = clamp(nearest->along, 0, 1);
                if (along_ == nearest->along)
                    return *nearest;
            } else {
                break;
            }
        }
        Simplex fresh;
        const Nearest nearest = nearest_to_corners(std::array{segment.start, segment.end()},
                                                   PointCore::nearest(segment).offset, fresh);
        along_ = nearest.along;
        return nearest;
    }

    // What the last call found.
    mutable Simplex simplex_;
    mutable LineSimplex line_;
    mutable double along_ = -1;
};

inline double support(const HullCore& core, const Vec3& direction) {
    const Vec3 local = core.frame.axes.to_local(direction);
    return dot(local, core.furthest(local).point + core.frame.middle);
}
