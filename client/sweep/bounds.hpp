#pragma once

#include "client/sweep/vector.hpp"

namespace gestured::sweep {

/// Several times the rounding error of the few float operations in a test of bounds, as a fraction
/// of the numbers that went in.
inline constexpr float float_margin = 1e-6F;

using Floats = std::array<float, 3>;

inline Floats to_floats(const Vec3& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

inline Vec3 to_doubles(const Floats& v) {
    return {v[0], v[1], v[2]};
}

/// The margin for something of this size, which also exceeds the tolerance of a contact.
inline double margin_for(double size) {
    return float_margin * (10 + size);
}

/// A box along the world's axes, in floats, with room for their rounding.
struct Bounds {
    Floats center;
    Floats half;

    static Bounds around(const Vec3& middle, const Vec3& extents) {
        const double margin = margin_for(extents.x + extents.y + extents.z);
        return {to_floats(middle), to_floats(extents + abs(middle) * float_margin + splat(margin))};
    }

    static Bounds between(const Vec3& low, const Vec3& high) {
        return around((low + high) * 0.5, (high - low) * 0.5);
    }

    Vec3 low() const { return {center[0] - half[0], center[1] - half[1], center[2] - half[2]}; }
    Vec3 high() const { return {center[0] + half[0], center[1] + half[1], center[2] + half[2]}; }

    /// In proportion to the chance that a query meets it.
    float area() const { return half[0] * half[1] + half[1] * half[2] + half[2] * half[0]; }

    /// With room to spare for rounding at this box's own scale.
    bool holds(const Bounds& inner) const {
        const auto excess = [&](std::size_t axis) {
            const float spare = float_margin / 2 * (std::abs(center[axis]) + half[axis]);
            return std::abs(inner.center[axis] - center[axis]) + inner.half[axis] + spare -
                   half[axis];
        };
        return std::max(std::max(excess(0), excess(1)), excess(2)) <= 0;
    }

    bool overlaps(const Bounds& other) const {
        const auto near = [&](std::size_t axis) {
            return std::abs(other.center[axis] - center[axis]) <= half[axis] + other.half[axis];
        };
        return near(0) && near(1) && near(2);
    }
};

} // namespace gestured::sweep
