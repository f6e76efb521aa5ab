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
    };

    Change change = Change::landed;
    std::uint16_t slot = 0; ///< Below `max_slots`; names the contact until it leaves
    Millimetres position;   ///< Calibrated and on the screen; ignored when lifted or rejected
};

/// Everything that changed on a panel at one instant. A slot that is reused within the frame
/// lifts before it lands. The contacts belong to the producer and last until its next frame.
struct Frame {
    Time time{};
    std::span<const Contact> contacts;
};

} // namespace gestured
