#include "client/gesturectl/bindings/matcher.hpp"

#include "protocol/model/direction.hpp"

#include <algorithm>

namespace gestured::ctl {
namespace {

/// From a tap's landing to its lift, at most.
constexpr Duration longest_tap = Settings{}.hold_ms;
/// An event reaches us a little after the time that it carries.
constexpr Duration delivery_allowance = std::chrono::milliseconds(20);
/// Two hands count their taps separately, and events do not say which tap one repeats. It is never
/// as far away as this share of the screen.
constexpr double beyond_repeating = 0.25;

bool is_closing(const Event& event) {
    return event.phase == Phase::end || event.phase == Phase::cancel;
}

} // namespace

Matcher::Matcher(Bindings bindings, bool hears_touches, Fire fire)
    : bindings_(std::move(bindings)), hears_touches_(hears_touches), fire_(std::move(fire)) {}

void Matcher::feed(const Event& event, std::string_view device_name) {
    advance(event.time);
    device_name_ = device_name;
    switch (event.type) {
    case Type::tap: on_tap(event); break;
    case Type::touch: on_touch(event); break;
    case Type::hold: on_hold(event); break;
    case Type::swipe:
    case Type::pinch: on_movement(event); break;
    }
    advance(event.time);
}

std::optional<Time> Matcher::deadline() const {
    const auto first = std::ranges::min_element(waiting_, {}, &Waiting::due);
    return first == waiting_.end() ? std::nullopt : std::optional(first->due);
}

void Matcher::advance(Time now) {
    while (deadline().value_or(Time::max()) <= now) {
        const auto first = std::ranges::min_element(waiting_, {}, &Waiting::due);
        Waiting ready = *first;
        waiting_.erase(first);
        if (ready.event.type == Type::hold && ready.due > ready.event.time) {
            ready.event.phase = Phase::update;
            ready.event.duration += ready.due - ready.event.time;
            ready.event.time = ready.due;
        }
        fire(ready.binding, ready.event);
    }
}

void Matcher::on_tap(const Event& tap) {
    const auto is_earlier_tap = [&](const Waiting& waiting) {
        return waiting.event.type == Type::tap && waiting.event.device == tap.device;
    };
    const auto is_near = [&](const Waiting& waiting) {
        return length(waiting.event.start - tap.start) < beyond_repeating;
    };
    std::erase_if(waiting_, [&](const Waiting& waiting) {
        return is_earlier_tap(waiting) && is_near(waiting) &&
               waiting.event.fingers == tap.fingers && waiting.event.count + 1 == tap.count;
    });

    const bool waits = could_become_multi_tap(tap);
    Time due = tap.time;
    if (waits)
        due +=
            bindings_.multi_tap + delivery_allowance + (hears_touches_ ? Duration(0) : longest_tap);
    // A near tap that still waits was the last of its count. A far one may yet be repeated, but
    // keeps its turn before this one.
    for (Waiting& waiting : waiting_)
        if (is_earlier_tap(waiting) && (waits || is_near(waiting)))
            waiting.due = is_near(waiting) ? tap.time : std::min(waiting.due, due);
    for (const std::size_t binding : select(tap))
        waiting_.push_back({due, binding, tap});
}

void Matcher::on_touch(const Event& touch) {
    if (touch.phase != Phase::begin)
        return;
    for (Waiting& waiting : waiting_)
        if (waiting.event.type == Type::tap && waiting.event.device == touch.device &&
            touch.time <= waiting.event.time + bindings_.multi_tap + Settings{}.gather_ms)
            waiting.due = std::max(waiting.due, touch.time + longest_tap + delivery_allowance);
}

void Matcher::on_hold(const Event& hold) {
    if (is_closing(hold))
        std::erase_if(waiting_, [&](const Waiting& waiting) {
            return waiting.event.type == Type::hold && waiting.event.id == hold.id;
        });
    if (hold.phase != Phase::begin)
        return;
    for (const std::size_t binding : select(hold)) {
        const std::chrono::duration<double, std::milli> wanted(
            bindings_.list[binding].on.hold_ms.value_or(0));
        const Duration rest = std::chrono::duration_cast<Duration>(wanted) - hold.duration;
        waiting_.push_back({hold.time + std::max(rest, Duration(0)), binding, hold});
    }
}

void Matcher::on_movement(const Event& event) {
    if (event.type == Type::swipe && event.phase == Phase::begin)
        for (std::size_t binding = 0; binding < bindings_.list.size(); ++binding)
            if (bindings_.list[binding].repeat_mm)
                repeats_.push_back({event.id, binding});
    for (Repeat& progress : repeats_)
        if (progress.swipe == event.id && event.phase != Phase::cancel)
            fire_stretches(progress, event);
    if (event.phase == Phase::end)
        for (const std::size_t binding : select(event))
            fire(binding, event);
    if (is_closing(event))
        std::erase_if(repeats_, [&](const Repeat& progress) { return progress.swipe == event.id; });
}

/// Each stretch is matched as a swipe of its own, so that turning back fires the opposite binding.
void Matcher::fire_stretches(Repeat& progress, const Event& swipe) const {
    constexpr double rounding_mm = 1e-6;
    const Binding& binding = bindings_.list[progress.binding];
    while (length(swipe.travel - progress.travel) >= *binding.repeat_mm - rounding_mm) {
        const Millimetres way =
            (swipe.travel - progress.travel) / length(swipe.travel - progress.travel);
        progress.travel += way * *binding.repeat_mm;

        Event stretch = swipe;
        stretch.direction = dominant_direction(way);
        // A minimum distance still counts from the start of the swipe.
        stretch.travel = way * std::max(length(progress.travel) + rounding_mm, *binding.repeat_mm);
        if (matches(binding.on, stretch, device_name_) &&
            std::ranges::binary_search(select(stretch, FireMode::each_stretch), progress.binding)) {
            stretch.travel = swipe.travel;
            fire(progress.binding, stretch);
        }
    }
}

Matcher::Selection Matcher::select(const Event& event, FireMode mode) const {
    Selection selection;
    bool diagonal = false;
    bool counted = false;
    for (std::size_t binding = 0; binding < bindings_.list.size(); ++binding) {
        const Condition& condition = bindings_.list[binding].on;
        if (bindings_.list[binding].repeat_mm.has_value() != (mode == FireMode::each_stretch) ||
            !matches(condition, event, device_name_))
            continue;
        selection.push_back(binding);
        diagonal |= is_diagonal(condition);
        counted |= is_multi_tap(condition);
    }
    std::erase_if(selection, [&](std::size_t binding) {
        const Condition& condition = bindings_.list[binding].on;
        return (diagonal && condition.direction && !is_diagonal(condition)) ||
               (counted && !condition.count);
    });
    return selection;
}

bool Matcher::could_become_multi_tap(Event tap) const {
    const std::uint32_t so_far = tap.count;
    return std::ranges::any_of(bindings_.list, [&](const Binding& binding) {
        tap.count = binding.on.count.value_or(0);
        return tap.count > so_far && matches(binding.on, tap, device_name_);
    });
}

void Matcher::fire(std::size_t binding, Event event) const {
    if (const auto& zone = bindings_.list[binding].on.zone)
        event.zone = ZoneName(zone->name);
    fire_(bindings_.list[binding], event);
}

} // namespace gestured::ctl
