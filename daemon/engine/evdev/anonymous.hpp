#pragma once

#include "daemon/engine/evdev/slots.hpp"
#include "protocol/base/handle.hpp"

struct mtdev;

namespace gestured {

/// The kernel's protocol A, in which every frame lists every contact, usually with no identity.
/// This decides which contacts are down, and mtdev which slot each belongs in.
class AnonymousContacts {
public:
    /// mtdev does not reuse a slot in the frame that frees it.
    static constexpr std::size_t slots_needed = std::size_t{2} * max_anonymous_contacts;

    explicit AnonymousContacts(const Surface& surface);

    /// Takes any event but SYN_REPORT and SYN_DROPPED.
    void add(const RawEvent& event);
    /// Ends the frame, and makes its changes to `slots`.
    void commit(Time time, Slots& slots);
    /// Ends a frame whose start was lost. The contacts in the next may have been down all along.
    void discard(Time time, Slots& slots);

private:
    static void release(mtdev* tracker);

    struct Listed {
        std::optional<std::int32_t> x;
        std::optional<std::int32_t> y;
        std::int32_t id = -1;
        std::int32_t tool = MT_TOOL_FINGER;
        std::int32_t major = 0;
        bool no_pressure = false;
        bool off_glass = false;
    };

    /// What has arrived since the last SYN_REPORT.
    struct Pending {
        Listed next;
        std::size_t count = 0;
        bool has_list = false;
        bool pressed = false;
        bool released = false;
    };

    void set_button(bool down);
    void set_axis(std::uint16_t code, std::int32_t value);
    void end_contact();
    bool ids_are_distinct() const;
    void assign_slots(std::size_t count, Slots& slots);

    bool has_button_;
    Handle<mtdev, release> tracker_;
    std::array<Listed, max_anonymous_contacts> listed_;
    Pending pending_;

    std::size_t down_ = 0;
    bool hovering_ = false; ///< The button is up, though contacts are still listed
    bool trust_ids_ = true;
    std::bitset<ABS_CNT> measured_; ///< Axes that have been above zero
    std::optional<Time> gap_;
};

} // namespace gestured
