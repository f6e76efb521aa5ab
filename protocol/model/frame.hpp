#pragma once

#include <gestured/units.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace gestured {

/// The most contacts that a device can have down at once.
inline constexpr std::size_t max_slots = 256;

/// What happened to one contact.
struct Contact {
    enum class Change : std::uint8_t {
        landed,
        moved,
        /// The position so far was a guess and this one is known. It is not movement.
        relocated,
        lifted,
        /// It turned out to be a palm. Nothing more is heard of it.
        rejected,
        /// It is still a touch, but no part of any gesture, because of its `fault`.
        disqualified,
        /// It is a finger after all, and lands here.
        requalified,
    };
    enum class Fault : std::uint8_t {
        none,
        wild,       ///< moved: the position is not the finger's. relocated: the last one was not
        returned,   ///< landed: it is the finger of the last contact with this `finger_number`
        too_long,   ///< landed, disqualified
        off_screen, ///< landed
        near_pen,   ///< landed, disqualified
    };

    Change change = Change::landed;
    std::uint16_t slot = 0; ///< Below `max_slots`; names the contact until it leaves
    Millimetres position;   ///< Calibrated and on the screen; ignored when lifted or rejected

    // What else the panel says of it.
    float length_mm = 0;      ///< Zero unless the panel declares its sizes properly
    float pressure = 0;       ///< In a single-touch panel's own units
    bool far_outside = false; ///< `position` was brought in from a whole screen away

    // What Repair makes of it.
    Fault fault = Fault::none;
    std::uint32_t finger_number = 0;
};

/// Everything that changed on a panel at one instant. A slot that is reused within the frame
/// lifts before it lands. The contacts belong to the producer and last until its next frame.
struct Frame {
    /// Which lifts may be a panel losing a finger, which then returns within `dropout_ms`.
    enum class Lifts : std::uint8_t { certain, last_is_certain, all_in_doubt };

    Time time{};
    std::span<const Contact> contacts;

    // What Repair makes of it.
    /// It came in a bunch, and was scanned this much longer after the last than their times say.
    Duration stalled{};
    Lifts lifts = Lifts::certain;
};

} // namespace gestured
