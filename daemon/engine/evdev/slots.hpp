#pragma once

#include "daemon/engine/evdev/geometry.hpp"
#include "protocol/model/frame.hpp"

#include <vector>

namespace gestured {

/// The kernel's protocol B, to which the other protocols are translated. Only changes are sent, so
/// the current slot and each slot's values outlive frames and contacts.
class Slots {
public:
    /// Moves of up to `jitter` units are not reported.
    Slots(std::size_t count, const Surface& surface, const Geometry& geometry, RawPoint first_guess,
          std::int32_t jitter);
    Slots(Slots&&) = default;
    Slots& operator=(Slots&&) = default;

    /// Takes an EV_ABS event.
    void set(std::uint16_t code, std::int32_t value) {
        if (code == ABS_MT_POSITION_X)
            change(new_x).position.x = value;
        else if (code == ABS_MT_POSITION_Y)
            change(new_y).position.y = value;
        else if (code == ABS_MT_SLOT)
            current_ = &slots_[std::min(static_cast<std::uint32_t>(value), spare_)];
        else if (code > ABS_MT_SLOT)
            set_status(code, value);
    }

    /// Ends the frame. The result lasts until the next one.
    std::span<const Contact> commit();

    /// Nothing more is reported of the contacts that are down, or are landing in this frame.
    void abandon();
    /// Events were lost, so every position is a guess until it is sent again.
    void doubt_positions();

    std::size_t count() const { return spare_; }
    void set_geometry(const Geometry& geometry) { geometry_ = geometry; }

private:
    // What a frame can bring a slot.
    static constexpr unsigned new_x = 1;
    static constexpr unsigned new_y = 2;
    static constexpr unsigned new_position = new_x | new_y;
    static constexpr unsigned new_status = 4;
    static constexpr unsigned new_contact = 8;
    static constexpr unsigned new_size = 16;

    enum class State {
        up,
        guessed, ///< Down, with a coordinate that was never sent
        down,
        ignored,
    };

    struct Slot {
        // What the device has said.
        RawPoint position;
        std::int32_t tracking_id = -1;
        std::int32_t tool = MT_TOOL_FINGER;
        std::int32_t major = 0;
        std::int32_t pressure = 0;
        bool hovering = false;
        unsigned news = 0;  ///< Of this frame
        unsigned known = 0; ///< The coordinates that earlier frames have sent

        // What was last reported.
        State state = State::up;
        std::uint16_t number = 0;
        RawPoint reported;
        Millimetres place;

        bool is_reported() const { return state == State::guessed || state == State::down; }
    };

    Slot& change(unsigned news) {
        Slot& slot = *current_;
        if (slot.news == 0)
            *changed_end_++ = &slot;
        slot.news |= news;
        return slot;
    }

    void set_status(std::uint16_t code, std::int32_t value);
    bool is_touching(const Slot& slot) const;

    // Each writes its contacts at `out`, and returns their end.
    Contact* settle(Slot& slot, Contact* out) const;
    Contact* follow(Slot& slot, Contact* out) const;
    Contact* report(Contact::Change change, Slot& slot, RawPoint position, Contact* out) const;

    Geometry geometry_;
    std::int64_t jitter_;
    bool has_pressure_;
    bool has_sizes_;
    std::uint32_t spare_; ///< One slot past the device's takes the events of those out of range
    std::vector<Slot> slots_;
    Slot* current_;

    // Sized once for the worst frame.
    std::vector<Slot*> changed_;
    Slot** changed_end_;
    std::vector<Contact> contacts_;
};

} // namespace gestured
