#include "daemon/filter/panel_state.hpp"

#include <algorithm>

namespace gestured::filter {

PanelState::PanelState(const Surface& surface) : surface_(surface) {
    const bool anonymous = surface.protocol == TouchProtocol::anonymous;
    slots_.resize(anonymous ? AnonymousContacts::slots_needed : surface.slots);
    changed_.reserve(slots_.size());
    if (anonymous) {
        // With a "millimetre" for each unit, the decoder's positions are the panel's own.
        const PanelSize units{{surface.x.steps(), surface.y.steps()}, SizeSource::kernel};
        tracker_.emplace(surface, Geometry(surface, units, {}));
        tracked_.resize(slots_.size());
        listed_.reserve(max_anonymous_contacts);
    }
}

bool PanelState::is_touched() const {
    return std::ranges::any_of(slots_, [](const Slot& slot) { return slot.now.down; });
}

RawContact& PanelState::change(std::size_t slot) {
    if (!std::exchange(slots_[slot].changed, true))
        changed_.push_back(static_cast<std::uint16_t>(slot));
    return slots_[slot].now;
}

void PanelState::apply(std::span<const RawEvent> frame) {
    for (const std::uint16_t slot : changed_) {
        slots_[slot].before = slots_[slot].now;
        slots_[slot].changed = false;
    }
    changed_.clear();
    if (surface_.protocol == TouchProtocol::slots)
        apply_slots(frame);
    else if (tracker_)
        apply_anonymous(frame);
    else
        apply_single_touch(frame);
}

void PanelState::apply_slots(std::span<const RawEvent> frame) {
    for (const RawEvent& event : frame) {
        if (event.type != EV_ABS)
            continue;
        if (RawContact::has_axis(event.code)) {
            RawContact& contact = change(current_);
            contact[event.code] = event.value;
            contact.down = contact[ABS_MT_TRACKING_ID] >= 0;
        } else if (event.code == ABS_MT_SLOT && event.value >= 0 &&
                   event.value < std::ssize(slots_)) {
            current_ = event.value;
        }
    }
}

void PanelState::apply_single_touch(std::span<const RawEvent> frame) {
    for (const RawEvent& event : frame) {
        if (event.is(EV_ABS, ABS_X))
            change(0)[ABS_MT_POSITION_X] = event.value;
        else if (event.is(EV_ABS, ABS_Y))
            change(0)[ABS_MT_POSITION_Y] = event.value;
        else if (event.is(EV_ABS, ABS_PRESSURE))
            change(0)[ABS_MT_PRESSURE] = event.value;
        else if (event.is(EV_KEY, *surface_.button))
            change(0).down = event.value != 0;
    }
}

void PanelState::list_contacts(std::span<const RawEvent> frame) {
    listed_.clear();
    RawContact next;
    for (const RawEvent& event : frame) {
        if (event.type == EV_ABS && RawContact::has_axis(event.code)) {
            next[event.code] = event.value;
            next.down = true;
        } else if (event.type == EV_SYN && next.down && listed_.size() < max_anonymous_contacts) {
            listed_.push_back(std::exchange(next, {}));
        }
    }
}

/// The decoder says which slot is where, and the listed contact that is there has the other axes.
void PanelState::apply_anonymous(std::span<const RawEvent> frame) {
    for (const RawEvent& event : frame) {
        const Decoder::Result result = tracker_->feed(event);
        if (result == Decoder::Result::forced_release)
            std::ranges::fill(tracked_, std::nullopt);
        else if (result == Decoder::Result::frame)
            for (const Contact& contact : tracker_->frame().contacts)
                tracked_[contact.slot] = contact.change == Contact::Change::lifted ||
                                                 contact.change == Contact::Change::rejected
                                             ? std::nullopt
                                             : std::optional(contact.position);
    }
    list_contacts(frame);
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
        const auto distance = [&](const RawContact& listed) {
            const auto [x, y] = listed.position();
            return length(*tracked_[slot] - Millimetres{double(x) - surface_.x.minimum,
                                                        double(y) - surface_.y.minimum});
        };
        if (tracked_[slot] && !listed_.empty())
            change(slot) = std::ranges::min(listed_, {}, distance);
        else if (!tracked_[slot] && slots_[slot].now.down)
            change(slot).down = false;
    }
}

} // namespace gestured::filter
