#pragma once

#include <gestured/event.hpp>

namespace gestured {

/// Whether a gesture may be heard with `positions: false`: those that cannot spell out typing.
constexpr bool is_shortcut(Type type, std::uint32_t fingers, Edge edge) {
    switch (type) {
    case Type::tap: return fingers >= 3;
    case Type::swipe: return fingers >= 2 || edge != Edge::none;
    case Type::hold:
    case Type::pinch: return fingers >= 2;
    case Type::idle:
    case Type::active: return true;
    case Type::touch: break;
    }
    return false;
}

/// Makes a pinch's scale and angle too coarse to tell where the fingers were.
inline void coarsen(Event& event) {
    constexpr double scale_steps_per_octave = 4;
    constexpr double angle_step_deg = 15;
    event.scale = std::exp2(std::round(std::log2(event.scale) * scale_steps_per_octave) /
                            scale_steps_per_octave);
    // Adding zero turns -0, which would tell which way a small twist went, into 0.
    event.angle_deg = std::round(event.angle_deg / angle_step_deg) * angle_step_deg + 0.0;
}

} // namespace gestured
