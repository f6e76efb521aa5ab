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

} // namespace gestured
