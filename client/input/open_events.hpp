#pragma once

#include <gestured/event.hpp>

#include <algorithm>
#include <vector>

namespace gestured::client {

/// An Event or InputEvent as the cancel that follows it at `now`.
template <typename AnyEvent>
AnyEvent cancel_of(AnyEvent last, Time now) {
    const Duration since = std::max(now - last.time, Duration::zero());
    last.phase = Phase::cancel;
    last.time += since;
    last.duration += since;
    last.velocity = {};
    return last;
}

/// The last event of each gesture and touch that has begun and not ended.
class OpenEvents {
public:
    void note(const Event& event) {
        if (event.phase == Phase::begin) {
            open_.push_back(event);
            return;
        }
        const auto found = std::find_if(open_.begin(), open_.end(),
                                        [&](const Event& open) { return open.id == event.id; });
        if (found == open_.end())
            return;
        if (event.phase == Phase::update)
            *found = event;
        else
            open_.erase(found);
    }

    /// Appends a cancel for each, latest first, so that gestures end before their touches.
    void cancel_all(Time now, std::vector<Event>& events) {
        for (; !open_.empty(); open_.pop_back())
            events.push_back(cancel_of(open_.back(), now));
    }

private:
    std::vector<Event> open_;
};

} // namespace gestured::client
