#pragma once

#include "client/sweep/checks.hpp"

namespace gestured::sweep {

enum class Kind : std::uint8_t { sphere, capsule, box, hull, mesh };

/// A checked shape: everything within `radius` of a core, which is a point, a segment, a box
/// or a TargetGeometry.
struct Solid {
    Vec3 center{}; ///< What it turns about
    Vec3 half{};   ///< From the centre to a capsule's end, or the half-extents of a box or a
                   ///< TargetGeometry
    double radius = 0;
    Quaternion rotation{}; ///< Of length 1
    Kind kind = Kind::sphere;

    bool has_geometry() const { return kind >= Kind::hull; }

    /// How far the core reaches from its middle along each of the world's axes.
    Vec3 core_extents() const {
        return kind >= Kind::box ? Axes::of(rotation).extents(half) : abs(half);
    }
};

inline Solid solid_of(const Sphere& sphere) {
    check_point("the sphere's center", sphere.center);
    check_size("the sphere's radius", sphere.radius);
    return {.center = sphere.center, .radius = sphere.radius, .kind = Kind::sphere};
}

inline Solid solid_of(const Capsule& capsule) {
    check_point("the capsule's a", capsule.a);
    check_point("the capsule's b", capsule.b);
    check_size("the capsule's radius", capsule.radius);
    return {.center = (capsule.a + capsule.b) * 0.5,
            .half = (capsule.b - capsule.a) * 0.5,
            .radius = capsule.radius,
            .kind = Kind::capsule};
}

inline Quaternion checked_rotation(const Quaternion& q) {
    const double squared = dot(q, q);
    const bool has_length = squared > 1e-200 && squared < 1e200;
    if (!has_length)
        refuse("the rotation is ({}, {}, {}, {}), but must have a finite length that is not 0; "
               "(0, 0, 0, 1) is no rotation",
               q.x, q.y, q.z, q.w);
    // Nearly every rotation is off by rounding alone, which one step of Newton's method mends.
    const double scale = std::abs(squared - 1) < 1e-6 ? (3 - squared) / 2 : 1 / std::sqrt(squared);
    return {q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

inline Solid solid_of(const Box& box) {
    check_point("the box's center", box.center);
    for (const double half : {box.half_extents.x, box.half_extents.y, box.half_extents.z})
        check_size("one of the box's half_extents", half);
    return {.center = box.center,
            .half = box.half_extents,
            .rotation = checked_rotation(box.rotation),
            .kind = Kind::box};
}

/// What hulls and meshes have in common. Each stores its points relative to `middle`.
struct TargetGeometry {
    Kind kind;
    Vec3 middle, half; ///< Its bounds, in its own frame
};

inline Solid solid_of(const TargetGeometry& geometry, const Vec3& position,
                      const Quaternion& rotation) {
    check_point("the instance's position", position);
    return {.center = position,
            .half = geometry.half,
            .rotation = checked_rotation(rotation),
            .kind = geometry.kind};
}

} // namespace gestured::sweep
