#pragma once

#include <gestured/options.hpp>

#include <span>
#include <string_view>

namespace gestured {

/// Every number that recognition depends on, under the name that users set it by.
struct Settings {
    // The panel. These two are the device's alone, since Repair runs once for all subscribers.

    /// Panels lose a finger for a frame or two; a real double tap takes 60 ms or more.
    Duration dropout_ms = std::chrono::milliseconds(45);
    /// The pad of a thumb is up to 25 mm long.
    double palm_mm = 30;

    // Who belongs together.

    /// Fingers of one gesture land up to 111 ms apart.
    Duration gather_ms = std::chrono::milliseconds(150);
    /// A real tap can be one frame long, but not this short.
    Duration ghost_ms = std::chrono::milliseconds(5);
    /// Beside fingers that stay, a briefer contact is noise.
    Duration stray_ms = std::chrono::milliseconds(60);
    /// A later contact must stay this long to disturb a gesture. A brush takes about 100 ms.
    Duration join_ms = std::chrono::milliseconds(180);
    /// A contact that has been still this long is no part of later fingers' gestures.
    Duration resting_ms = std::chrono::milliseconds(500);
    /// Contacts further apart are different people.
    double reach_mm = 800;
    /// After a lift, the fingers that stay get this long to follow it.
    Duration settle_ms = std::chrono::milliseconds(150);

    // Taps and holds.

    /// Most taps travel under 1 mm, and resting fingers drift under 1.8 mm.
    double slop_mm = 2.5;
    /// A pad that flattens carries its centre this far.
    double tap_mm = 5;
    /// A touch that ends beyond the slop was a drag if it took this long, or left this fast.
    Duration tap_ms = std::chrono::milliseconds(240);
    double fling_mm_s = 100;
    /// The fingers of one tap are all down for this share of its time; keys that are rolled are
    /// not.
    double overlap_ratio = 0.4;
    /// Fingers that lift this close together need only the second share.
    Duration lift_ms = std::chrono::milliseconds(40);
    double lift_overlap_ratio = 0.25;
    /// 99% of taps are over by then.
    Duration hold_ms = std::chrono::milliseconds(400);
    /// Held fingers roll.
    double hold_slop_mm = 4;
    /// From one tap's lift to the next one's landing, and between their centres.
    Duration multi_tap_ms = std::chrono::milliseconds(300);
    double multi_tap_mm = 10;
    /// Contacts further apart than this are not one hand's tap.
    double hand_mm = 120;

    // Swipes.

    /// One finger that lands on the move gives a second this long to follow.
    Duration landing_ms = std::chrono::milliseconds(20);
    /// An edge swipe lands this near the edge and moves inward this soon.
    double edge_mm = 8;
    Duration edge_ms = std::chrono::milliseconds(200);
    /// A swipe has a direction while its net travel is this share of the farthest it got.
    double direction_ratio = 0.5;
    /// Velocity follows the movement of about this long.
    Duration velocity_ms = std::chrono::milliseconds(30);
    /// A lower speed is jitter, and counts as standing still.
    double still_mm_s = 5;
    /// One finger of a swipe may start, and stop, this much later than another.
    Duration lag_ms = std::chrono::milliseconds(20);
    /// Fingers travel together when the slowest covers this share of their centre's travel.
    double together_ratio = 0.4;

    // Pinches.

    /// Opposed movement of each finger that makes a pinch: 1.5 mm, less a coarse panel's rounding.
    double pinch_mm = 1.4;
    /// With one finger still, the other moves this far towards or away from it, or this far around
    /// it, and takes this long.
    double anchored_pinch_mm = 5;
    double anchored_twist_mm = 15;
    Duration anchored_pinch_ms = std::chrono::milliseconds(40);
    /// Past this change of size or angle, a gesture is a pinch for good.
    double pinch_ratio = 0.25;
    double twist_deg = 15;
    /// Fingers that have moved as one for this far are panning.
    double pan_mm = 10;
    /// A change that creeps in during a pan must be this large, since hands drift and turn.
    double creep_mm = 10;
    double creep_deg = 30;

    // Shortcuts.

    /// The least travel, or change of spread or arc.
    double shortcut_mm = 15;
    /// An edge swipe's net travel is this share of its path. A right angle gives 0.71.
    double straight_ratio = 0.85;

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
