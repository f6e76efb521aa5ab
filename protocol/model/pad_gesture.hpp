#pragma once

#include <gestured/event.hpp>

namespace gestured {

/// One step of a gesture that libinput recognised on a touchpad: a hold, swipe or pinch.
struct PadGesture {
    Time time{};
    Type type = Type::swipe;
    Phase phase = Phase::begin;
    std::uint32_t fingers = 0;
    Millimetres travel; ///< Like the next two, since the gesture began
    double scale = 1;
    double angle_deg = 0;
};

} // namespace gestured
