#include "client/input/dispatcher.hpp"

#include "client/input/open_events.hpp"

namespace gestured::client {
namespace {

/// Far more than can lift between the first and the last finger of one tap.
constexpr std::size_t max_withheld_lifts = 256;

InputEvent cancel_after(const InputEvent& last, Time now) {
    InputEvent cancel = cancel_of(last, now);
    cancel.velocity_mm_s = {};
    cancel.change = {};
    return cancel;
}

template <typename AnyEvent>
bool has_touch(const AnyEvent& gesture, std::uint64_t touch) {
    const auto touches = std::span(gesture.touches).first(gesture.fingers);
    return gesture.has_position &&
           std::find(touches.begin(), touches.end(), touch) != touches.end();
}

} // namespace

[[gnu::hot]] void Dispatcher::deliver(const Event& raw, const Mapping& mapping, Gate gate) {
    Track* const track = find_track(raw.id);
    if (track == nullptr) {
        if (is_instant(raw.type))
            tap(raw, mapping, gate);
        else if (raw.phase == Phase::begin)
            begin(raw, mapping, gate);
        return;
    }
    if (raw.phase == Phase::begin)
        return;
    track->take(raw, mapping);
    if (track->event.type == Type::touch && track->holder != Track::Holder::nobody)
        fingers_.follow(track->event);
    if (raw.phase == Phase::update) {
        update(*track);
    } else {
        close_track(*track);
        release(*track);
    }
}

void Dispatcher::tap(const Event& raw, const Mapping& mapping, Gate gate) {
    if (gate.ignoring || has_withheld_touch(raw))
        return;
    Translator tap;
    tap.restart(raw);
    tap.take(raw, mapping);
    if (polling)
        polled.push_back(tap.event);
    listeners.find(tap.event, gate.paused, audience_);
    for (const auto& listener : audience_)
        call(*listener, tap.event);
}

void Dispatcher::begin(const Event& raw, const Mapping& mapping, Gate gate) {
    const bool is_touch = raw.type == Type::touch;
    if (!is_touch && (gate.ignoring || has_withheld_touch(raw)))
        return;
    // Ids only grow, until another source starts them again.
    if (is_touch)
        std::erase_if(withheld_lifts_, [&](std::uint64_t id) { return id >= raw.id; });

    Track& track = open_track();
    track.restart(raw);
    track.take(raw, mapping);
    if (is_touch) {
        // The daemon leaves out what lands outside, once the latest viewport has reached it.
        if (gate.ignoring || mapping.is_outside(raw.position)) {
            track.holder = Track::Holder::nobody;
            return;
        }
        track.event.index = fingers_.land(track.event);
    }

    listeners.find(track.event, gate.paused, audience_);
    for (const auto& listener : audience_) {
        if (!listener->alive())
            continue;
        if (listener->wants(On::updated))
            track.updated.push_back(listener);
        if (listener->wants(On::released))
            track.released.push_back(listener);
        const bool claimed = listener->wants(On::pressed) && call(*listener, track.event);
        if (is_touch && (claimed || listener->options.claims)) {
            give_to_claimant(track);
            return;
        }
    }
    track.polled = polling;
    if (polling)
        polled.push_back(track.event);
}

void Dispatcher::update(Track& track) {
    for (const auto& listener : track.updated) {
        if (call(*listener, track.event) && track.event.type == Type::touch) {
            take_touch(track, *listener);
            return;
        }
    }
    if (track.polled)
        polled.push_back(track.event);
}

/// Tells everyone of the track's last event.
void Dispatcher::release(Track& track) {
    for (const auto& listener : track.released)
        call(*listener, track.event);
    if (track.polled)
        polled.push_back(track.event);
    track.polled = false;
    track.updated.clear();
    track.released.clear();
}

/// A touch stays open, since its gestures must go on being withheld.
void Dispatcher::cancel(Track& track, Time now) {
    track.event = cancel_after(track.event, now);
    if (track.event.type != Type::touch)
        close_track(track);
    else if (std::exchange(track.holder, Track::Holder::nobody) != Track::Holder::nobody)
        fingers_.follow(track.event);
    release(track);
}

/// Takes those for whom `leaves` holds out of the audience, with a cancel.
template <typename Leaves>
void Dispatcher::dismiss(Track& track, Time now, Leaves leaves) {
    std::erase_if(track.updated, leaves);
    const InputEvent cancel = cancel_after(track.event, now);
    for (const auto& listener : track.released)
        if (leaves(listener))
            call(*listener, cancel);
    std::erase_if(track.released, leaves);
}

void Dispatcher::give_to_claimant(Track& touch) {
    if (std::exchange(touch.holder, Track::Holder::claimant) != Track::Holder::claimant)
        new_claim = touch.event.id;
}

void Dispatcher::take_touch(Track& touch, const Listener& claimant) {
    const Time now = touch.event.time;
    give_to_claimant(touch);
    for (std::size_t i = open_.size(); i-- > 0;)
        if (open_[i]->event.type != Type::touch && has_touch(open_[i]->event, touch.event.id))
            cancel(*open_[i], now);
    dismiss(touch, now, [&](const auto& listener) { return claimant.hears_before(*listener); });
    if (std::exchange(touch.polled, false))
        polled.push_back(cancel_after(touch.event, now));
}

// These two go from the latest to the earliest, so that gestures end before their touches.

void Dispatcher::pause(Time now) {
    for (std::size_t i = open_.size(); i-- > 0;)
        dismiss(*open_[i], now,
                [](const auto& listener) { return !listener->options.when_paused; });
}

void Dispatcher::disown_all(Time now) {
    for (std::size_t i = open_.size(); i-- > 0;)
        cancel(*open_[i], now);
}

bool Dispatcher::is_down(Type type, std::uint32_t fingers,
                         std::optional<std::string_view> zone) const {
    return std::any_of(open_.begin(), open_.end(), [&](const auto& track) {
        const InputEvent& event = track->event;
        return event.type == type && track->holder != Track::Holder::nobody &&
               (fingers == any_fingers || fingers == event.fingers) &&
               (!zone || *zone == event.zone.view());
    });
}

Dispatcher::Track& Dispatcher::open_track() {
    if (spare_.empty())
        spare_.push_back(std::make_unique<Track>());
    open_.push_back(std::move(spare_.back()));
    spare_.pop_back();
    open_.back()->holder = Track::Holder::everyone;
    return *open_.back();
}

/// The track stays as it is until the next one opens.
void Dispatcher::close_track(const Track& track) {
    if (track.holder != Track::Holder::everyone) {
        withheld_lifts_.reserve(max_withheld_lifts);
        if (withheld_lifts_.size() == max_withheld_lifts)
            withheld_lifts_.erase(withheld_lifts_.begin());
        withheld_lifts_.push_back(track.event.id);
    }
    const auto place = std::find_if(open_.begin(), open_.end(),
                                    [&](const auto& open) { return open.get() == &track; });
    spare_.push_back(std::move(*place));
    open_.erase(place);
}

[[gnu::hot]] Dispatcher::Track* Dispatcher::find_track(std::uint64_t id) const {
    const auto place = std::find_if(open_.begin(), open_.end(),
                                    [&](const auto& track) { return track->event.id == id; });
    return place == open_.end() ? nullptr : place->get();
}

bool Dispatcher::has_withheld_touch(const Event& gesture) const {
    return std::any_of(open_.begin(), open_.end(),
                       [&](const auto& track) {
                           return track->holder != Track::Holder::everyone &&
                                  has_touch(gesture, track->event.id);
                       }) ||
           std::any_of(withheld_lifts_.begin(), withheld_lifts_.end(),
                       [&](std::uint64_t id) { return has_touch(gesture, id); });
}

[[gnu::hot]] bool Dispatcher::call(Listener& listener, const InputEvent& event) {
    claim_made_ = false;
    try {
        listener.call(event);
    } catch (...) {
        if (!std::current_exception())
            throw; // The thread is being cancelled.
        // The rest of the audience is owed this event all the same.
        if (!failure_)
            failure_ = std::current_exception();
    }
    return claim_made_;
}

} // namespace gestured::client
