// Part of search.cpp: the nearest points of a segment and a target's core, in closed form.
// A core's centre is the origin.

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// Steps aim to leave this between the surfaces, so that the normal is defined even if neither has
/// a radius. It stays well above the rounding in shapes of this size.
inline double skin_for(double size, double speed) {
    return 5e-7 + 1.5e-8 * size + 5e-10 * speed;
}

/// A step that ends this near to its aim has arrived.
inline bool has_arrived(double gap, double skin) {
    return gap <= 9e-6 + skin;
}

/// The first positive root of gap + 2 half_rate t + curve t², whose discriminant over 4 is given.
/// It is enormous if there is none, which saves a branch.
inline double first_root(double gap, double half_rate, double discriminant) {
    const double closing = std::sqrt(std::abs(discriminant)) - half_rate;
    return gap / std::max(std::min(closing, discriminant * (1 / tiny)), tiny);
}

/// The times at which a moving point is within each of some slabs.
struct Overlap {
    double entry = 0, exit = 1;

    /// Adds the slab from -half to half, and returns whether that is entered last.
    bool narrow(double place, double speed, double half) {
        const double slowness = 1 / std::copysign(std::abs(speed) + tiny, speed);
        const double middle = -place * slowness, within = half * std::abs(slowness);
        exit = std::min(exit, middle + within);
        return std::exchange(entry, std::max(entry, middle - within)) < middle - within;
    }
};

struct Nearest {
    double along; ///< The segment, from 0 to 1
    Vec3 on_core;
    Vec3 offset; ///< From there to the segment
    Vec3 edge;   ///< The direction of the core's edge that `on_core` is within, or else zero
};

/// A blade, or the centre line of a cast, that is in a core.
struct Intruder {
    Vec3 span, velocity;

    /// Where it came from.
    Vec3 wish() const { return unit(square(velocity) > square(negligible) ? -velocity : -span); }
    /// It lies and moves at right angles to the normal, as all does to z in a 2D game.
    bool stays_across(const Vec3& normal) const {
        return std::abs(dot(span, normal)) + std::abs(dot(velocity, normal)) < negligible;
    }
};

/// Chooses the face by which a point leaves a core: the nearest, and among equals the one that the
/// intruder came by, or else the first. Rounding does not change the choice.
class NearestFace {
public:
    NearestFace(const Intruder& intruder, double size)
        : wish_(intruder.wish()), slack_(negligible * (1 + size)) {}

    void offer(const Vec3& normal, double depth, bool as_last_resort) {
        const double cost = (as_last_resort ? 1 / tiny : depth) - 4 * slack_ * dot(normal, wish_);
        if (cost < least_ - slack_ / 4) {
            least_ = cost;
            normal_ = normal;
            depth_ = depth;
        }
    }
    Contact from(const Vec3& point) const { return {0, point + normal_ * depth_, normal_}; }

private:
    Vec3 wish_, normal_{};
    double slack_, least_ = infinity, depth_ = 0;
};

struct PointCore {
    /// At least the distance from the centre to any of its points.
    static double size() { return 0; }
    /// The core is every sum of these, each times a number from -1 to 1.
    static std::array<Vec3, 0> arms() { return {}; }

    static Nearest nearest(const Vec3& point) { return {0, {}, point, {}}; }

    static Nearest nearest(const Segment& segment) {
        const double along =
            clamp(-dot(segment.start, segment.span) / (square(segment.span) + tiny), 0, 1);
        return {along, {}, segment.at(along), {}};
    }

    /// A point of the core's surface and its normal, for a point that is in the core.
    static Contact way_out(const Vec3& /*point*/, const Intruder& intruder) {
        return {0, {}, perpendicular({}, intruder.wish())};
    }

    /// Where many points of a segment are equally near, the one nearest to its start.
    static Nearest first_of_equals(const Segment& /*segment*/, const Nearest& nearest) {
        return nearest;
    }
};

struct SegmentCore {
    Vec3 half;

    double size() const { return manhattan(half); }
    std::array<Vec3, 1> arms() const { return {half}; }

    /// From -1 to 1.
    double place_of(const Vec3& point) const {
        return clamp(dot(point, half) * (1 / (square(half) + tiny)), -1, 1);
    }

    Nearest nearest(const Vec3& point) const {
        const Vec3 on_core = half * place_of(point);
        return {0, on_core, point - on_core, {}};
    }

    Nearest nearest(const Segment& segment) const {
        // From where the two lines pass nearest, go to the core and back, staying within each.
        const Vec3 normal = cross(segment.span, half);
        const double passing = dot(cross(half, segment.start), normal) / (square(normal) + tiny);
        const double place = place_of(segment.at(clamp(passing, 0, 1)));
        const Vec3 on_core = half * place;
        const double along = clamp(
            dot(on_core - segment.start, segment.span) * (1 / (square(segment.span) + tiny)), 0, 1);
        return {along, on_core, segment.at(along) - on_core, half * double(std::abs(place) < 1)};
    }

    Contact way_out(const Vec3& point, const Intruder& intruder) const {
        return {0, point, perpendicular(unit(half), intruder.wish())};
    }

    Nearest first_of_equals(const Segment& segment, const Nearest& nearest) const {
        if (square(cross(segment.span, half)) > 1e-20 * square(segment.span) * square(half))
            return nearest;
        const Vec3 on_core = half * place_of(segment.start);
        return {PointCore::nearest({segment.start - on_core, segment.span}).along,
                on_core,
                nearest.offset,
                {}};
    }
};

struct BoxCore {
    Vec3 half;
    Axes axes;

    double size() const { return half.x + half.y + half.z; }
    std::array<Vec3, 3> arms() const { return {axes.x * half.x, axes.y * half.y, axes.z * half.z}; }

    Nearest nearest(const Vec3& point) const { return nearest_to_local(axes.to_local(point), 0); }

    Nearest nearest(const Segment& segment) const {
        const Segment local{axes.to_local(segment.start), axes.to_local(segment.span)};
        const double along = nearest_along(local);
        return nearest_to_local(local.at(along), along);
    }

    /// When a point enters the box that is larger by `reach` on every side, if it does.
    double time_to_enter(const Vec3& start, const Vec3& travel, double reach) const {
        const Vec3 from = axes.to_local(start), by = axes.to_local(travel);
        Overlap times;
        for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z})
            times.narrow(from.*axis, by.*axis, half.*axis + reach);
        return times.entry <= times.exit ? times.entry : infinity;
    }

    /// An intruder in the plane of a flat box, or in that of a 2D game, stays in that plane.
    Contact way_out(const Vec3& point, const Intruder& intruder) const {
        NearestFace face(intruder, size());
        for (const auto& [axis, extent] :
             {std::pair{axes.x, half.x}, {axes.y, half.y}, {axes.z, half.z}}) {
            const double place = dot(axis, point);
            const bool is_2d = std::abs(axis.z) > 1 - negligible && std::abs(place) < negligible;
            const bool leaves_plane = (extent == 0 || is_2d) && intruder.stays_across(axis);
            face.offer(axis, extent - place, leaves_plane);
            face.offer(-axis, extent + place, leaves_plane);
        }
        return face.from(point);
    }

    Nearest first_of_equals(const Segment& segment, const Nearest& nearest) const {
        // Moved onto the surface, the segment is in the box wherever it was nearest.
        const Vec3 start = segment.start - nearest.offset;
        const double along =
            std::min(time_to_enter(start, segment.span, negligible * (1 + size())), nearest.along);
        return {along,
                nearest_to_local(axes.to_local(start + segment.span * along), 0).on_core,
                nearest.offset,
                {}};
    }

private:
    Nearest nearest_to_local(const Vec3& point, double along) const {
        const Vec3 inside = min(max(point, -half), half), offset = point - inside;
        const Vec3 edge{double(offset.x == 0), double(offset.y == 0), double(offset.z == 0)};
        return {along, axes.to_world(inside), axes.to_world(offset), axes.to_world(edge)};
    }

    /// Along the segment, the slope of the squared distance rises, and is linear between eight
    /// breakpoints: the two ends, and where the planes of the six faces are crossed. Its zero lies
    /// between the last breakpoint where it is negative and the first where it is not.
    double nearest_along(const Segment& local) const {
        alignas(64) static constexpr std::array<std::array<double, 8>, 5> lanes{
            {{0, 1, 0, 0, 0, 0, 0, 0},    // An end's place
             {1, 1, 0, 0, 0, 0, 0, 0},    // Is an end
             {0, 0, -1, 1, 0, 0, 0, 0},   // The side of a face across x,
             {0, 0, 0, 0, -1, 1, 0, 0},   // y
             {0, 0, 0, 0, 0, 0, -1, 1}}}; // and z
        const std::array starts{local.start.x, local.start.y, local.start.z};
        const std::array spans{local.span.x, local.span.y, local.span.z};
        const std::array halves{half.x, half.y, half.z};

        const hn::CappedTag<double, 8> d;
        const auto zero = hn::Zero(d), one = hn::Set(d, 1), huge = hn::Set(d, 1 / tiny);
        auto before = zero, after = one, falling = hn::Neg(huge), rising = huge;
        for (std::size_t i = 0; i < 8; i += hn::Lanes(d)) {
            auto distance = hn::Load(d, &lanes[0][i]), rate = hn::Load(d, &lanes[1][i]);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const auto side = hn::Load(d, &lanes[2 + axis][i]);
                distance = hn::MulAdd(side, hn::Set(d, starts[axis]), distance);
                distance = hn::MulAdd(hn::Abs(side), hn::Set(d, halves[axis]), distance);
                rate = hn::NegMulAdd(side, hn::Set(d, spans[axis]), rate);
            }
            rate = hn::IfThenElse(hn::Eq(rate, zero), one, rate);
            const auto along = hn::Min(hn::Max(hn::Div(distance, rate), zero), one);

            auto slope = zero;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const auto span = hn::Set(d, spans[axis]), face = hn::Set(d, halves[axis]);
                const auto point = hn::MulAdd(along, span, hn::Set(d, starts[axis]));
                const auto outside = hn::Sub(point, hn::Min(hn::Max(point, hn::Neg(face)), face));
                slope = hn::MulAdd(outside, span, slope);
            }
            const auto falls = hn::Lt(slope, zero);
            before = hn::IfThenElse(falls, hn::Max(before, along), before);
            falling = hn::IfThenElse(falls, hn::Max(falling, slope), falling);
            after = hn::IfThenElse(falls, after, hn::Min(after, along));
            rising = hn::IfThenElse(falls, rising, hn::Min(rising, slope));
        }
        const double from = hn::GetLane(hn::MaxOfLanes(d, before));
        const double to = hn::GetLane(hn::MinOfLanes(d, after));
        const double low = hn::GetLane(hn::MaxOfLanes(d, falling));
        const double high = hn::GetLane(hn::MinOfLanes(d, rising));
        return from + (to - from) * (low / (low - high));
    }
};

/// How far a core extends in a direction, times the length of that.
template <typename Core>
HWY_INLINE double support(const Core& core, const Vec3& direction) {
    double sum = 0;
    for (const Vec3& arm : core.arms())
        sum += std::abs(dot(arm, direction));
    return sum;
}

/// Calls `work` with the core of a sphere, a capsule or a box.
template <typename Work>
auto with_core(const Solid& solid, Work work) {
    if (solid.kind == Kind::sphere)
        return work(PointCore{});
    if (solid.kind == Kind::capsule)
        return work(SegmentCore{solid.half});
    return work(BoxCore{solid.half, Axes::of(solid.rotation)});
}

/// The contact on the surface that is `radius` from the core.
template <typename Core>
Contact touch(const Core& core, double radius, const Nearest& nearest, double t,
              const Intruder& intruder) {
    const double distance = length(nearest.offset);
    Contact contact{t, nearest.on_core, nearest.offset * (1 / (distance + tiny))};
    if (distance < negligible * (1 + core.size())) [[unlikely]]
        contact = core.way_out(nearest.on_core, intruder);
    return {t, contact.point + contact.normal * radius, contact.normal, nearest.along,
            intruder.velocity};
}

inline Vec3 shifted(const Vec3& point, const Vec3& by) {
    return point + by;
}

inline Segment shifted(const Segment& segment, const Vec3& by) {
    return {segment.start + by, segment.span};
}

inline OrientedBox shifted(const OrientedBox& box, const Vec3& by) {
    return {box.center + by, box.half, box.axes};
}
