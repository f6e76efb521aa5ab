#include "tests/unit/sweep/oracle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace oracle {
namespace {

/// The least value of a function with one dip, by golden section.
template <typename Function>
double least(Function value, double low, double high) {
    const double ratio = 1 / std::numbers::phi;
    double left = high - (high - low) * ratio, right = low + (high - low) * ratio;
    double at_left = value(left), at_right = value(right);
    for (int i = 0; i < 36; ++i) {
        if (at_left < at_right) {
            high = std::exchange(right, left);
            left = high - (high - low) * ratio;
            at_right = std::exchange(at_left, value(left));
        } else {
            low = std::exchange(left, right);
            right = low + (high - low) * ratio;
            at_left = std::exchange(at_right, value(right));
        }
    }
    return std::min(at_left, at_right);
}

double to_segment(Vec3 a, Vec3 b, Vec3 point) {
    const Vec3 axis = b - a, from = point - a;
    const double along = axis == Vec3{} ? 0 : inner(from, axis) / inner(axis, axis);
    return norm(from - axis * std::clamp(along, 0.0, 1.0));
}

double to_polyhedron(const Polyhedron& polyhedron, Vec3 point) {
    double nearest = HUGE_VAL;
    bool inside = polyhedron.has_volume;
    for (const auto& [a, b, c] : polyhedron.faces) {
        const Vec3 normal = outer(b - a, c - a);
        const double area = norm(normal),
                     height = area > 1e-10 ? inner(normal, point - a) / area : 0;
        inside = inside && height <= 0;
        if (std::abs(height) >= nearest)
            continue;
        const auto is_left = [&](Vec3 from, Vec3 to) {
            return inner(outer(to - from, point - from), normal) > 0;
        };
        nearest = area > 1e-10 && is_left(a, b) && is_left(b, c) && is_left(c, a)
                      ? std::abs(height)
                      : std::min({nearest, to_segment(a, b, point), to_segment(b, c, point),
                                  to_segment(c, a, point)});
    }
    return inside ? -nearest : nearest;
}

} // namespace

double inner(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

Vec3 outer(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

double norm(Vec3 v) {
    return std::sqrt(inner(v, v));
}

Quaternion rotation(Vec3 axis, double angle) {
    const Vec3 v = axis * (std::sin(angle / 2) / norm(axis));
    return {v.x, v.y, v.z, std::cos(angle / 2)};
}

Vec3 rotate(Quaternion q, Vec3 v) {
    const Vec3 u{q.x, q.y, q.z};
    return v + 2 * outer(u, outer(u, v) + q.w * v);
}

Quaternion product(Quaternion a, Quaternion b) {
    const Vec3 u{a.x, a.y, a.z}, v{b.x, b.y, b.z}, w = v * a.w + u * b.w + outer(u, v);
    return {w.x, w.y, w.z, a.w * b.w - inner(u, v)};
}

Polyhedron::Polyhedron(std::span<const Vec3> points) {
    for (const Vec3& point : points)
        around.center = around.center + point * (1 / static_cast<double>(points.size()));
    for (std::size_t i = 0; i < points.size(); ++i) {
        around.radius = std::max(around.radius, norm(points[i] - around.center));
        for (std::size_t j = 0; j < i; ++j)
            for (std::size_t k = 0; k < j; ++k) {
                const Vec3 normal = outer(points[j] - points[i], points[k] - points[i]);
                bool any_in_front = false, any_behind = false;
                for (const Vec3& point : points) {
                    const double height = inner(normal, point - points[i]);
                    any_in_front |= height > 1e-9 * norm(normal) + 1e-15;
                    any_behind |= height < -1e-9 * norm(normal) - 1e-15;
                }
                has_volume |= any_in_front || any_behind;
                if (!any_in_front || !any_behind)
                    faces.push_back(
                        {points[i], points[any_in_front ? k : j], points[any_in_front ? j : k]});
            }
    }
    if (faces.empty())
        faces.push_back({points.front(), points.back(), points.back()});
}

Vec3 middle(const Shape& shape) {
    if (const auto* capsule = std::get_if<Capsule>(&shape))
        return (capsule->a + capsule->b) * 0.5;
    const auto* sphere = std::get_if<Sphere>(&shape);
    return sphere ? sphere->center : std::get<Box>(shape).center;
}

Shape displaced(const Shape& shape, Vec3 shift, Quaternion turn) {
    const Vec3 center = middle(shape) + shift;
    if (const auto* sphere = std::get_if<Sphere>(&shape))
        return Sphere{center, sphere->radius};
    if (const auto* box = std::get_if<Box>(&shape))
        return Box{center, box->half_extents, product(turn, box->rotation)};
    const auto& [a, b, radius] = std::get<Capsule>(shape);
    const Vec3 half = rotate(turn, (b - a) * 0.5);
    return Capsule{center - half, center + half, radius};
}

double distance(const Body& body, Vec3 point) {
    if (const auto& [x, y, z, w] = body.rotation; body.polyhedron)
        return to_polyhedron(*body.polyhedron, rotate({x, y, z, -w}, point - body.position));
    const Shape& shape = body.shape;
    if (const auto* sphere = std::get_if<Sphere>(&shape))
        return norm(point - sphere->center) - sphere->radius;
    if (const auto* capsule = std::get_if<Capsule>(&shape))
        return to_segment(capsule->a, capsule->b, point) - capsule->radius;
    const auto& [center, half, q] = std::get<Box>(shape);
    const Vec3 local = rotate({q.x, q.y, q.z, -q.w}, point - center);
    const Vec3 out = Vec3{std::abs(local.x), std::abs(local.y), std::abs(local.z)} - half;
    return norm({std::max(out.x, 0.0), std::max(out.y, 0.0), std::max(out.z, 0.0)}) +
           std::min(std::max({out.x, out.y, out.z}), 0.0);
}

double distance(const Body& body, const Capsule& blade) {
    if (body.polyhedron) {
        const auto& [center, radius] = body.polyhedron->around;
        const double gap =
            to_segment(blade.a, blade.b, body.position + rotate(body.rotation, center)) - radius -
            blade.radius;
        if (gap > 0.3)
            return gap;
    }
    const auto at = [&](double s) { return distance(body, blade.a + (blade.b - blade.a) * s); };
    return (blade.a == blade.b ? at(0) : least(at, 0, 1)) - blade.radius;
}

double Encounter::least_gap() const {
    constexpr int samples = 512;
    const auto time = [](int i) { return std::clamp(1.0 * i / samples, 0.0, 1.0); };
    std::array<double, samples + 1> gaps{};
    for (int i = 0; i <= samples; ++i)
        gaps[i] = gap(time(i));
    // The deepest dip need not be the one with the lowest sample.
    double best = gaps[0];
    for (int i = 0; i <= samples; ++i)
        if ((i == 0 || gaps[i] < gaps[i - 1]) && (i == samples || gaps[i] <= gaps[i + 1]))
            best =
                std::min(best, least([&](double t) { return gap(t); }, time(i - 1), time(i + 1)));
    return best;
}

std::string Encounter::fault(const std::optional<Hit>& hit) const {
    // The samples are so dense that between two, the gap cannot fall below minus the tolerance.
    const double end = hit ? hit->t : 1;
    for (double time = 0; time < end;) {
        const double here = gap(time);
        if (here < -tolerance / 2)
            return fmt::format("missed: {} deep at {}, before {}", -here, time, end);
        time += (here + tolerance) / top_speed;
    }
    if (!hit)
        return {};

    const Body shape = target(hit->t);
    const Capsule held = blade(hit->t);
    if (gap(hit->t) > tolerance)
        return fmt::format("false: {} apart at {}", gap(hit->t), hit->t);
    if (!(std::abs(distance(shape, hit->point)) < tolerance))
        return fmt::format("the point is {} from the target", distance(shape, hit->point));
    // Only a true normal leads straight away from a convex shape.
    if (!(std::abs(distance(shape, hit->point + hit->normal) - 1) < tolerance))
        return "the normal does not point out of the target";
    if (hit->t > 0 && distance(Shape(held), hit->point) > tolerance)
        return fmt::format("the point is {} from the blade", distance(Shape(held), hit->point));
    return {};
}

Vec3 Dice::direction() {
    const double z = between(-1, 1), angle = between(0, 2 * pi), across = std::sqrt(1 - z * z);
    return {across * std::cos(angle), across * std::sin(angle), z};
}

Vec3 Dice::direction_across(Vec3 axis) {
    const Vec3 across = outer(axis, direction());
    return across * (1 / norm(across));
}

Quaternion Dice::turn() {
    const Vec3 axis = direction();
    return rotation(axis, between(0, 2 * pi));
}

std::vector<Vec3> Dice::ellipsoid(std::size_t count) {
    const Vec3 half{between(0.1, 0.5), between(0.1, 0.5), between(0.1, 0.5)};
    std::vector<Vec3> points(count);
    for (Vec3& point : points) {
        const Vec3 way = direction();
        point = {way.x * half.x, way.y * half.y, way.z * half.z};
    }
    return points;
}

Shape Dice::shape(std::size_t kind, Vec3 center) {
    if (kind % 3 == 0)
        return Sphere{center, between(0.1, 0.5)};
    if (kind % 3 == 1) {
        const double radius = between(0.1, 0.25), half_length = between(radius, 0.5) - radius;
        const Vec3 half = direction() * half_length;
        return Capsule{center - half, center + half, radius};
    }
    const Vec3 half{between(0.1, 0.5), between(0.1, 0.5), between(0.1, 0.5)}, axis = direction();
    return Box{center, half, rotation(axis, between(0, 2 * pi))};
}

} // namespace oracle
