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

    /// Around the way of something whose `extents` have their own margin.
    static Bounds along(const Vec3& from, const Vec3& to, const Floats& extents) {
        const Vec3 half_way = (to - from) * 0.5;
        const Floats middle = to_floats(from + half_way), way = to_floats(abs(half_way));
        const float length = way[0] + way[1] + way[2];
        const auto reach = [&](std::size_t axis) {
            return extents[axis] + way[axis] + float_margin * (std::abs(middle[axis]) + length);
        };
        return {middle, {reach(0), reach(1), reach(2)}};
    }

    static Bounds between(const Vec3& low, const Vec3& high) {
        return around((low + high) * 0.5, (high - low) * 0.5);
    }

    Vec3 low() const { return {center[0] - half[0], center[1] - half[1], center[2] - half[2]}; }
    Vec3 high() const { return {center[0] + half[0], center[1] + half[1], center[2] + half[2]}; }

    /// In proportion to the chance that a query meets it.
    float area() const { return half[0] * half[1] + half[1] * half[2] + half[2] * half[0]; }

    /// Less some room for rounding at this box's own scale.
    Bounds interior() const {
        const auto less = [&](std::size_t axis) {
            return half[axis] - float_margin / 2 * (std::abs(center[axis]) + half[axis]);
        };
        return {center, {less(0), less(1), less(2)}};
    }

    bool holds(const Bounds& inner) const {
        const auto within = [&](std::size_t axis) {
            return std::abs(inner.center[axis] - center[axis]) + inner.half[axis] <= half[axis];
        };
        return within(0) && within(1) && within(2);
    }

    bool overlaps(const Bounds& other) const {
        const auto near = [&](std::size_t axis) {
            return std::abs(other.center[axis] - center[axis]) <= half[axis] + other.half[axis];
        };
        return near(0) && near(1) && near(2);
    }
};

} // namespace gestured::sweep
