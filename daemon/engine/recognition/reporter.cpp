#include "daemon/engine/recognition/reporter.hpp"

#include "daemon/engine/recognition/deformation.hpp"
#include "protocol/model/direction.hpp"
#include "protocol/model/shortcut.hpp"

namespace gestured {
namespace {

Edge edge_behind(Millimetres inward) {
    switch (dominant_direction(inward)) {
    case Direction::none: break;
    case Direction::right: return Edge::left;
    case Direction::left: return Edge::right;
    case Direction::down: return Edge::top;
    case Direction::up: return Edge::bottom;
    }
    return Edge::none;
}

bool is_shortcut_phase(Type type, Phase phase) {
    return phase == Phase::end || (type == Type::hold && phase != Phase::update);
}

/// How far a pinch has changed the gap between its fingers, or carried one around another.
double extent_mm(const Gesture& pinch, Fingers fingers) {
    const Deformation change = deformation_since(fingers, &Finger::anchor);
    const double arc_mm = std::abs(pinch.angle_deg) * (std::numbers::pi / 180) *
                          std::min(change.radius_mm, change.new_radius_mm);
    return 2 * std::max(std::abs(change.new_radius_mm - change.radius_mm), arc_mm);
}

/// What shows that a gesture may be an accident, or a one-finger stroke in disguise.
std::optional<Measurement> objection_to_shortcut(const Gesture& gesture, Fingers fingers,
                                                 const Settings& settings) {
    if (gesture.type == Type::swipe && gesture.farthest_mm < settings.shortcut_mm)
        return Measurement("moved", gesture.farthest_mm, &Settings::shortcut_mm);
    if (fingers.empty())
        return std::nullopt;
    if (const Duration apart = last_landing(fingers) - first_landing(fingers);
        apart > settings.gather_ms)
        return Measurement("landed apart by", apart, &Settings::gather_ms);
    if (gesture.type == Type::pinch && extent_mm(gesture, fingers) < settings.shortcut_mm)
        return Measurement("moved", extent_mm(gesture, fingers), &Settings::shortcut_mm);
    if (fingers.size() > 1)
        return std::nullopt;
    const double path_mm =
        fingers[0].path_mm + length(fingers[0].position - fingers[0].stride.place);
    if (length(gesture.travel) < settings.straight_ratio * path_mm)
        return Measurement("got this share of its path", length(gesture.travel) / path_mm,
                           &Settings::straight_ratio);
    return std::nullopt;
}

} // namespace

[[gnu::hot]] void Reporter::gesture(Time now, Phase phase, Gesture& gesture, Fingers fingers) {
    if (!audience_.types.contains(gesture.type))
        return;
    const bool shortcut =
        phase != Phase::update && may_hear_as_shortcut(now, phase, gesture, fingers);
    if (audience_.shortcuts_only && !shortcut)
        return;

    Event& event = add_event(now, gesture.type, phase, gesture.began);
    // Only what is heard takes an id: gaps in them would count the taps that were held back.
    if (gesture.id == 0)
        gesture.id = ++output_->last_id;
    event.id = gesture.id;
    event.fingers = gesture.fingers;
    event.count = gesture.count;
    event.edge = edge_of(gesture);
    event.shortcut = shortcut;
    event.after_hold = gesture.after_hold;
    event.scale = gesture.scale;
    event.angle_deg = gesture.angle_deg;
    if (gesture.type == Type::swipe)
        event.direction = direction_of(gesture);

    if (audience_.shortcuts_only) {
        coarsen(event);
        return;
    }
    if (!fingers.empty())
        add_positions(event, fingers);
    if (gesture.type == Type::swipe || gesture.type == Type::pinch)
        add_motion(event, gesture.travel, gesture.velocity);
}

[[gnu::hot]] bool Reporter::may_hear_as_shortcut(Time now, Phase phase, const Gesture& gesture,
                                                 Fingers fingers) {
    if (!is_shortcut_phase(gesture.type, phase) ||
        !is_shortcut(gesture.type, gesture.fingers, edge_of(gesture)))
        return false;
    if (std::ranges::any_of(fingers, &Finger::has_made_shortcut))
        return false;
    const auto objection = objection_to_shortcut(gesture, fingers, audience_.settings);
    if (objection && audience_.shortcuts_only)
        explain(now, Verdict::not_a_shortcut, fingers, {*objection});
    if (!objection && phase == Phase::end)
        shortcut_ended_ = now;
    return !objection;
}

[[gnu::hot]] void Reporter::touch(Time now, Phase phase, const Finger& finger) {
    if (!wants_touches())
        return;
    Event& event = add_event(now, Type::touch, phase, finger.landed);
    event.id = finger.id;
    event.fingers = 1;
    add_positions(event, {&finger, 1});
    add_motion(event, finger.position - finger.origin,
               phase == Phase::end ? finger.velocity.at_lift(now, audience_.settings)
                                   : finger.velocity.at(now, audience_.settings));
}

void Reporter::explain(Time now, Verdict verdict, Fingers fingers,
                       std::initializer_list<Measurement> measurements) {
    if (!output_->trace)
        return;
    Decision& decision = output_->trace->emplace_back(Decision{now, verdict});
    for (const Finger& finger : fingers)
        decision.touches.push_back(finger.id);
    for (const Measurement& measurement : measurements)
        decision.evidence.emplace_back(measurement, audience_.settings);
}

[[gnu::hot]] Event& Reporter::add_event(Time now, Type type, Phase phase, Time began) {
    Event& event = output_->events.emplace_back();
    event.type = type;
    event.phase = phase;
    event.device = audience_.device;
    event.zone = audience_.zone;
    event.time = now;
    event.duration = now - began;
    return event;
}

[[gnu::hot]] void Reporter::add_positions(Event& event, Fingers fingers) const {
    const Viewpoint viewpoint = audience_.viewpoint;
    ScreenPoint sum;
    for (std::size_t i = 0; i < fingers.size(); ++i) {
        sum += event.points[i] = viewpoint.locate(fingers[i].position);
        event.touches[i] = fingers[i].id;
    }
    event.has_position = true;
    event.position = sum / static_cast<double>(fingers.size());
    event.start = viewpoint.locate(centre(fingers, &Finger::origin));
}

void Reporter::add_motion(Event& event, Millimetres travel, MillimetresPerSecond velocity) const {
    event.has_motion = true;
    event.travel = audience_.viewpoint.turn(travel);
    event.velocity = audience_.viewpoint.turn(velocity);
}

[[gnu::hot]] Edge Reporter::edge_of(const Gesture& gesture) const {
    return gesture.inward == Millimetres{} ? Edge::none
                                           : edge_behind(audience_.viewpoint.turn(gesture.inward));
}

[[gnu::hot]] Direction Reporter::direction_of(const Gesture& gesture) const {
    const bool came_back =
        length(gesture.travel) < audience_.settings.direction_ratio * gesture.farthest_mm;
    return came_back ? Direction::none
                     : dominant_direction(audience_.viewpoint.turn(gesture.travel));
}

} // namespace gestured
