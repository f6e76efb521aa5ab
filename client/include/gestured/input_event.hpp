#pragma once

#include <gestured/event.hpp>
#include <gestured/viewport.hpp>

namespace gestured {

/// One step of a gesture or a touch, in the game's coordinates. Fields that do not apply keep their
/// defaults. `direction`, `edge`, angles and millimetres are as the player sees them, whichever way
/// the game's y axis points. It has the layout of C's gestured_event, and grows at its end.
struct InputEvent {
    Type type = Type::tap;
    Phase phase = Phase::end;
    Direction direction = Direction::none; ///< swipe: the dominant axis of the net travel
    Edge edge = Edge::none;                ///< swipe: the edge that it came in from
    bool after_hold = false;               ///< swipe, pinch: it grew out of a hold
    bool has_position = false;             ///< Every `Point` applies; false for a touchpad

    std::uint64_t id = 0;     ///< The same on all events of one gesture or touch
    std::uint32_t device = 0; ///< 0 for contacts that the game fed
    std::uint32_t fingers = 0;
    std::uint32_t index = 0; ///< touch: the finger's index, the lowest free when it landed
    std::uint32_t count = 0; ///< tap: 1, 2 for a double tap, and so on
    Time time{};             ///< When it happened, however much later it is polled
    Duration duration{};     ///< The time held: since the first finger landed

    Point position; ///< The centre of the fingers
    Point start;
    Point velocity;                     ///< swipe, pinch, touch: per second
    Millimetres travel_mm;              ///< swipe, pinch, touch: since the start
    MillimetresPerSecond velocity_mm_s; ///< swipe, pinch, touch
    double scale = 1;                   ///< pinch: since the start
    double angle_deg = 0;               ///< pinch: since the start, clockwise, without wrapping

    /// What changed since this gesture's previous event, or for a `begin` since its start. Over a
    /// gesture each adds up to the same total at any frame rate; `zoom` multiplies up to it. A
    /// swipe or pinch that replaces a cancelled one may start where that did, so its `begin`
    /// repeats the other's change.
    struct Change {
        Point travel;
        Millimetres travel_mm;
        double scale = 0;
        double zoom = 1; ///< The ratio of the two scales
        double angle_deg = 0;
    } change;

    ZoneName zone;                                    ///< Empty outside every zone
    std::array<Point, max_fingers> points{};          ///< The first `fingers` apply
    std::array<std::uint64_t, max_fingers> touches{}; ///< The `id` of each point's touch

    /// Released, but not by the player: undo rather than act.
    bool cancelled() const { return phase == Phase::cancel; }
    double seconds_held() const { return std::chrono::duration<double>(duration).count(); }
};

/// A finger that is down.
struct InputFinger {
    std::uint64_t id = 0; ///< As in its touch events
    std::uint32_t index = 0;
    Point position;
    Point start;
    Point velocity; ///< Per second, as of its last event
};

} // namespace gestured
