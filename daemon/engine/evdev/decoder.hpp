#pragma once

#include "daemon/engine/evdev/anonymous.hpp"
#include "daemon/engine/evdev/slots.hpp"

namespace gestured {

/// Turns the events of a touchscreen, live or recorded and in any protocol, into frames. It is
/// pure, and allocates only when it is made.
class Decoder {
public:
    Decoder(const Surface& surface, const Geometry& geometry, std::int32_t fuzz = 0);

    enum class Result {
        nothing,
        frame,
        /// SYN_DROPPED. The events up to the next SYN_REPORT tell how things stand, and whatever
        /// is down by then is never reported.
        overflow,
        /// The kernel, not the user, lifted the fingers.
        forced_release,
    };

    Result feed(const RawEvent& event) {
        if (event.type != EV_ABS || protocol_ != TouchProtocol::slots)
            return interpret(event);
        slots_.set(event.code, event.value);
        return Result::nothing;
    }

    /// After `Result::frame`. It holds at least one contact.
    const Frame& frame() const { return frame_; }

    /// Contacts have slots below this.
    std::size_t slot_count() const { return slots_.count(); }

    /// Nothing more is reported of the contacts that are down.
    void set_geometry(const Geometry& geometry);

private:
    Result interpret(const RawEvent& event);
    Result end_frame(Time time);
    void discard_frame(Time time);
    void translate(const RawEvent& event);

    TouchProtocol protocol_;
    std::optional<std::uint16_t> button_;
    Slots slots_;
    std::unique_ptr<AnonymousContacts> anonymous_;
    ForcedRelease forced_release_;
    bool overflowed_ = false;
    /// A single-touch contact's tracking id, so that a press is new even if a release was lost.
    std::uint16_t gaps_ = 0;
    Frame frame_;
};

} // namespace gestured
