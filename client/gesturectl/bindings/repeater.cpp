#include "client/gesturectl/bindings/repeater.hpp"

#include "protocol/model/direction.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

namespace gestured::ctl {
namespace {

constexpr double rounding_mm = 1e-6;
/// libinput does not say how far apart fingers are on a touchpad.
constexpr double touchpad_span_mm = 40;

/// The width of the fingers when they landed: for two, the distance between them.
double first_span_of(const Event& event, const Device& device) {
    if (!event.has_position)
        return touchpad_span_mm;
    double radii = 0;
    for (const ScreenPoint point : std::span(event.points).first(event.fingers))
        radii += length(on_glass(point - event.position, device));
    return 2 * radii / event.fingers / event.scale;
}

} // namespace

Repeater::Repeater(const Event& begin, Device device, const Selector& selector)
    : latest_(begin), device_(std::move(device)), first_span_mm_(first_span_of(begin, device_)) {
    latest_.angle_deg = 0;
    rebind(selector);
}

void Repeater::rebind(const Selector& selector) {
    const std::vector<Group> earlier = std::exchange(groups_, {});
    candidates_ = selector.repeating(latest_, device_);
    for (const Binding* binding : candidates_) {
        const double repeat_mm = *binding->repeat_mm;
        const auto place_in = [&](auto& groups) {
            return std::ranges::lower_bound(groups, repeat_mm, {}, &Group::repeat_mm);
        };
        auto group = place_in(groups_);
        if (group == groups_.end() || group->repeat_mm != repeat_mm) {
            const auto before = place_in(earlier);
            const bool goes_on = before != earlier.end() && before->repeat_mm == repeat_mm;
            group = groups_.insert(group, {repeat_mm, goes_on ? before->reached : path_, {}});
        }
        group->bindings.push_back(binding);
    }
}

void Repeater::follow(const Event& event, const Selector& selector, const Fire& fire) {
    const bool starts_differently = event.fingers != latest_.fingers || event.edge != latest_.edge;
    extend_path(event);
    latest_ = event;
    if (starts_differently)
        rebind(selector);
    is_committed_ = is_committed_ || !(may_yet_be_a_tap() || may_yet_gain_fingers(selector));
    if (!is_committed_)
        return;
    for (Group& group : groups_) {
        const double least = group.repeat_mm - rounding_mm;
        while (dot(path_ - group.reached, path_ - group.reached) >= least * least)
            fire_stretch(group, selector, fire);
    }
}

void Repeater::extend_path(const Event& event) {
    if (event.type == Type::swipe) {
        path_ = event.travel;
        return;
    }
    const double span_mm = first_span_mm_ * event.scale;
    const double turn = (event.angle_deg - latest_.angle_deg) * std::numbers::pi / 180;
    path_ = {span_mm - first_span_mm_, path_.y + turn * span_mm};
}

/// What has been run cannot be taken back when the gesture is cancelled at its lift.
bool Repeater::may_yet_be_a_tap() const {
    const double fingers_moving = latest_.type == Type::pinch ? 2 : 1;
    return latest_.phase != Phase::end && latest_.duration <= device_.settings.hold_ms &&
           length(path_) <= fingers_moving * device_.settings.tap_mm;
}

/// The first finger of a hand that lands on the move is a swipe of its own for a moment.
bool Repeater::may_yet_gain_fingers(const Selector& selector) const {
    return latest_.phase != Phase::end && latest_.fingers < selector.most_moving_fingers() &&
           latest_.duration <= device_.settings.gather_ms + device_.settings.stray_ms;
}

void Repeater::fire_stretch(Group& group, const Selector& selector, const Fire& fire) {
    const Millimetres way = (path_ - group.reached) / length(path_ - group.reached);
    group.reached += way * group.repeat_mm;

    // A minimum distance still counts from the start of the gesture.
    const Movement movement =
        latest_.type == Type::swipe
            ? Movement{.direction = dominant_direction(way),
                       .diagonal = diagonal_of(way),
                       .distance_mm = length(group.reached) + rounding_mm}
            : Movement{.distance_mm = length(latest_.travel), .spread = way.x, .twist = way.y};
    const auto is_met = [&](const Binding* binding) {
        return matches_movement(binding->on, movement);
    };
    if (std::ranges::none_of(group.bindings, is_met))
        return;

    Selection selection;
    std::ranges::copy_if(candidates_, std::back_inserter(selection), is_met);
    give_way(selection);
    stop_at_final(selection);
    Event stretch = latest_;
    stretch.direction = movement.direction;
    for (const Binding* binding : selection) {
        if (binding->repeat_mm != group.repeat_mm)
            continue;
        if (binding->is_final)
            first_final_ = std::min(first_final_, selector.place_of(*binding));
        fire(*binding, stretch);
    }
}

} // namespace gestured::ctl
