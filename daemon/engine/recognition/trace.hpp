// What recognition decided, and why: the material of `gesturectl analyze --explain`.
#pragma once

#include "protocol/model/settings.hpp"

#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

namespace gestured {

enum class Verdict : std::uint8_t {
    // Repair
    wild_sample,
    off_screen,
    palm,
    near_pen,
    returned,
    bounced,
    // Hands
    ghost,
    stray,
    set_aside,
    other_person,
    joined,
    moves_with_them,
    separate,
    excluded,
    // Machine
    tap,
    not_a_tap,
    repeated_tap,
    unrepeated_tap,
    hold,
    not_a_hold,
    no_longer_a_hold,
    swipe,
    pinch,
    from_edge,
    not_from_edge,
    too_little,
    too_late,
    crowded,
    interrupted,
    not_a_shortcut,
};

/// "not a tap"
std::string_view to_string(Verdict verdict);

/// A measurement, and the setting that it was held against: "moved", 3.1, slop_mm.
struct Measurement {
    Measurement(std::string_view name, double number, double Settings::* against)
        : what(name), value(number), setting(against) {}
    Measurement(std::string_view name, Duration duration, Duration Settings::* against)
        : what(name), value(std::chrono::duration<double, std::milli>(duration).count()),
          setting(against) {}

    std::string_view what;
    double value;
    std::variant<double Settings::*, Duration Settings::*> setting;
};

/// A Measurement as users see it: "moved 3.1 mm, slop_mm is 2.5".
struct Evidence {
    Evidence(const Measurement& measurement, const Settings& settings);

    std::string_view what;
    double value;
    std::string_view unit; ///< "mm"; empty for a ratio
    std::string_view setting;
    double limit = 0;
};

struct Decision {
    Time time{};
    Verdict verdict{};
    std::vector<std::uint64_t> touches; ///< The ids of the touches concerned
    std::vector<Evidence> evidence;
};

} // namespace gestured
