#include "client/sweep/outline.hpp"

#include "client/sweep/hull.hpp"
#include "client/sweep/mesh.hpp"

#include <limits>
#include <utility>

namespace gestured::sweep {
namespace {

constexpr int lines_a_quarter = 8;
constexpr double angle_a_line = pi / 2 / lines_a_quarter;

/// Two directions across `axis`, of which the second lies in a 2D game's plane.
std::array<Vec3, 2> sides_of(const Vec3& axis) {
    const Vec3 up = perpendicular(axis, world_axes[2]);
    return {up, cross(axis, up)};
}

} // namespace

void Outline::line(const Vec3& from, const Vec3& to) const {
    if (from != to)
        draw_line({from, to, kind});
}

void Outline::arc(const Vec3& center, const Vec3& u, const Vec3& v, int quarters) const {
    Vec3 from = center + u;
    for (int i = 1; i <= quarters * lines_a_quarter; ++i) {
        const Vec3 to = center + u * std::cos(i * angle_a_line) + v * std::sin(i * angle_a_line);
        line(std::exchange(from, to), to);
    }
}

void Outline::capsule(const Capsule& shape) const {
    const auto& [a, b, radius] = shape;
    if (radius == 0) {
        line(a, b);
        return;
    }
    const Vec3 axis = length(b - a) > negligible ? unit(b - a) : world_axes[0];
    const auto sides = sides_of(axis);
    for (const Vec3& side : sides) {
        arc(a, side * radius, axis * -radius, 2);
        arc(b, side * radius, axis * radius, 2);
        line(a + side * radius, b + side * radius);
        line(a - side * radius, b - side * radius);
    }
    arc(a, sides[0] * radius, sides[1] * radius, 4);
    if (a != b)
        arc(b, sides[0] * radius, sides[1] * radius, 4);
}

void Outline::box(const OrientedBox& shape) const {
    for (const Segment& edge : shape.edges())
        line(edge.start, edge.at(1));
}

void Outline::target(const Targets& targets, Slot slot) const {
    const Solid& solid = targets[slot].solid;
    const Axes axes = Axes::of(solid.rotation);
    const auto edge = [&](const Vec3& from, const Vec3& to) {
        const Vec3& middle = targets.geometry_of(slot).middle;
        line(solid.center + axes.to_world(middle + from),
             solid.center + axes.to_world(middle + to));
    };
    if (solid.kind == Kind::box) {
        box({solid.center, solid.half, axes});
    } else if (solid.kind == Kind::hull) {
        const auto& hull = static_cast<const HullGeometry&>(targets.geometry_of(slot));
        for (const auto& [from, to] : hull.edges)
            edge(hull.vertex(from), hull.vertex(to));
    } else if (solid.kind == Kind::mesh) {
        const auto& mesh = static_cast<const MeshGeometry&>(targets.geometry_of(slot));
        for (std::size_t i = 0; i < mesh.triangle_count; ++i) {
            const auto corners = mesh.corners(mesh.leaves[i / Node::width], i % Node::width);
            for (std::size_t corner = 0; corner < 3; ++corner)
                edge(corners[corner], corners[(corner + 1) % 3]);
        }
    } else {
        capsule({solid.center - solid.half, solid.center + solid.half, solid.radius});
    }
    line(solid.center - targets.travel_of(targets[slot]), solid.center);
}

void Outline::fan(const Motion& motion, double until) const {
    const int pieces = 1 + static_cast<int>(std::abs(motion.angle() * until) / (angle_a_line / 2));
    Ends from = motion.at(0);
    for (int i = 1; i <= pieces; ++i) {
        const Ends to = motion.at(until * i / pieces);
        line(from.hilt.position, to.hilt.position);
        if (from.tip.position != from.hilt.position || to.tip.position != to.hilt.position)
            line(from.tip.position, to.tip.position);
        line(to.hilt.position, to.tip.position);
        from = to;
    }
}

void draw(const Cast& cast, const DrawLine& draw_line) {
    check_cast(cast);
    const Outline outline{draw_line, Line::Kind::sweep};
    const auto& [a, b, radius] = cast.shape;
    if (a == b) {
        outline.capsule({a, a + cast.travel, radius});
        return;
    }
    outline.capsule(cast.shape);
    outline.capsule({a + cast.travel, b + cast.travel, radius});
    for (const Vec3& end : {a, b})
        outline.capsule({end, end + cast.travel, radius});
}

void draw(const Hit& hit, double size, const DrawLine& draw_line) {
    constexpr double any_finite = std::numeric_limits<double>::max();
    check_point("the hit's point", hit.point, any_finite);
    check_point("the hit's normal", hit.normal);
    check_number("the size", size, 0, any_finite);
    const Outline outline{draw_line, Line::Kind::impact};
    outline.line(hit.point, hit.point + hit.normal * size);
    for (const Vec3& side : sides_of(hit.normal))
        outline.line(hit.point - side * (size / 4), hit.point + side * (size / 4));
}

} // namespace gestured::sweep
