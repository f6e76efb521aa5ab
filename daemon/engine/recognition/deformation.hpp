#pragma once

#include "daemon/engine/recognition/finger.hpp"

namespace gestured {

/// What a hand has done since some earlier pose: the shift, spread and twist that fit it best.
struct Deformation {
    Millimetres shift;
    /// How far a typical finger has moved away from the centre, and clockwise around it.
    double spread_mm = 0;
    double twist_mm = 0;
    /// How far a typical finger was from the centre before, and is now.
    double radius_mm = 0;
    double new_radius_mm = 0;

    double size_mm() const { return length(Millimetres{spread_mm, twist_mm}); }
    double scale() const { return new_radius_mm / radius_mm; }
    /// From -180 to 180.
    double angle_deg() const;
};

Deformation deformation_since(Fingers fingers, Millimetres Finger::* pose);

} // namespace gestured
