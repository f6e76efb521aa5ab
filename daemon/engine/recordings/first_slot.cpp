#include "daemon/engine/recordings/first_slot.hpp"

namespace gestured {

bool FirstSlot::correct(RawEvent& event) {
    if (event.is(EV_ABS, ABS_MT_SLOT))
        return select(event);
    if (stage_ == Stage::unnamed && event.is(EV_ABS, ABS_MT_TRACKING_ID)) {
        down_ = event.value >= 0;
    } else if (stage_ == Stage::sought && reveals_slot(event)) {
        stage_ = Stage::found;
        return true;
    }
    return false;
}

bool FirstSlot::select(RawEvent& event) {
    const auto slot = static_cast<std::uint32_t>(event.value);
    // Slot 0 ends the search, and is selected at every find. So a recording that was corrected and
    // written out is not corrected again.
    const bool found_now = stage_ == Stage::sought && moved_ && slot != 0;
    if (found_now)
        stage_ = Stage::found;
    if (stage_ != Stage::found) {
        stage_ = down_ && slot != 0 && slot < max_slots ? Stage::sought : Stage::harmless;
        slot_ = slot;
    } else if (slot == slot_) {
        event.value = 0;
    } else if (slot == 0) {
        event.value = static_cast<std::int32_t>(slot_);
    }
    return found_now;
}

bool FirstSlot::reveals_slot(const RawEvent& event) {
    if (landed_in_[slot_])
        return false;
    if (event.is(EV_ABS, ABS_MT_TRACKING_ID)) {
        moved_ = false; // Some drivers send a new finger's position ahead of its id.
        landed_in_[slot_] = event.value >= 0;
        return event.value < 0;
    }
    moved_ = moved_ || event.is(EV_ABS, ABS_MT_POSITION_X) || event.is(EV_ABS, ABS_MT_POSITION_Y);
    return moved_ && event.is(EV_SYN, SYN_REPORT);
}

} // namespace gestured
