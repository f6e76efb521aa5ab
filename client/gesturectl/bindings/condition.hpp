#pragma once

#include "protocol/model/names.hpp"

#include <gestured/options.hpp>

#include <optional>
#include <string>

namespace gestured::ctl {

/// A Direction, or one of the diagonals between them.
enum class Heading : std::uint8_t {
    left,
    right,
    up,
    down,
    up_left,
    up_right,
    down_left,
    down_right
};
enum class Spread : std::uint8_t { in, out };
enum class Twist : std::uint8_t { clockwise, counterclockwise };

/// What a binding, or `wait`, asks of a gesture. A part that is not set matches anything.
struct Condition {
    Type type = Type::tap;
    std::optional<unsigned> fingers;
    std::optional<Heading> direction;
    std::optional<Edge> edge;
    std::optional<unsigned> count;
    std::optional<Spread> pinch;
    std::optional<Twist> twist;
    std::optional<double> min_distance_mm;
    std::optional<double> hold_ms;
    std::optional<std::string> device; ///< A device's number, or a pattern for its name
    /// Where the gesture starts. It is tested here and not sent to the daemon, where a zone
    /// recognises on its own and would split every gesture that has one finger in it.
    std::optional<Zone> zone;
};

/// Throws InvalidInput, naming the part, if no gesture could ever meet the condition.
void validate(const Condition& condition);

/// Throws InvalidInput unless the zone is a rectangle on the screen.
void validate(const Zone& zone);

/// Tests every part but `hold_ms`, which is about when to fire.
bool matches(const Condition& condition, const Event& event, std::string_view device_name);

bool names_device(const std::string& wanted, std::uint32_t id, std::string_view name);
bool is_diagonal(const Condition& condition);
bool is_multi_tap(const Condition& condition);

/// How many of the gestures that meet a condition can be told from shortcuts alone.
enum class Coverage : std::uint8_t { none, some, all };
Coverage shortcut_coverage(const Condition& condition);

} // namespace gestured::ctl

namespace gestured {

template <>
inline constexpr auto names<ctl::Heading> =
    words("left", "right", "up", "down", "up-left", "up-right", "down-left", "down-right");
template <>
inline constexpr auto names<ctl::Spread> = words("in", "out");
template <>
inline constexpr auto names<ctl::Twist> = words("clockwise", "counterclockwise");

} // namespace gestured
