#include "daemon/engine/evdev/slots.hpp"

#include <utility>

namespace gestured {

Slots::Slots(std::size_t count, const Surface& surface, const Geometry& geometry,
             RawPoint first_guess, std::int32_t jitter)
    : geometry_(geometry), jitter_(jitter),
      has_pressure_(surface.has_pressure && surface.protocol == TouchProtocol::slots),
      has_sizes_(surface.has_sizes), spare_(static_cast<std::uint32_t>(count)),
      slots_(count + 1, Slot{.position = first_guess}), current_(slots_.data()), changed_(count),
      changed_end_(changed_.data()), contacts_(2 * count) {
    for (std::size_t i = 0; i < count; ++i)
        slots_[i].number = static_cast<std::uint16_t>(i);
    // A slot that already has news is not put on the list again, so this one never is.
    slots_[spare_].news = new_status;
}

void Slots::set_status(std::uint16_t code, std::int32_t value) {
    if (code == ABS_MT_TRACKING_ID && value != current_->tracking_id)
        change(new_contact).tracking_id = value;
    else if (code == ABS_MT_TOOL_TYPE)
        change(new_status).tool = value;
    else if (code == ABS_MT_DISTANCE)
        change(new_status).hovering = value > 0;
    else if (code == ABS_MT_PRESSURE)
        (current_->tool == MT_TOOL_PEN ? change(new_status) : *current_).pressure = value;
    else if (code == ABS_MT_TOUCH_MAJOR && has_sizes_)
        change(new_size).major = value;
}

bool Slots::is_touching(const Slot& slot) const {
    const bool pen_in_air = slot.tool == MT_TOOL_PEN && has_pressure_ && slot.pressure <= 0;
    return slot.tracking_id >= 0 && !slot.hovering && !pen_in_air;
}

inline Contact* Slots::report(Contact::Change change, Slot& slot, RawPoint position,
                              Contact* out) const {
    slot.reported = position;
    const Millimetres mapped = geometry_.map(position);
    slot.place = geometry_.clamp(mapped);
    *out = {.change = change,
            .slot = slot.number,
            .position = slot.place,
            .pressure = static_cast<float>(slot.pressure)};
    if (has_sizes_)
        out->length_mm = static_cast<float>(slot.major * geometry_.unit_mm());
    // Panels that declare a wrong range stay well within a whole screen of it.
    if (const Millimetres beyond = mapped - slot.place; beyond != Millimetres{})
        out->far_outside =
            std::abs(beyond.x) > geometry_.size().x || std::abs(beyond.y) > geometry_.size().y;
    return out + 1;
}

inline Contact* Slots::follow(Slot& slot, Contact* out) const {
    if (jitter_ > 0 && std::abs(std::int64_t{slot.position.x} - slot.reported.x) <= jitter_ &&
        std::abs(std::int64_t{slot.position.y} - slot.reported.y) <= jitter_)
        return out;
    const Millimetres before = slot.place;
    Contact* const end = report(Contact::Change::moved, slot, slot.position, out);
    return slot.place == before ? out : end;
}

Contact* Slots::settle(Slot& slot, Contact* out) const {
    using enum Contact::Change;
    const unsigned learnt = slot.news & new_position & ~slot.known;
    slot.known |= learnt;

    if ((slot.news & new_contact) != 0 || !is_touching(slot)) {
        // Some panels take a contact back by calling it a palm as they lift it.
        const bool taken_back = slot.tool == MT_TOOL_PALM && !is_touching(slot);
        if (slot.is_reported())
            out = report(taken_back ? rejected : lifted, slot, slot.reported, out);
        slot.state = State::up;
    }
    if (!is_touching(slot) || slot.state == State::ignored)
        return out;
    if (slot.tool == MT_TOOL_PALM) {
        if (slot.is_reported())
            out = report(rejected, slot, slot.reported, out);
        slot.state = State::ignored;
        return out;
    }

    const State next = slot.known == new_position ? State::down : State::guessed;
    if (std::exchange(slot.state, next) == State::up)
        return report(landed, slot, slot.position, out);
    if (learnt != 0)
        out = report(relocated, slot,
                     {(learnt & new_x) != 0 ? slot.position.x : slot.reported.x,
                      (learnt & new_y) != 0 ? slot.position.y : slot.reported.y},
                     out);
    Contact* const end = follow(slot, out);
    // A palm may grow without moving.
    return end == out && (slot.news & new_size) != 0 ? report(moved, slot, slot.reported, out)
                                                     : end;
}

[[gnu::hot]] std::span<const Contact> Slots::commit() {
    Contact* out = contacts_.data();
    for (Slot* slot : std::span(changed_.data(), std::exchange(changed_end_, changed_.data()))) {
        const bool only_moved = slot->state == State::down && slot->news <= new_position;
        out = only_moved ? follow(*slot, out) : settle(*slot, out);
        slot->news = 0;
    }
    return {contacts_.data(), out};
}

void Slots::abandon() {
    commit();
    for (Slot& slot : slots_)
        slot.state = is_touching(slot) ? State::ignored : State::up;
}

void Slots::doubt_positions() {
    abandon();
    for (Slot& slot : slots_)
        slot.known = 0;
}

} // namespace gestured
