#include "client/sweep/outline.hpp"

#include "client/sweep/checks.hpp"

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

void Outline::fan(const Motion& motion, double radius) const {
    const int pieces = 1 + static_cast<int>(std::abs(motion.angle()) / (angle_a_line / 2));
    Ends from = motion.at(0);
    capsule({from.hilt.position, from.tip.position, radius});
    for (int i = 1; i <= pieces; ++i) {
        const Ends to = motion.at(static_cast<double>(i) / pieces);
        line(from.hilt.position, to.hilt.position);
        line(from.tip.position, to.tip.position);
        capsule({to.hilt.position, to.tip.position, i == pieces ? radius : 0});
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
