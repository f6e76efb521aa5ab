#include "daemon/engine/evdev/anonymous.hpp"

#include <mtdev-plumbing.h>

#include <new>

namespace gestured {
namespace {

/// Contacts are listed again in every scan, so one that was down shows up within this long.
constexpr Duration longest_scan = std::chrono::milliseconds(100);

} // namespace

AnonymousContacts::AnonymousContacts(const Surface& surface)
    : has_button_(surface.button.has_value()), tracker_(mtdev_new()) {
    if (!tracker_ || mtdev_init(tracker_.get()) < 0)
        throw std::bad_alloc();
    for (const int code :
         {ABS_MT_POSITION_X, ABS_MT_POSITION_Y, ABS_MT_TOOL_TYPE, ABS_MT_TOUCH_MAJOR})
        mtdev_set_mt_event(tracker_.get(), code, 1);
}

void AnonymousContacts::release(mtdev* tracker) {
    mtdev_close_delete(tracker);
}

void AnonymousContacts::add(const RawEvent& event) {
    if (event.type == EV_ABS) {
        set_axis(event.code, event.value);
    } else if (event.is(EV_SYN, SYN_MT_REPORT)) {
        pending_.has_list = true;
        end_contact();
    } else if (event.is(EV_KEY, BTN_TOUCH)) {
        set_button(event.value != 0);
    }
}

void AnonymousContacts::set_button(bool down) {
    pending_.pressed = down;
    pending_.released = !down;
}

void AnonymousContacts::set_axis(std::uint16_t code, std::int32_t value) {
    Listed& contact = pending_.next;
    switch (code) {
    case ABS_MT_POSITION_X: contact.x = value; break;
    case ABS_MT_POSITION_Y: contact.y = value; break;
    case ABS_MT_TRACKING_ID: contact.id = value; break;
    case ABS_MT_TOOL_TYPE: contact.tool = value; break;
    case ABS_MT_DISTANCE: contact.off_glass |= value > 0; break;
    case ABS_MT_TOUCH_MAJOR:
    case ABS_MT_PRESSURE:
        if (code == ABS_MT_TOUCH_MAJOR)
            contact.major = value;
        else
            contact.no_pressure = value <= 0;
        // Zero is a lift, except on panels that never send anything else.
        contact.off_glass |= value == 0 && measured_[code];
        measured_[code] = measured_[code] || value > 0;
        break;
    case ABS_PRESSURE:
        if (!has_button_)
            set_button(value > 0);
        break;
    default: break;
    }
}

void AnonymousContacts::end_contact() {
    const Listed contact = std::exchange(pending_.next, {});
    if (!contact.x || !contact.y)
        return;
    pending_.has_list = true;
    const bool pen_in_air = contact.tool == MT_TOOL_PEN && contact.no_pressure;
    if (!contact.off_glass && !pen_in_air && pending_.count < listed_.size())
        listed_[pending_.count++] = contact;
}

void AnonymousContacts::commit(Time time, Slots& slots) {
    end_contact();
    const Pending frame = std::exchange(pending_, {});
    if (!frame.has_list && !frame.released)
        return;

    // Some panels release the button with their first finger, and some with nothing else to show
    // for the lift. It lifts everything unless a missing contact explains it.
    if (frame.pressed || frame.count == 0)
        hovering_ = false;
    else if (frame.released && frame.count >= down_)
        hovering_ = true;
    assign_slots(hovering_ ? 0 : frame.count, slots);

    const std::optional<Time> gap = std::exchange(gap_, {});
    if (gap && (has_button_ ? !frame.pressed : time - *gap < longest_scan))
        slots.abandon();
}

void AnonymousContacts::discard(Time time, Slots& slots) {
    gap_ = pending_.released ? std::nullopt : std::optional(time);
    pending_ = {};
    assign_slots(0, slots);
}

bool AnonymousContacts::ids_are_distinct() const {
    for (std::size_t i = 0; i < down_; ++i) {
        const auto same_id = [&](const Listed& other) { return other.id == listed_[i].id; };
        if (listed_[i].id < 0 || std::any_of(listed_.begin(), listed_.begin() + i, same_id))
            return false;
    }
    return true;
}

void AnonymousContacts::assign_slots(std::size_t count, Slots& slots) {
    const auto put = [&](std::uint16_t type, std::uint16_t code, std::int32_t value) {
        const input_event event{.type = type, .code = code, .value = value};
        mtdev_put_event(tracker_.get(), &event);
    };
    down_ = count;
    trust_ids_ = trust_ids_ && ids_are_distinct();
    mtdev_set_mt_event(tracker_.get(), ABS_MT_TRACKING_ID, trust_ids_);

    for (const Listed& contact : std::span(listed_.data(), count)) {
        if (trust_ids_)
            put(EV_ABS, ABS_MT_TRACKING_ID, contact.id);
        put(EV_ABS, ABS_MT_POSITION_X, *contact.x);
        put(EV_ABS, ABS_MT_POSITION_Y, *contact.y);
        put(EV_ABS, ABS_MT_TOOL_TYPE, contact.tool);
        // mtdev takes a size of zero for a lift.
        put(EV_ABS, ABS_MT_TOUCH_MAJOR, std::max(contact.major, 1));
        put(EV_SYN, SYN_MT_REPORT, 0);
    }
    if (count == 0)
        put(EV_SYN, SYN_MT_REPORT, 0);
    put(EV_SYN, SYN_REPORT, 0);

    while (!mtdev_empty(tracker_.get())) {
        input_event event{};
        mtdev_get_event(tracker_.get(), &event);
        if (event.type == EV_ABS)
            slots.set(event.code, event.value);
    }
}

} // namespace gestured
