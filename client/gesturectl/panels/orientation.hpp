#pragma once

#include "daemon/engine/evdev/geometry.hpp"

namespace gestured::ctl {

/// The screen's corners, clockwise from the top left.
inline constexpr std::array<std::string_view, 4> corner_names{"top left", "top right",
                                                              "bottom right", "bottom left"};

/// Where each was touched, from 0 to 1 along the panel's own axes.
using CornerTouches = std::array<Vector2<struct PanelSpace>, 4>;

/// The rotation, and the calibration if the panel is mirrored, that put the touches in their
/// corners. udev's matrix is kept, since it may hold a finer correction. Throws InvalidInput if
/// nothing does.
DeviceEntry orient(const CornerTouches& touches, const Calibration& from_udev);

/// The size along a panel's own axes that gives `screen` after `calibration`.
Millimetres panel_size_for(Millimetres screen, const Calibration& calibration);

} // namespace gestured::ctl
