#pragma once

#include <gestured/sweep.hpp>

#include <algorithm>
#include <cmath>

namespace gestured::sweep {

/// Added to a divisor that may be zero, where the quotient is then clamped or multiplied by zero.
inline constexpr double tiny = 1e-100;

/// A vector shorter than this has no direction.
inline constexpr double negligible = 1e-9;

inline constexpr std::array<Vec3, 3> world_axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

inline double square(double value) {
    return value * value;
}

inline double clamp(double value, double low, double high) {
    return std::min(std::max(value, low), high);
}

inline double dot(const Vec3& a, const Vec3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline double square(const Vec3& v) {
    return dot(v, v);
}

inline double length(const Vec3& v) {
    return std::sqrt(square(v));
}

/// Zero stays zero.
inline Vec3 unit(const Vec3& v) {
    return v * (1 / (length(v) + tiny));
}

inline Vec3 abs(const Vec3& v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

inline Vec3 min(const Vec3& a, const Vec3& b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

inline Vec3 max(const Vec3& a, const Vec3& b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

inline Vec3 splat(double value) {
    return {value, value, value};
}

/// At least the length, without a square root.
inline double manhattan(const Vec3& v) {
    return std::abs(v.x) + std::abs(v.y) + std::abs(v.z);
}

inline Vec3 lerp(const Vec3& a, const Vec3& b, double t) {
    return a + (b - a) * t;
}

/// The part of `v` at right angles to `axis`, which has length 1 or 0.
inline Vec3 across(const Vec3& v, const Vec3& axis) {
    return v - axis * dot(v, axis);
}

/// A direction at right angles to `axis`, as near to `wish` as can be.
inline Vec3 perpendicular(const Vec3& axis, const Vec3& wish) {
    const Vec3 nearest = across(unit(wish), axis);
    if (square(nearest) > 1e-8)
        return unit(nearest);
    return unit(across(world_axes[std::abs(axis.x) < 0.7 ? 0 : 1], axis));
}

/// `v` turned about `axis` by the angle with this cosine and sine.
inline Vec3 turned(const Vec3& v, const Vec3& axis, double cosine, double sine) {
    return v + across(v, axis) * (cosine - 1) + cross(axis, v) * sine;
}

inline double dot(const Quaternion& a, const Quaternion& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/// Three directions of length 1, at right angles.
struct Axes {
    Vec3 x, y, z;

    /// `q` has length 1.
    static Axes of(const Quaternion& q) {
        const double x2 = 2 * q.x, y2 = 2 * q.y, z2 = 2 * q.z;
        return {{1 - y2 * q.y - z2 * q.z, x2 * q.y + z2 * q.w, x2 * q.z - y2 * q.w},
                {x2 * q.y - z2 * q.w, 1 - x2 * q.x - z2 * q.z, y2 * q.z + x2 * q.w},
                {x2 * q.z + y2 * q.w, y2 * q.z - x2 * q.w, 1 - x2 * q.x - y2 * q.y}};
    }

    Vec3 to_local(const Vec3& v) const { return {dot(v, x), dot(v, y), dot(v, z)}; }
    Vec3 to_world(const Vec3& v) const { return x * v.x + y * v.y + z * v.z; }

    /// How far a box with these axes reaches along each of the world's.
    Vec3 extents(const Vec3& half) const {
        return abs(x) * half.x + abs(y) * half.y + abs(z) * half.z;
    }
};

struct Segment {
    Vec3 start;
    Vec3 span; ///< From the start to the end

    static Segment between(const Vec3& start, const Vec3& end) { return {start, end - start}; }

    Vec3 at(double along) const { return start + span * along; }
    Vec3 end() const { return start + span; }
};

/// The least box along the axes that holds some points.
struct Corners {
    Vec3 low, high;

    explicit Corners(const Vec3& first) : low(first), high(first) {}

    template <std::size_t count>
    explicit Corners(std::span<const Vec3, count> points) : Corners(points[0]) {
#pragma GCC unroll 8
        for (const Vec3& point : points)
            add(point);
    }

    void add(const Vec3& point) {
        low = min(low, point);
        high = max(high, point);
    }
    Vec3 middle() const { return (low + high) * 0.5; }
    Vec3 half() const { return (high - low) * 0.5; }
};

struct OrientedBox {
    Vec3 center;
    Vec3 half;
    Axes axes;

    std::array<Segment, 12> edges() const {
        const std::array sides{axes.x * half.x, axes.y * half.y, axes.z * half.z};
        std::array<Segment, 12> all{};
        for (std::size_t i = 0; i < all.size(); ++i) {
            const Vec3& along = sides[i % 3];
            const Vec3 corner = sides[(i + 1) % 3] * (i % 2 ? 1 : -1) + //
                                sides[(i + 2) % 3] * (i < 6 ? 1 : -1);
            all[i] = {center + corner - along, along * 2};
        }
        return all;
    }
};

} // namespace gestured::sweep
