#include "daemon/filter/relay.hpp"

#include <algorithm>

namespace gestured::filter {

Relay::Relay(Desktop& desktop, const Description& clone, const Setup& setup,
             std::span<const RawEvent> state)
    : desktop_(desktop), surface_(surface_of(clone)), setup_(setup), panel_(surface_),
      arbiter_(setup.geometry.size(), setup.settings, setup.config),
      encoder_(clone, panel_.slots().size()), slots_(panel_.slots().size()),
      now_(state.back().time) {
    partial_frame_.reserve(max_frame_events);
    contacts_.reserve(4 * slots_.size());
    panel_.apply(state.subspan(1));
    encoder_.reset(panel_);
    carry_out({}, {});
}

void Relay::configure(Time now, const Setup& setup) {
    advance(now);
    setup_ = setup;
    carry_out(arbiter_.configure(now, setup.geometry.size(), setup.settings, setup.config), {});
}

void Relay::set_claims(Time now, std::span<const PanelClaim> claims) {
    advance(now);
    carry_out(arbiter_.set_claims(now, claims), {});
}

void Relay::advance(Time now) {
    while (deadline() && *deadline() <= now) {
        now_ = std::max(now_, *deadline());
        carry_out(arbiter_.advance(*deadline()), {});
    }
    now_ = std::max(now_, now);
}

bool Relay::feed(std::span<const RawEvent> events) {
    auto start = events.begin();
    for (auto event = start; event != events.end(); ++event) {
        if (event->type != EV_SYN || event->code == SYN_MT_REPORT)
            continue;
        std::span frame(std::exchange(start, event + 1), event + 1);
        if (event->code == SYN_DROPPED || partial_frame_.size() + frame.size() > max_frame_events)
            return false;
        if (event->code != SYN_REPORT) {
            start = frame.begin();
            continue;
        }
        if (!partial_frame_.empty()) {
            partial_frame_.insert(partial_frame_.end(), frame.begin(), frame.end());
            frame = partial_frame_;
        }
        feed_frame(frame, /*may_pass=*/true);
        partial_frame_.clear();
    }
    if (partial_frame_.size() + (events.end() - start) > max_frame_events)
        return false;
    partial_frame_.insert(partial_frame_.end(), start, events.end());
    return true;
}

void Relay::restore(std::span<const RawEvent> state) {
    partial_frame_.clear();
    feed_frame(state.subspan(1), /*may_pass=*/false);
}

void Relay::feed_frame(std::span<const RawEvent> frame, bool may_pass) {
    if (deadline())
        advance(frame.back().time);
    const bool same_slot = encoder_.current_slot() == panel_.current_slot();
    // Most frames only move fingers that the desktop has, and need not wait to be looked at.
    const bool only_moves = may_pass && same_slot && !withholding_ &&
                            surface_.protocol == TouchProtocol::slots &&
                            std::ranges::count(frame, ABS_MT_TRACKING_ID, &RawEvent::code) == 0;
    if (only_moves)
        desktop_.write(frame);

    now_ = std::max(now_, frame.back().time);
    panel_.apply(frame);
    const std::span<const Ruling> rulings = arbitrate(frame.back());
    if (!only_moves) {
        if (!may_pass || (!same_slot && !panel_.changed().empty()) || !can_pass(rulings)) {
            carry_out(rulings, frame);
            return;
        }
        desktop_.write(frame);
    }
    encoder_.follow(panel_);
    encoder_.follow_slot(same_slot ? panel_.current_slot() : Encoder::unknown_slot);
    for (const std::uint16_t slot : panel_.changed())
        slots_[slot].forwarded = panel_.slots()[slot].now.down;
    if (only_moves && !rulings.empty())
        carry_out(rulings, {});
}

std::span<const Ruling> Relay::arbitrate(const RawEvent& report) {
    using enum Contact::Change;
    contacts_.clear();
    std::optional<RawPoint> landing;
    for (const std::uint16_t number : panel_.changed()) {
        const PanelState::Slot& slot = panel_.slots()[number];
        const bool ended = panel_.has_ended(slot);
        if (ended) {
            // Panels take a contact back by calling it a palm, and the kernel by a forced release.
            if (report.value == 1 || (!slot.now.down && slot.now.is_palm()))
                contacts_.push_back({rejected, number});
            contacts_.push_back({lifted, number});
        }
        if (!slot.now.down)
            continue;
        const bool is_new = ended || !slot.before.down;
        if (is_new)
            landing = slot.now.position();
        contacts_.push_back(
            {is_new ? landed : moved, number, setup_.geometry.place(slot.now.position())});
        if (slot.now.is_palm())
            contacts_.push_back({rejected, number});
    }
    const auto was_down = [](const PanelState::Slot& slot) { return slot.before.down; };
    const bool dark = landing && setup_.config.wake &&
                      std::ranges::none_of(panel_.slots(), was_down) && desktop_.wake(*landing);
    return arbiter_.feed({report.time, contacts_}, dark);
}

/// Whether the frame would do to the clone what it did to the panel, and should.
bool Relay::can_pass(std::span<const Ruling> rulings) const {
    const auto is_forward = [](const Ruling& ruling) {
        return ruling.kind == Ruling::Kind::forward;
    };
    const auto was_the_same = [&](std::uint16_t slot) {
        return encoder_.shown(slot) == panel_.slots()[slot].before;
    };
    return !withholding_ && std::ranges::all_of(rulings, is_forward) &&
           std::ranges::all_of(panel_.changed(), was_the_same);
}

void Relay::carry_out(std::span<const Ruling> rulings, std::span<const RawEvent> frame) {
    replay_held(rulings);
    if (!frame.empty())
        lift_ended();
    for (const Ruling& ruling : rulings) {
        if (ruling.kind == Ruling::Kind::hold)
            slots_[ruling.slot].landing = panel_.slots()[ruling.slot].now;
        if (!ruling.lifted)
            slots_[ruling.slot].forwarded =
                ruling.kind == Ruling::Kind::forward || ruling.kind == Ruling::Kind::release;
    }

    withholding_ = false;
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
        const RawContact& contact = panel_.slots()[slot].now;
        if (slots_[slot].forwarded)
            encoder_.show(slot, contact);
        else
            encoder_.hide(slot);
        withholding_ |= contact.down && !slots_[slot].forwarded;
    }
    encoder_.pass_others(frame);
    encoder_.end_frame(panel_.current_slot());
    if (const std::span<const RawEvent> events = encoder_.take(now_); !events.empty())
        desktop_.write(events);

    for (const Ruling& ruling : rulings)
        if (ruling.kind == Ruling::Kind::swallow && ruling.cause == Ruling::Cause::right_click)
            desktop_.right_click(panel_.slots()[ruling.slot].now.position());
}

void Relay::lift_ended() {
    for (const std::uint16_t slot : panel_.changed()) {
        if (!panel_.has_ended(panel_.slots()[slot]))
            continue;
        // Some panels take a contact back by calling it a palm as they lift it.
        if (const RawContact& now = panel_.slots()[slot].now;
            surface_.protocol == TouchProtocol::slots && encoder_.shown(slot).down && !now.down)
            encoder_.show(slot, now);
        encoder_.hide(slot);
        slots_[slot].forwarded = false;
    }
}

/// The two frames that may come before the present one: held contacts land, and then those that are
/// about to leave the clone take their last positions.
void Relay::replay_held(std::span<const Ruling> rulings) {
    for (const Ruling& ruling : rulings)
        if (ruling.kind == Ruling::Kind::release)
            encoder_.show(ruling.slot, slots_[ruling.slot].landing);
    encoder_.end_frame(panel_.current_slot());

    for (const Ruling& ruling : rulings)
        if (ruling.kind == Ruling::Kind::release && ruling.lifted)
            encoder_.show(ruling.slot, panel_.slots()[ruling.slot].before);
        else if (ruling.kind == Ruling::Kind::retract)
            disarm(ruling.slot);
    encoder_.end_frame(panel_.current_slot());
}

/// Keeps a contact from clicking as it lifts, in the configured way.
void Relay::disarm(std::size_t slot) {
    RawContact contact = encoder_.shown(slot);
    if (!contact.down)
        return;
    const auto far_end = [](const Axis& axis, std::int32_t at) {
        return double(at) - axis.minimum < axis.steps() / 2 ? axis.maximum : axis.minimum;
    };
    switch (setup_.config.retract) {
    case Retraction::lift: break;
    case Retraction::park:
        contact[ABS_MT_POSITION_X] = far_end(surface_.x, contact.position().x);
        contact[ABS_MT_POSITION_Y] = far_end(surface_.y, contact.position().y);
        break;
    case Retraction::cancel: contact[ABS_MT_TOOL_TYPE] = MT_TOOL_PALM; break;
    }
    encoder_.show(slot, contact);
}

void Relay::retract_all(Time now) {
    now_ = std::max(now_, now);
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
        disarm(slot);
        slots_[slot].forwarded = false;
    }
    encoder_.end_frame(panel_.current_slot());
    carry_out({}, {});
}

} // namespace gestured::filter
