#pragma once

#include <gestured/export.h>
#include <gestured/units.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace gestured {

/// The most fingers in one gesture. Touches are reported however many are down.
inline constexpr std::size_t max_fingers = 10;

// These are as wide as an int, which is what the C API calls them. New values go at the end.
enum class Type {
    tap,
    hold,
    swipe,
    pinch,
    touch,
    idle,  ///< No touch for Options::idle_seconds
    active ///< The first touch after `min_idle_seconds` without one
};

inline constexpr std::array gesture_types{Type::tap, Type::hold, Type::swipe, Type::pinch};

/// Every `begin` gets exactly one `end` or `cancel`. A tap, `idle` or `active` is a single `end`.
enum class Phase { begin, update, end, cancel };

constexpr bool is_instant(Type type) {
    return type == Type::tap || type == Type::idle || type == Type::active;
}

enum class Direction { none, left, right, up, down };
enum class Edge { none, left, right, top, bottom };

/// The word for a value in JSON and on the bus.
GESTURED_EXPORT std::string_view to_string(Type type);
GESTURED_EXPORT std::string_view to_string(Phase phase);
GESTURED_EXPORT std::string_view to_string(Direction direction);
GESTURED_EXPORT std::string_view to_string(Edge edge);

class TypeSet {
public:
    constexpr TypeSet() = default;
    constexpr TypeSet(std::initializer_list<Type> types) {
        for (const Type type : types)
            insert(type);
    }

    /// Tap, hold, swipe and pinch.
    static constexpr TypeSet gestures() {
        TypeSet types;
        for (const Type type : gesture_types)
            types.insert(type);
        return types;
    }

    constexpr void insert(Type type) { bits_ |= bit(type); }
    constexpr TypeSet with(Type type) const {
        TypeSet more = *this;
        more.insert(type);
        return more;
    }
    constexpr bool contains(Type type) const { return (bits_ & bit(type)) != 0; }
    constexpr bool empty() const { return bits_ == 0; }
    friend constexpr bool operator==(TypeSet, TypeSet) = default;

private:
    static constexpr unsigned bit(Type type) {
        const auto index = static_cast<unsigned>(type);
        return index < 32 ? 1U << index : 0;
    }

    unsigned bits_ = 0;
};

/// A zone's name, held in place so that an event owns no memory. Empty outside every zone.
class ZoneName {
public:
    static constexpr std::size_t max_bytes = 63;

    constexpr ZoneName() = default;
    /// Keeps the first `max_bytes`; options with a longer name are refused before they get here.
    constexpr explicit ZoneName(std::string_view name) { name.copy(text_.data(), max_bytes); }

    constexpr const char* c_str() const { return text_.data(); }
    constexpr std::string_view view() const { return c_str(); }
    constexpr bool empty() const { return text_[0] == '\0'; }
    friend constexpr bool operator==(const ZoneName&, const ZoneName&) = default;

private:
    std::array<char, max_bytes + 1> text_{};
};

/// One step of a gesture or a touch. Fields that do not apply keep their defaults.
struct Event {
    Type type = Type::tap;
    Phase phase = Phase::end;
    Direction direction = Direction::none; ///< swipe: the dominant axis of the net travel
    Edge edge = Edge::none;                ///< swipe: the edge that it came in from
    bool after_hold = false;               ///< swipe, pinch: it grew out of a hold
    /// `position`, `start`, `points` and `touches` apply: not for touchpads or shortcuts.
    bool has_position = false;
    /// `travel` and `velocity` apply: touches, swipes and pinches, but not shortcuts.
    bool has_motion = false;
    /// A subscriber without positions hears this event too: the gesture is no accident.
    bool shortcut = false;

    std::uint64_t id = 0; ///< The same on all events of one gesture or touch; counts from 1
    std::uint32_t device = 0;
    std::uint32_t fingers = 0;
    std::uint32_t count = 0; ///< tap: 1, 2 for a double tap, and so on
    Time time{};
    Duration duration{}; ///< Since the first finger landed

    ScreenPoint position; ///< The centre of the fingers
    ScreenPoint start;
    Millimetres travel; ///< Since the start
    MillimetresPerSecond velocity;
    double scale = 1;     ///< pinch: since the start
    double angle_deg = 0; ///< pinch: since the start; clockwise is positive and does not wrap

    ZoneName zone;
    std::array<ScreenPoint, max_fingers> points{};    ///< The first `fingers` apply
    std::array<std::uint64_t, max_fingers> touches{}; ///< The `id` of each point's touch

    friend bool operator==(const Event&, const Event&) = default;
};

} // namespace gestured
