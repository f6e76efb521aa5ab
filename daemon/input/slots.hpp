#pragma once

#include "daemon/input/geometry.hpp"
#include "protocol/frame.hpp"

#include <utility>
#include <vector>

namespace gestured {

/// The kernel's protocol B, to which the other protocols are translated. Only changes are sent, so
/// the current slot and each slot's values outlive frames and contacts.
class Slots {
public:
    /// Moves of up to `jitter` units are not reported.
    Slots(std::size_t count, const Geometry& geometry, RawPoint first_guess, std::int32_t jitter);

    /// Takes an EV_ABS event.
    void set(std::uint16_t code, std::int32_t value) {
        switch (code) {
        case ABS_MT_SLOT:
            current_ = std::min<std::size_t>(static_cast<std::uint32_t>(value), spare_);
            break;
        case ABS_MT_POSITION_X: {
            Slot& slot = change();
            slot.position.x = value;
            slot.known |= x_bit;
            break;
        }
        case ABS_MT_POSITION_Y: {
            Slot& slot = change();
            slot.position.y = value;
            slot.known |= y_bit;
            break;
        }
        case ABS_MT_TRACKING_ID: track(value); break;
        case ABS_MT_TOOL_TYPE: change().palm = value == MT_TOOL_PALM; break;
        case ABS_MT_DISTANCE: change().hovering = value > 0; break;
        default: break;
        }
    }

    /// Ends the frame. The result lasts until the next one.
    std::span<const Contact> commit();

    /// Nothing more is reported of the contacts that are down.
    void abandon();
    /// Events were lost, so every position is a guess until it is sent again.
    void doubt_positions();

    void set_geometry(const Geometry& geometry) { geometry_ = geometry; }

private:
    static constexpr std::uint8_t x_bit = 1;
    static constexpr std::uint8_t y_bit = 2;

    enum class State : std::uint8_t { up, down, ignored };

    struct Slot {
        // What the device has said.
        RawPoint position;
        std::int32_t tracking_id = -1;
        std::uint8_t known = 0; ///< Which coordinates were ever sent
        bool palm = false;
        bool hovering = false;
        bool changed = false;  ///< In this frame
        bool replaced = false; ///< The tracking id changed in this frame

        // What was last reported.
        State state = State::up;
        std::uint8_t reported_known = 0;
        RawPoint reported;

        bool is_touching() const { return tracking_id >= 0 && !hovering; }
    };

    Slot& change() {
        Slot& slot = slots_[current_];
        if (!std::exchange(slot.changed, true))
            changed_[changed_count_++] = static_cast<std::uint16_t>(current_);
        return slot;
    }

    void track(std::int32_t tracking_id);
    void follow(Slot& slot, std::uint16_t index);
    void report(Contact::Change change, std::uint16_t index, RawPoint position);

    Geometry geometry_;
    std::int64_t jitter_;
    std::size_t spare_; ///< One slot past the device's takes the events of those out of range
    std::size_t current_ = 0;
    std::vector<Slot> slots_;

    // Sized once for the worst frame.
    std::vector<std::uint16_t> changed_;
    std::size_t changed_count_ = 0;
    std::vector<Contact> contacts_;
    std::size_t contact_count_ = 0;
};

} // namespace gestured
