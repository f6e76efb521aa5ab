#pragma once

#include <gestured/options.hpp>

#include <span>
#include <string_view>

namespace gestured {

/// Every number that recognition depends on, under the name that users set it by.
struct Settings {
    /// Fingers of one gesture land up to 111 ms apart.
    Duration gather_ms = std::chrono::milliseconds(150);
    /// A real tap can be one frame long, but not this short.
    Duration ghost_ms = std::chrono::milliseconds(5);
    /// A later contact must last this long to disturb a gesture.
    Duration stray_ms = std::chrono::milliseconds(60);
    /// After a lift, the fingers that stay get this long to follow it.
    Duration settle_ms = std::chrono::milliseconds(150);

    /// Taps travel about 1 mm, and resting fingers drift under 1.8 mm.
    double slop_mm = 2.5;
    /// Taps last up to 168 ms.
    Duration hold_ms = std::chrono::milliseconds(400);
    /// Held fingers roll.
    double hold_slop_mm = 4;
    /// From one tap's lift to the next one's landing, and between their centres.
    Duration multi_tap_ms = std::chrono::milliseconds(300);
    double multi_tap_mm = 10;
    /// Contacts further apart than this are not one hand's tap.
    double hand_mm = 120;

    /// An edge swipe lands this near the edge and moves inward this soon.
    double edge_mm = 8;
    Duration edge_ms = std::chrono::milliseconds(200);
    /// A swipe has a direction while its net travel is this share of the farthest it got.
    double direction_ratio = 0.5;
    /// Velocity is a fit over this long.
    Duration velocity_ms = std::chrono::milliseconds(100);
    /// A slower fit is jitter, and counts as standing still.
    double still_mm_s = 5;

    /// Opposed movement of each finger that makes a pinch: 1.5 mm, less a coarse panel's rounding.
    double pinch_mm = 1.4;
    /// With one finger still, the movement of the other.
    double anchored_pinch_mm = 5;
    /// One finger of a swipe may start, and stop, this much later than another.
    Duration lag_ms = std::chrono::milliseconds(20);
    /// Fingers travel together when the slowest covers this share of their centre's travel.
    double together_ratio = 0.4;
    /// Past this change of size or angle, a gesture is a pinch for good.
    double pinch_ratio = 0.25;
    double twist_deg = 15;

    friend bool operator==(const Settings&, const Settings&) = default;
};

/// A setting as users see it.
struct SettingInfo {
    std::string_view name;
    double minimum;
    double maximum;
    double Settings::* number;     ///< One of the two is set
    Duration Settings::* duration; ///< Given in milliseconds

    double get(const Settings& settings) const;
    void set(Settings& settings, double value) const;
};

std::span<const SettingInfo> all_settings();

/// Every setting, by its name.
Thresholds thresholds_of(const Settings& settings);

} // namespace gestured
