#include "client/gesturectl/bindings/matcher.hpp"

#include "protocol/model/deadline.hpp"

#include <algorithm>
#include <utility>

namespace gestured::ctl {
namespace {

/// An event reaches us a little after the time that it carries.
constexpr Duration delivery_allowance = std::chrono::milliseconds(20);
constexpr Time never = Time::max();

bool is_closing(const Event& event) {
    return event.phase == Phase::end || event.phase == Phase::cancel;
}

/// From the first landing of a tap like this one until it is reported, at most.
Duration longest_tap(const Event& tap, const Settings& settings) {
    const Duration uneven = tap.fingers > 1 ? settings.gather_ms + settings.settle_ms : Duration(0);
    return settings.hold_ms + uneven + settings.dropout_ms;
}

/// How long after its event a hold or idleness meets the binding.
Duration delay_of(const Binding& binding, const Event& event, const Settings& settings) {
    // A hold begins hold_ms after its last finger lands, however long the first has been down.
    const Duration so_far =
        event.type == Type::hold ? std::min(event.duration, settings.hold_ms) : event.duration;
    return std::max(least_duration(binding.on) - so_far, Duration(0));
}

} // namespace

void Matcher::set_bindings(Bindings bindings, bool hears_touches) {
    tracker_.set_shapes(std::move(bindings.shapes));
    selector_ = std::make_unique<Selector>(std::move(bindings));
    hears_touches_ = hears_touches;
    if (!selector_->has(shape_type))
        tracker_.clear();
    if (!selector_->has(Type::idle))
        forget_idleness();
    for (Waiting& waiting : waiting_)
        if (waiting.event.type != Type::tap)
            schedule(waiting);
    for (Repeater& movement : movements_)
        movement.rebind(*selector_);
}

void Matcher::feed(const Event& event, const Device& device) {
    advance(event.time);
    switch (event.type) {
    case Type::tap: on_tap(event, as_viewed(device)); break;
    case Type::touch: on_touch(event); break;
    case Type::swipe:
    case Type::pinch: on_movement(event, device); break;
    case Type::hold:
        if (event.phase == Phase::begin)
            schedule(waiting_.emplace_back(Waiting{never, event, device}));
        else if (is_closing(event))
            std::erase_if(waiting_, [&](const Waiting& waiting) {
                return waiting.event.type == Type::hold && waiting.event.id == event.id;
            });
        break;
    case Type::idle:
        forget_idleness();
        schedule(waiting_.emplace_back(Waiting{never, event, device}));
        break;
    case Type::active:
        forget_idleness();
        fire_all(selector_->select(event, device), event, event.time);
        break;
    }
    if (selector_->has(shape_type) && event.has_position)
        on_stroke(event, device);
    advance(event.time);
}

std::optional<Time> Matcher::deadline() const {
    return earliest(first_due(), tracker_.deadline());
}

std::optional<Time> Matcher::first_due() const {
    const auto first = std::ranges::min_element(waiting_, {}, &Waiting::due);
    return first == waiting_.end() || first->due == never ? std::nullopt
                                                          : std::optional(first->due);
}

void Matcher::advance(Time now) {
    for (auto due = deadline(); due && *due <= now; due = deadline()) {
        if (due != first_due()) {
            tracker_.advance(*due, drawn_);
            fire_shapes(*due);
            continue;
        }
        const auto first = std::ranges::find(waiting_, *due, &Waiting::due);
        if (first->event.type != Type::tap) {
            fire_timed(*first);
            continue;
        }
        const Waiting tap = std::move(*first);
        waiting_.erase(first);
        fire_all(selector_->select(tap.event, tap.device), tap.event, tap.due);
    }
}

void Matcher::forget_idleness() {
    std::erase_if(waiting_,
                  [](const Waiting& waiting) { return waiting.event.type == Type::idle; });
}

void Matcher::on_stroke(const Event& event, const Device& device) {
    if (event.phase != Phase::update)
        drawn_on_[event.device] = as_viewed(device);
    tracker_.feed(event, drawn_on_[event.device].size, drawn_);
    fire_shapes(event.time);
}

void Matcher::fire_shapes(Time due) {
    for (const shapes::DrawnShape& shape : std::exchange(drawn_, {})) {
        Selection selection = selector_->select(shape.event, drawn_on_[shape.event.device]);
        std::erase_if(selection, [&](const Binding* each) { return each->on.shape != shape.name; });
        fire_all(std::move(selection), shape.event, due);
    }
}

void Matcher::on_tap(const Event& tap, const Device& device) {
    const auto is_earlier_tap = [&](const Waiting& waiting) {
        return waiting.event.type == Type::tap && waiting.event.device == tap.device;
    };
    // Events do not say which tap one repeats, and two people count theirs separately. Shortcuts
    // have no position, so all are near.
    const auto is_near = [&](const Waiting& waiting) {
        return length(on_glass(waiting.event.start - tap.start, device)) <=
               2 * device.settings.multi_tap_mm;
    };
    const auto repeated = std::find_if(waiting_.rbegin(), waiting_.rend(), [&](const auto& each) {
        return is_earlier_tap(each) && is_near(each) && each.event.fingers == tap.fingers &&
               each.event.count + 1 == tap.count;
    });
    if (repeated != waiting_.rend())
        waiting_.erase(std::next(repeated).base());

    const bool waits = selector_->has_higher_count(tap, device);
    Time due = tap.time;
    if (waits)
        due += multi_tap(device) + delivery_allowance +
               (hears_touches_ ? Duration(0) : longest_tap(tap, device.settings));
    // A tap that still waits on this spot was the last of its count. One elsewhere may yet be
    // repeated, and keeps its turn before this one.
    for (Waiting& waiting : waiting_) {
        if (is_earlier_tap(waiting) && tap.has_position && is_near(waiting))
            waiting.due = tap.time;
        else if (is_earlier_tap(waiting) && waits)
            due = std::max(due, waiting.due);
    }
    waiting_.push_back({due, tap, device});
}

void Matcher::on_touch(const Event& touch) {
    if (touch.phase != Phase::begin)
        return;
    for (auto& [due, tap, device, fired_through] : waiting_)
        if (tap.type == Type::tap && tap.device == touch.device &&
            touch.time <= tap.time + multi_tap(device) + device.settings.gather_ms)
            due =
                std::max(due, touch.time + longest_tap(tap, device.settings) + delivery_allowance);
}

void Matcher::on_movement(const Event& event, const Device& device) {
    if (event.phase == Phase::begin)
        movements_.emplace_back(event, as_viewed(device), *selector_);
    const auto movement = std::ranges::find(movements_, event.id, &Repeater::id);
    std::size_t first_final = SIZE_MAX;
    if (movement != movements_.end()) {
        if (event.phase != Phase::cancel)
            movement->follow(event, *selector_, [this](const Binding& binding, const Event& part) {
                fire(binding, part, part.time);
            });
        first_final = movement->first_final();
        if (is_closing(event))
            movements_.erase(movement);
    }
    if (event.phase != Phase::end)
        return;
    Selection selection = selector_->select(event, device);
    std::erase_if(selection, [&](const Binding* binding) {
        return selector_->place_of(*binding) > first_final;
    });
    fire_all(std::move(selection), event, event.time);
}

void Matcher::fire_timed(Waiting& waiting) const {
    const Duration delay = waiting.due - waiting.event.time;
    const auto delay_for = [&](const Binding* binding) {
        return delay_of(*binding, waiting.event, waiting.device.settings);
    };
    // Those that have fired stay until the cut, since a final one holds back later ones for good.
    Selection selection = selector_->select(waiting.event, waiting.device);
    std::erase_if(selection, [&](const Binding* binding) { return delay_for(binding) > delay; });
    stop_at_final(selection);
    std::erase_if(selection, [&](const Binding* binding) { return delay_for(binding) < delay; });

    Event event = waiting.event;
    if (event.type == Type::hold && delay > Duration(0))
        event.phase = Phase::update;
    event.time += delay;
    event.duration += delay;
    waiting.fired_through = delay;
    schedule(waiting);
    fire_all(std::move(selection), event, event.time);
}

void Matcher::schedule(Waiting& waiting) const {
    waiting.due = never;
    for (const Binding* binding : selector_->select(waiting.event, waiting.device))
        if (const Duration delay = delay_of(*binding, waiting.event, waiting.device.settings);
            delay > waiting.fired_through)
            waiting.due = std::min(waiting.due, waiting.event.time + delay);
}

Duration Matcher::multi_tap(const Device& device) const {
    return selector_->bindings().multi_tap.value_or(device.settings.multi_tap_ms);
}

Device Matcher::as_viewed(Device device) const {
    const Rotation rotation = selector_->bindings().rotation;
    if (rotation == Rotation::quarter || rotation == Rotation::three_quarters)
        std::swap(device.size.x, device.size.y);
    return device;
}

void Matcher::fire_all(Selection selection, const Event& event, Time due) const {
    stop_at_final(selection);
    for (const Binding* binding : selection)
        fire(*binding, event, due);
}

void Matcher::fire(const Binding& binding, Event event, Time due) const {
    if (binding.on.zone)
        event.zone = ZoneName(binding.on.zone->name);
    fire_(binding, event, due);
}

} // namespace gestured::ctl
