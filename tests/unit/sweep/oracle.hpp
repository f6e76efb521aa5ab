#pragma once

// A slow hit test that shares no code with the library: it samples the signed distance from a shape
// to points of the blade, along the true motion of both.

#include <gestured/sweep.hpp>

#include <cmath>
#include <numbers>
#include <random>

namespace oracle {

using namespace gestured::sweep;

inline constexpr double pi = std::numbers::pi;
/// 0.02 mm, at the origin and 1 km from it.
inline constexpr double tolerance = 2e-5;

double inner(Vec3 a, Vec3 b);
Vec3 outer(Vec3 a, Vec3 b);
double norm(Vec3 v);
Quaternion rotation(Vec3 axis, double angle);
Vec3 rotate(Quaternion q, Vec3 v);
/// The rotation `b`, and then `a`.
Quaternion product(Quaternion a, Quaternion b);

Vec3 middle(const Shape& shape);
/// Turned about its middle, then shifted.
Shape displaced(const Shape& shape, Vec3 shift, Quaternion turn = {});

/// The convex hull of a few points, as every three that have none of the others in front.
struct Polyhedron {
    explicit Polyhedron(std::span<const Vec3> points);

    std::vector<std::array<Vec3, 3>> faces;
    bool has_volume = false;
    Sphere around;
};

/// A sphere, a capsule or a box, or else a polyhedron that is turned and then moved.
struct Body {
    Body(Shape given) : shape(std::move(given)) {}
    Body(const Polyhedron& given, Vec3 at = {}, Quaternion turn = {})
        : polyhedron(&given), position(at), rotation(turn) {}

    Shape shape;
    const Polyhedron* polyhedron = nullptr;
    Vec3 position{};
    Quaternion rotation{};
};

/// Negative inside.
double distance(const Body& body, Vec3 point);
/// It may be too little where a polyhedron is over 0.3 away.
double distance(const Body& body, const Capsule& blade);

/// The true motion of a blade and a target, for times from 0 to 1.
struct Encounter {
    std::function<Capsule(double)> blade;
    std::function<Body(double)> target;
    double top_speed; ///< Of any point of one, relative to the other

    double gap(double time) const { return distance(target(time), blade(time)); }
    double least_gap() const;

    /// Empty if `hit`, with its time from 0 to 1, is the first contact within the tolerance, or if
    /// it is missing and there is none. Otherwise what is wrong.
    std::string fault(const std::optional<Hit>& hit) const;
};

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * std::ldexp(static_cast<double>(engine_()), -32);
    }
    std::size_t below(std::size_t count) { return engine_() % count; }
    Vec3 within(double half) {
        return {between(-half, half), between(-half, half), between(-half, half)};
    }
    Vec3 direction();
    Vec3 direction_across(Vec3 axis);
    /// A sphere, capsule or box, by `kind` modulo 3, that is 0.2 to 1 across.
    Shape shape(std::size_t kind, Vec3 center);
    /// Points on an ellipsoid about the origin that is 0.2 to 1 across.
    std::vector<Vec3> ellipsoid(std::size_t count);
    Quaternion turn();

private:
    std::mt19937 engine_;
};

} // namespace oracle
