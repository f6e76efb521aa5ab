#include "daemon/input/slots.hpp"

namespace gestured {

Slots::Slots(std::size_t count, const Geometry& geometry, RawPoint first_guess, std::int32_t jitter)
    : geometry_(geometry), jitter_(jitter), spare_(count),
      slots_(count + 1, Slot{.position = first_guess}), changed_(count + 1), contacts_(2 * count) {
    // It never gets on the list of those to report.
    slots_[spare_].changed = true;
}

void Slots::track(std::int32_t tracking_id) {
    Slot& slot = change();
    slot.replaced |= tracking_id != slot.tracking_id;
    slot.tracking_id = tracking_id;
}

inline void Slots::report(Contact::Change change, std::uint16_t index, RawPoint position) {
    slots_[index].reported = position;
    contacts_[contact_count_++] = {change, index, geometry_.place(position)};
}

inline void Slots::follow(Slot& slot, std::uint16_t index) {
    if (const int learnt = slot.known & ~slot.reported_known) {
        slot.reported_known = slot.known;
        report(Contact::Change::relocated, index,
               {learnt & x_bit ? slot.position.x : slot.reported.x,
                learnt & y_bit ? slot.position.y : slot.reported.y});
    }
    if (std::abs(std::int64_t{slot.position.x} - slot.reported.x) <= jitter_ &&
        std::abs(std::int64_t{slot.position.y} - slot.reported.y) <= jitter_)
        return;
    const Millimetres before = geometry_.place(slot.reported);
    report(Contact::Change::moved, index, slot.position);
    // Beyond the edge of the screen, different positions are the same place.
    if (contacts_[contact_count_ - 1].position == before)
        --contact_count_;
}

std::span<const Contact> Slots::commit() {
    contact_count_ = 0;
    for (const std::uint16_t index : std::span(changed_.data(), std::exchange(changed_count_, 0))) {
        Slot& slot = slots_[index];
        slot.changed = false;
        if (std::exchange(slot.replaced, false) || !slot.is_touching()) {
            // Some panels take a contact back by calling it a palm as they lift it.
            const bool taken_back = slot.palm && !slot.is_touching();
            if (slot.state == State::down)
                report(taken_back ? Contact::Change::rejected : Contact::Change::lifted, index,
                       slot.reported);
            slot.state = State::up;
            if (!slot.is_touching())
                continue;
        }
        if (slot.palm) {
            if (slot.state == State::down)
                report(Contact::Change::rejected, index, slot.reported);
            slot.state = State::ignored;
        } else if (slot.state == State::down) {
            follow(slot, index);
        } else if (slot.state == State::up) {
            slot.state = State::down;
            slot.reported_known = slot.known;
            report(Contact::Change::landed, index, slot.position);
        }
    }
    return {contacts_.data(), contact_count_};
}

void Slots::abandon() {
    for (Slot& slot : slots_) {
        slot.state = slot.is_touching() ? State::ignored : State::up;
        slot.replaced = false;
    }
}

void Slots::doubt_positions() {
    for (Slot& slot : slots_)
        slot.known = 0;
}

} // namespace gestured
