#pragma once

#include <gestured/event.hpp>

namespace gestured::ctl::test {

using namespace std::chrono_literals;

inline Event tap_event(Time time, std::uint32_t count = 1, std::uint32_t fingers = 1) {
    return {.type = Type::tap, .device = 1, .fingers = fingers, .count = count, .time = time};
}

inline Event touch_event(Phase phase, Time time, std::uint64_t id = 1, ScreenPoint at = {}) {
    return {.type = Type::touch,
            .phase = phase,
            .has_position = true,
            .id = id,
            .device = 1,
            .fingers = 1,
            .time = time,
            .position = at};
}

/// Its finger landed at time 0.
inline Event hold_event(Phase phase, Time time) {
    return {
        .type = Type::hold, .phase = phase, .id = 1, .fingers = 1, .time = time, .duration = time};
}

inline Event swipe_event(Phase phase, Direction direction, Millimetres travel) {
    return {.type = Type::swipe,
            .phase = phase,
            .direction = direction,
            .has_motion = true,
            .id = 1,
            .fingers = 1,
            .travel = travel};
}

inline Event pinch_event(double scale, double angle_deg) {
    return {.type = Type::pinch, .fingers = 2, .scale = scale, .angle_deg = angle_deg};
}

} // namespace gestured::ctl::test
