#pragma once

#include <chrono>
#include <cmath>

namespace gestured {

using Duration = std::chrono::microseconds;

/// Time since the origin of the source's clock: CLOCK_MONOTONIC when live, the file's own in a
/// recording.
using Time = std::chrono::microseconds;

/// A pair of coordinates. `Space` keeps pairs in different units from being mixed.
template <typename Space>
struct Vector2 {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(Vector2, Vector2) = default;
    friend constexpr Vector2 operator+(Vector2 a, Vector2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vector2 operator-(Vector2 a, Vector2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vector2 operator*(Vector2 a, double k) { return {a.x * k, a.y * k}; }
    friend constexpr Vector2 operator/(Vector2 a, double k) { return {a.x / k, a.y / k}; }
    constexpr Vector2& operator+=(Vector2 other) { return *this = *this + other; }
    constexpr Vector2& operator-=(Vector2 other) { return *this = *this - other; }

    friend constexpr double dot(Vector2 a, Vector2 b) { return a.x * b.x + a.y * b.y; }
    /// Positive when `b` is clockwise of `a` on a screen whose y axis points down.
    friend constexpr double cross(Vector2 a, Vector2 b) { return a.x * b.y - a.y * b.x; }
    friend double length(Vector2 a) { return std::sqrt(dot(a, a)); }
};

template <typename Vector>
struct Rectangle {
    Vector origin{}; ///< The corner with the least x and y
    Vector size{};

    constexpr bool contains(Vector point) const {
        const Vector end = origin + size;
        return point.x >= origin.x && point.x < end.x && point.y >= origin.y && point.y < end.y;
    }
    friend constexpr bool operator==(const Rectangle&, const Rectangle&) = default;
};

/// 0 to 1 across the screen as the viewer sees it, from the top left.
using ScreenPoint = Vector2<struct ScreenSpace>;

/// A position, travel or size on the glass: x to the viewer's right, y down.
using Millimetres = Vector2<struct MillimetreSpace>;

using MillimetresPerSecond = Vector2<struct VelocitySpace>;

/// Clockwise quarter turns in libinput's sense: 90 degrees is the matrix `0 -1 1 1 0 0`.
enum class Rotation { none = 0, quarter = 90, half = 180, three_quarters = 270 };

} // namespace gestured
