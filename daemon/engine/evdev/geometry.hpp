#pragma once

#include "daemon/engine/evdev/description.hpp"

#include <algorithm>

namespace gestured {

/// A position in a device's own units.
struct RawPoint {
    std::int32_t x = 0;
    std::int32_t y = 0;

    friend bool operator==(RawPoint, RawPoint) = default;
};

struct PanelSize {
    Millimetres size; ///< Along the panel's own axes
    SizeSource source = SizeSource::assumed;
};

/// The best size on offer. `display` is that of a display that seems to belong to the panel.
PanelSize choose_size(const Surface& surface, std::optional<Millimetres> configured,
                      std::optional<Millimetres> display);

/// `calibration`, and then `rotation`.
Calibration turned(Calibration calibration, Rotation rotation);

/// The configuration's, or else udev's, and then the configured rotation.
Calibration calibration_for(const Description& description, const DeviceConfig& config);

/// Maps a panel's units to millimetres on the screen as the viewer sees it.
class Geometry {
public:
    Geometry(const Surface& surface, PanelSize panel, const Calibration& calibration);

    Millimetres size() const { return size_; }

    /// It may be outside the screen.
    Millimetres map(RawPoint point) const { return origin_ + per_x_ * point.x + per_y_ * point.y; }
    Millimetres clamp(Millimetres position) const {
        return {within(position.x, size_.x), within(position.y, size_.y)};
    }
    Millimetres place(RawPoint point) const { return clamp(map(point)); }

    /// The finer of the two axes' steps.
    double unit_mm() const { return std::min(length(per_x_), length(per_y_)); }

    friend bool operator==(const Geometry&, const Geometry&) = default;

private:
    /// Two instructions, where std::clamp branches.
    static double within(double value, double limit) {
        const double above = value > 0 ? value : 0;
        return above < limit ? above : limit;
    }

    Millimetres size_;
    Millimetres origin_;
    Millimetres per_x_;
    Millimetres per_y_;
};

} // namespace gestured
