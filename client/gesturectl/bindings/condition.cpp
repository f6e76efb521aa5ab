#include "client/gesturectl/bindings/condition.hpp"

#include "client/gesturectl/terminal/output.hpp"
#include "daemon/engine/config/config.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"
#include "protocol/model/shortcut.hpp"
#include "protocol/wire/validation.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gestured::ctl {
namespace {

constexpr unsigned highest_count = 100;
constexpr double longest_distance_mm = 10'000;
constexpr double longest_hold_ms = 3'600'000;

// Both lie where a shortcut's rounding steps, so that they mean the same with and without it.
constexpr double least_spread = std::numbers::ln2 / 8;
constexpr double least_twist = std::numbers::pi / 8;
/// Fingers that twist also spread a little, and the reverse. Each counts from this share of the
/// other.
constexpr double least_share = 0.5;

/// tan(22.5 degrees): a diagonal covers an eighth of the compass.
constexpr double least_slope = std::numbers::sqrt2 - 1;

void allow_only(bool given, std::string_view part, Type type, TypeSet types) {
    if (given && !types.contains(type))
        throw InvalidInput("{} does not apply to {}{}", part,
                           TypeSet::gestures().with(shape_type).contains(type) ? "a " : "",
                           bindable_name(type));
}

template <typename Number>
void require_range(std::optional<Number> value, std::string_view part, double low, double high) {
    if (value && !(*value >= low && *value <= high))
        throw InvalidInput("{} is {}, but must be from {} to {}", part, *value, low, high);
}

bool heads(const Movement& movement, Heading heading) {
    switch (heading) {
    case Heading::left: return movement.direction == Direction::left;
    case Heading::right: return movement.direction == Direction::right;
    case Heading::up: return movement.direction == Direction::up;
    case Heading::down: return movement.direction == Direction::down;
    default: return movement.diagonal == heading;
    }
}

bool spreads(const Movement& movement, Spread way) {
    return (way == Spread::out ? movement.spread : -movement.spread) >=
           std::max(least_spread, least_share * std::abs(movement.twist));
}

bool twists(const Movement& movement, Twist way) {
    return (way == Twist::clockwise ? movement.twist : -movement.twist) >=
           std::max(least_twist, least_share * std::abs(movement.spread));
}

} // namespace

std::optional<Heading> diagonal_of(Millimetres travel) {
    const auto [x, y] = travel;
    if (std::min(std::abs(x), std::abs(y)) <= least_slope * std::max(std::abs(x), std::abs(y)))
        return std::nullopt;
    if (y < 0)
        return x < 0 ? Heading::up_left : Heading::up_right;
    return x < 0 ? Heading::down_left : Heading::down_right;
}

Movement movement_of(const Event& event) {
    return {.direction = event.direction,
            .diagonal =
                event.direction == Direction::none ? std::nullopt : diagonal_of(event.travel),
            .distance_mm = length(event.travel),
            .spread = std::log(event.scale),
            .twist = event.angle_deg * std::numbers::pi / 180};
}

void validate(const Condition& condition) {
    const Type type = condition.type;
    if (type == shape_type && !condition.shape)
        throw InvalidInput("a shape needs a name; 'gesturectl shape list' shows them");
    allow_only(condition.shape.has_value(), "name", type, {shape_type});
    allow_only(condition.fingers.has_value(), "fingers", type, TypeSet::gestures());
    allow_only(condition.device.has_value(), "device", type, TypeSet::gestures().with(shape_type));
    allow_only(condition.zone.has_value(), "zone", type, TypeSet::gestures().with(shape_type));
    allow_only(condition.seconds.has_value(), "seconds", type, {Type::idle});
    allow_only(condition.direction.has_value(), "direction", type, {Type::swipe});
    allow_only(condition.edge.has_value(), "edge", type, {Type::swipe});
    allow_only(condition.count.has_value(), "count", type, {Type::tap});
    allow_only(condition.pinch.has_value(), "pinch", type, {Type::pinch});
    allow_only(condition.twist.has_value(), "twist", type, {Type::pinch});
    allow_only(condition.hold_ms.has_value(), "hold_ms", type, {Type::hold});
    allow_only(condition.min_distance_mm.has_value(), "min_distance_mm", type,
               {Type::swipe, Type::pinch});

    require_range(condition.fingers, "fingers", type == Type::pinch ? 2 : 1, max_fingers);
    require_range(condition.count, "count", 1, highest_count);
    require_range(condition.min_distance_mm, "min_distance_mm", 0, longest_distance_mm);
    require_range(condition.hold_ms, "hold_ms", 0, longest_hold_ms);
    require_range(condition.seconds, "seconds", min_idle_seconds, max_idle_seconds);
    if (type == Type::idle && !condition.seconds)
        throw InvalidInput("idle needs seconds: how long nobody has touched the screen");
    if (condition.hold_ms && *condition.hold_ms > 0 && *condition.hold_ms < 100)
        throw InvalidInput("hold_ms is {}, but counts milliseconds: three seconds are 3000",
                           *condition.hold_ms);
    if (condition.device && condition.device->empty())
        throw InvalidInput("device is empty; give a name or a number from 'gesturectl devices'");
    if (condition.zone)
        validate(*condition.zone);
}

void validate(const Zone& zone) {
    const auto fits = [](double start, double size) {
        return start >= 0 && start < 1 && size > 0 && size <= 1;
    };
    if (!fits(zone.origin.x, zone.size.x) || !fits(zone.origin.y, zone.size.y))
        throw InvalidInput("a zone's x, y, width and height are fractions of the screen, from 0 "
                           "to 1, and it must cover some of it");
}

bool matches_start(const Condition& condition, const Event& event, std::string_view device_name) {
    return condition.type == event.type &&
           condition.fingers.value_or(event.fingers) == event.fingers &&
           condition.count.value_or(event.count) == event.count &&
           condition.edge.value_or(event.edge) == event.edge &&
           (!condition.zone || (event.has_position && condition.zone->contains(event.start))) &&
           (!condition.device || names_device(*condition.device, event.device, device_name));
}

bool matches_movement(const Condition& condition, const Movement& movement) {
    return (!condition.direction || heads(movement, *condition.direction)) &&
           (!condition.pinch || spreads(movement, *condition.pinch)) &&
           (!condition.twist || twists(movement, *condition.twist)) &&
           movement.distance_mm >= condition.min_distance_mm.value_or(0);
}

bool matches(const Condition& condition, const Event& event, std::string_view device_name) {
    return matches_start(condition, event, device_name) &&
           matches_movement(condition, movement_of(event));
}

Duration least_duration(const Condition& condition) {
    return std::chrono::round<Duration>(std::chrono::duration<double>(
        condition.seconds.value_or(condition.hold_ms.value_or(0) / 1000)));
}

std::string describe(const Condition& condition) {
    std::string text(bindable_name(condition.type));
    if (condition.shape)
        text += ' ' + quote(*condition.shape);
    const auto add = [&]<typename Part>(const std::optional<Part>& part, std::string_view before,
                                        std::string_view after = "") {
        if (!part)
            return;
        if constexpr (std::is_enum_v<Part>)
            text += fmt::format(", {}{}{}", before, name_of(*part), after);
        else
            text += fmt::format(", {}{}{}", before, *part, after);
    };
    if (condition.fingers)
        text += ", " + counted(*condition.fingers, "finger");
    add(condition.count, "count ");
    add(condition.direction, "");
    add(condition.pinch, "");
    add(condition.twist, "");
    add(condition.edge, "edge ");
    add(condition.min_distance_mm, "", " mm or more");
    add(condition.hold_ms, "", " ms");
    add(condition.seconds, "", " s");
    if (condition.zone)
        text += ", in " + quote(condition.zone->name);
    if (condition.device)
        text += ", on " + quote(*condition.device);
    return text;
}

bool names_device(const std::string& wanted, std::uint32_t id, std::string_view name) {
    return wanted == std::to_string(id) || fits_pattern(wanted, std::string(name));
}

bool is_diagonal(const Condition& condition) {
    return condition.direction && *condition.direction >= Heading::up_left;
}

bool is_multi_tap(const Condition& condition) {
    return condition.count.value_or(1) > 1;
}

Coverage shortcut_coverage(const Condition& condition) {
    if (condition.shape || condition.zone || condition.min_distance_mm.value_or(0) > 0 ||
        is_diagonal(condition))
        return Coverage::none;
    const unsigned fewest = condition.type == Type::pinch ? 2 : 1;
    if (is_shortcut(condition.type, condition.fingers.value_or(fewest),
                    condition.edge.value_or(Edge::none)))
        return condition.min_distance_mm ? Coverage::some : Coverage::all;
    return condition.fingers ? Coverage::none : Coverage::some;
}

} // namespace gestured::ctl
