#include "client/gesturectl/bindings/selector.hpp"

#include "protocol/model/shortcut.hpp"

#include <algorithm>

namespace gestured::ctl {
namespace {

/// The daemon sends no accidents to a user who hears only shortcuts. For one who hears everything,
/// the same ones are left out here.
bool is_deliberate(const Condition& condition, const Event& event, const Settings& settings) {
    if (event.shortcut || condition.min_distance_mm || !(event.has_position || event.has_motion))
        return true;
    // To a binding that asks for no edge, one finger that starts at an edge is just one finger.
    if (is_shortcut(event.type, event.fingers, condition.edge.value_or(Edge::none)))
        return false;
    return event.type != Type::swipe || length(event.travel) >= settings.shortcut_mm;
}

} // namespace

Selector::Selector(Bindings bindings) : bindings_(std::move(bindings)) {
    for (const Binding& binding : bindings_.list) {
        (binding.repeat_mm ? repeating_ : once_)[index_of(binding.on.type)].push_back(&binding);
        if (is_multi_tap(binding.on))
            multi_taps_.push_back(&binding);
        if (binding.on.type == Type::swipe || binding.on.type == Type::pinch)
            most_moving_fingers_ = std::max(most_moving_fingers_, binding.on.fingers.value_or(0));
    }
}

Selection Selector::select(const Event& event, const Device& device) const {
    // Rounded as a shortcut is, a pinch meets the same conditions for every user.
    Event rounded = event;
    coarsen(rounded);
    const Movement movement = movement_of(rounded);

    Selection selection;
    for (const Binding* binding : once_[index_of(event.type)])
        if (matches_start(binding->on, event, device.name) &&
            matches_movement(binding->on, movement) &&
            is_deliberate(binding->on, event, device.settings))
            selection.push_back(binding);
    give_way(selection);
    return selection;
}

Selection Selector::repeating(const Event& event, const Device& device) const {
    Selection selection;
    for (const Binding* binding : repeating_[index_of(event.type)])
        if (matches_start(binding->on, event, device.name))
            selection.push_back(binding);
    return selection;
}

bool Selector::has_higher_count(Event tap, const Device& device) const {
    const std::uint32_t so_far = tap.count;
    return std::ranges::any_of(multi_taps_, [&](const Binding* binding) {
        tap.count = *binding->on.count;
        return tap.count > so_far && matches_start(binding->on, tap, device.name);
    });
}

void give_way(Selection& selection) {
    const auto any = [&](bool (*test)(const Condition&)) {
        return std::ranges::any_of(selection, test, &Binding::on);
    };
    const bool diagonal = any(is_diagonal);
    const bool multiple = any(is_multi_tap);
    std::erase_if(selection, [&](const Binding* binding) {
        return (diagonal && binding->on.direction && !is_diagonal(binding->on)) ||
               (multiple && !binding->on.count);
    });
}

void stop_at_final(Selection& selection) {
    if (const auto last = std::ranges::find_if(selection, &Binding::is_final);
        last != selection.end())
        selection.erase(std::next(last), selection.end());
}

} // namespace gestured::ctl
