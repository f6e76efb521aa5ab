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
    std::optional<std::string> shape; ///< Its name; the type is then `shape_type`
    std::optional<unsigned> fingers;
    std::optional<Heading> direction;
    std::optional<Edge> edge;
    std::optional<unsigned> count;
    std::optional<Spread> pinch;
    std::optional<Twist> twist;
    std::optional<double> min_distance_mm;
    std::optional<double> hold_ms;
    std::optional<double> seconds;     ///< Of idleness
    std::optional<std::string> device; ///< A device's number, or a pattern for its name
    /// Where the gesture starts. It is tested here and not sent to the daemon, where a zone
    /// recognises on its own and would split every gesture that has one finger in it.
    std::optional<Zone> zone;
};

/// A drawn shape is no Type, since the daemon knows none. It is found as one long touch, which
/// nothing else can be bound to.
inline constexpr Type shape_type = Type::touch;

constexpr std::string_view bindable_name(Type type) {
    return type == shape_type ? "shape" : name_of(type);
}

/// The types that a condition can name.
inline constexpr std::array bindable_types{Type::tap,  Type::hold, Type::swipe, Type::pinch,
                                           shape_type, Type::idle, Type::active};
inline constexpr auto bindable_names =
    std::apply([](auto... types) { return words(bindable_name(types)...); }, bindable_types);

/// How a swipe or pinch moved, as a whole or over one stretch.
struct Movement {
    Direction direction = Direction::none;
    std::optional<Heading> diagonal;
    double distance_mm = 0;
    /// The logarithm of the scale and the clockwise angle in radians: equal paths on the glass.
    double spread = 0;
    double twist = 0;
};

Movement movement_of(const Event& event);
std::optional<Heading> diagonal_of(Millimetres travel);

/// Throws InvalidInput, naming the part, if no gesture could ever meet the condition.
void validate(const Condition& condition);

/// Throws InvalidInput unless the zone is a rectangle on the screen.
void validate(const Zone& zone);

/// Tests the parts that are settled when a gesture begins: type, fingers, count, edge, zone,
/// device.
bool matches_start(const Condition& condition, const Event& event, std::string_view device_name);
bool matches_movement(const Condition& condition, const Movement& movement);
/// Tests both, which leaves `hold_ms` and `seconds`.
bool matches(const Condition& condition, const Event& event, std::string_view device_name);

/// How long a hold or idleness must have lasted.
Duration least_duration(const Condition& condition);

/// For people: "swipe, 3 fingers, left". Conditions that differ read differently.
std::string describe(const Condition& condition);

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
