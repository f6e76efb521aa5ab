#pragma once

#include <gestured/event.hpp>

namespace gestured {

inline Direction dominant_direction(Millimetres v) {
    if (v == Millimetres{})
        return Direction::none;
    if (std::abs(v.x) >= std::abs(v.y))
        return v.x > 0 ? Direction::right : Direction::left;
    return v.y > 0 ? Direction::down : Direction::up;
}

/// The cosine of the widest angle to an edge's normal that still leads inward.
inline constexpr double least_inward_cosine = 0.5;

/// The unit vector that leads away from an edge; zero for none.
constexpr Millimetres inward_from(Edge edge) {
    constexpr std::array<Millimetres, 5> ways{{{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    return ways[static_cast<std::size_t>(edge)];
}

constexpr double distance_from(Edge edge, Millimetres point, Millimetres screen) {
    return dot(edge == Edge::left || edge == Edge::top ? point : point - screen, inward_from(edge));
}

} // namespace gestured
