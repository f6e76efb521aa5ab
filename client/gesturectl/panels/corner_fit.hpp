#pragma once

#include "client/gesturectl/panels/corner_survey.hpp"

namespace gestured::ctl {

/// What puts four touches in the picture's corners.
struct CornerFit {
    Calibration calibration;
    Rotation rotation = Rotation::none;
    bool ranges_exchanged = false; ///< Each axis was declared with the other's range

    Calibration whole() const { return turned(calibration, rotation); }
};

/// Fingers are less exact than a driver, so the first of these that fits is kept: udev's matrix,
/// the declared ranges, and those ranges exchanged. Only then are scale and offset taken from the
/// touches. Throws InvalidInput if they do not go round a rectangle.
CornerFit fit_corners(const CornerTouches& touches, const Surface& surface,
                      const Calibration& from_udev);

/// The size of a panel's declared ranges, along its own axes, that gives `picture` after
/// `calibration`.
Millimetres panel_size_for(Millimetres picture, const Calibration& calibration);

} // namespace gestured::ctl
