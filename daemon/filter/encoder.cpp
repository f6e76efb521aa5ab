#include "daemon/filter/encoder.hpp"

#include <algorithm>

namespace gestured::filter {
namespace {

constexpr std::array<std::uint16_t, 5> finger_count_keys{
    BTN_TOOL_FINGER, BTN_TOOL_DOUBLETAP, BTN_TOOL_TRIPLETAP, BTN_TOOL_QUADTAP, BTN_TOOL_QUINTTAP};

/// The tool comes before the id, or libinput takes a finger for the palm that had its slot.
constexpr std::array<std::uint16_t, 14> contact_axes{
    ABS_MT_TOOL_TYPE,   ABS_MT_TRACKING_ID, ABS_MT_POSITION_X,  ABS_MT_POSITION_Y,
    ABS_MT_TOUCH_MAJOR, ABS_MT_TOUCH_MINOR, ABS_MT_WIDTH_MAJOR, ABS_MT_WIDTH_MINOR,
    ABS_MT_ORIENTATION, ABS_MT_BLOB_ID,     ABS_MT_PRESSURE,    ABS_MT_DISTANCE,
    ABS_MT_TOOL_X,      ABS_MT_TOOL_Y};

} // namespace

Encoder::Encoder(const Description& clone, std::size_t slots)
    : clone_(clone), surface_(surface_of(clone)), shown_(slots) {
    // One frame of the panel becomes at most three. In each, a slot may lift and land.
    constexpr std::size_t events_a_slot = contact_axes.size() + 3;
    constexpr std::size_t events_a_frame = finger_count_keys.size() + 8;
    events_.reserve(3 * (slots * events_a_slot + events_a_frame) + max_other_events);
}

void Encoder::add(std::uint16_t type, std::uint16_t code, std::int32_t value) {
    if (std::exchange(taken_, false))
        events_.clear();
    if (type == EV_SYN || clone_.has(type, code))
        events_.push_back({{}, type, code, value});
}

void Encoder::select(std::size_t slot) {
    if (std::exchange(selected_, slot) != slot)
        add(EV_ABS, ABS_MT_SLOT, static_cast<std::int32_t>(slot));
}

void Encoder::show(std::size_t slot, const RawContact& contact) {
    if (contact == shown_[slot])
        return;
    if (surface_.protocol == TouchProtocol::slots) {
        select(slot);
        for (const std::uint16_t axis : contact_axes)
            if (contact[axis] != shown_[slot][axis])
                add(EV_ABS, axis, contact[axis]);
    }
    shown_[slot] = contact;
    changed_ = true;
}

void Encoder::hide(std::size_t slot) {
    if (!shown_[slot].down)
        return;
    RawContact lifted = shown_[slot];
    lifted[ABS_MT_TRACKING_ID] = -1;
    lifted.down = false;
    show(slot, lifted);
}

void Encoder::pass_others(std::span<const RawEvent> frame) {
    std::size_t room = max_other_events;
    for (const RawEvent& event : frame) {
        const bool other_key = event.type == EV_KEY && event.code < KEY_CNT &&
                               event.code != surface_.button &&
                               std::ranges::count(finger_count_keys, event.code) == 0;
        const bool other_axis = event.type == EV_ABS && event.code > ABS_Y &&
                                event.code < ABS_MT_SLOT && event.code != ABS_PRESSURE;
        if ((other_key || other_axis || (changed_ && event.is(EV_MSC, MSC_TIMESTAMP))) &&
            room > 0) {
            add(event.type, event.code, event.value);
            changed_ = true;
            --room;
        }
    }
}

void Encoder::reset(const PanelState& panel) {
    for (std::size_t slot = 0; slot < shown_.size(); ++slot) {
        RawContact empty = panel.slots()[slot].now;
        empty[ABS_MT_TRACKING_ID] = -1;
        empty.down = false;
        // What the clone has is not known, so every axis must differ.
        for (const std::uint16_t axis : contact_axes)
            shown_[slot][axis] = ~empty[axis];
        show(slot, empty);
    }
    if (surface_.protocol == TouchProtocol::single_touch) {
        add(EV_ABS, ABS_X, shown_[0].position().x);
        add(EV_ABS, ABS_Y, shown_[0].position().y);
    }
}

void Encoder::follow(const PanelState& panel) {
    for (const std::uint16_t slot : panel.changed()) {
        const auto& [now, before, changed] = panel.slots()[slot];
        // An empty slot of the clone may have missed a swallowed contact's values.
        for (std::size_t axis = 0; axis < now.values.size(); ++axis)
            shown_[slot].values[axis] = now.values[axis] != before.values[axis]
                                            ? now.values[axis]
                                            : shown_[slot].values[axis];
        shown_[slot].down = now.down;
    }
}

void Encoder::add_listed_contacts() {
    bool any = false;
    for (const RawContact& contact : shown_) {
        if (!contact.down)
            continue;
        for (const std::uint16_t axis : contact_axes)
            if (axis != ABS_MT_TRACKING_ID || contact[axis] >= 0)
                add(EV_ABS, axis, contact[axis]);
        add(EV_SYN, SYN_MT_REPORT, 0);
        any = true;
    }
    if (!any)
        add(EV_SYN, SYN_MT_REPORT, 0);
}

/// What the kernel derives from the contacts of a real panel. The clone drops what has not changed.
void Encoder::add_pointer_emulation() {
    const auto count =
        static_cast<std::size_t>(std::ranges::count(shown_, true, &RawContact::down));
    if (count > 0 && !shown_[pointer_slot_].down)
        pointer_slot_ = std::ranges::find(shown_, true, &RawContact::down) - shown_.begin();
    const RawContact& pointer = shown_[pointer_slot_];
    if (count > 0) {
        add(EV_ABS, ABS_X, pointer.position().x);
        add(EV_ABS, ABS_Y, pointer.position().y);
    }
    add(EV_ABS, ABS_PRESSURE, count > 0 ? pointer[ABS_MT_PRESSURE] : 0);
    if (surface_.button)
        add(EV_KEY, *surface_.button, count > 0);
    for (std::size_t i = 0; i < finger_count_keys.size(); ++i)
        add(EV_KEY, finger_count_keys[i], count == i + 1);
}

void Encoder::end_frame(std::int32_t current_slot) {
    if (!std::exchange(changed_, false))
        return;
    if (surface_.protocol == TouchProtocol::slots)
        select(current_ = current_slot);
    else if (surface_.protocol == TouchProtocol::anonymous)
        add_listed_contacts();
    add_pointer_emulation();
    add(EV_SYN, SYN_REPORT, 0);
    selected_.reset();
}

std::span<const RawEvent> Encoder::take(Time time) {
    if (std::exchange(taken_, true))
        return {};
    for (RawEvent& event : events_)
        event.time = time;
    return events_;
}

} // namespace gestured::filter
