#pragma once

#include "daemon/engine/evdev/description.hpp"
#include "protocol/model/frame.hpp"

#include <bitset>

namespace gestured {

/// The kernel names a slot only when it changes, so a recording starts in one that it does not
/// name, and which is read as slot 0. If a finger that landed there goes on under another number,
/// this exchanges the two numbers for the rest of the recording, or that finger would never lift.
class FirstSlot {
public:
    /// False once slot 0 is known to do no harm.
    bool is_needed() const { return stage_ != Stage::harmless; }

    /// May renumber `event`. True if slot 0 must be selected ahead of it.
    bool correct(RawEvent& event);

private:
    enum class Stage { unnamed, sought, found, harmless };

    bool select(RawEvent& event);
    bool reveals_slot(const RawEvent& event);

    Stage stage_ = Stage::unnamed;
    bool down_ = false;      ///< A finger is in the unnamed slot
    bool moved_ = false;     ///< The current slot has moved, though nothing landed in it
    std::uint32_t slot_ = 0; ///< The current one; once found, the first
    std::bitset<max_slots> landed_in_;
};

} // namespace gestured
