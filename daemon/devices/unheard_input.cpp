#include "daemon/devices/unheard_input.hpp"

#include <algorithm>

namespace gestured {

void UnheardInput::restart(const EvdevNode& node, std::span<const RawEvent> state) {
    after_last_event_ = node.snapshot();
    held_ids_ = after_last_event_->tracking_ids;
    const bool has_slots = !held_ids_.empty();
    std::erase(held_ids_, -1);
    const auto is_press = [](const RawEvent& key) { return key.type == EV_KEY && key.value != 0; };
    if (has_slots ? held_ids_.empty() : std::ranges::none_of(state, is_press))
        held_since_.reset();
    else if (!held_since_)
        held_since_ = state.front().time;
}

void UnheardInput::heard(const EvdevNode& node, std::span<const RawEvent> events) {
    if (!events.empty())
        after_last_event_.reset();
    if (std::ranges::none_of(events, &RawEvent::is_lift))
        return;
    after_last_event_ = node.snapshot();
    std::erase_if(held_ids_, [&](std::int32_t id) {
        return std::ranges::count(after_last_event_->tracking_ids, id) == 0;
    });
    if (held_ids_.empty())
        held_since_.reset();
}

bool UnheardInput::missed_a_touch(const EvdevNode& node) {
    const EvdevNode::Snapshot now = node.snapshot();
    if (!after_last_event_)
        after_last_event_ = now;
    return now != *after_last_event_;
}

} // namespace gestured
