#include "daemon/engine/recognition/reporter.hpp"

#include "protocol/model/direction.hpp"
#include "protocol/model/shortcut.hpp"

namespace gestured {
namespace {

/// A shortcut's scale and angle are too coarse to tell where the fingers were.
constexpr double scale_steps_per_octave = 4;
constexpr double angle_step_deg = 15;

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

void coarsen(Event& event) {
    event.scale = std::exp2(std::round(std::log2(event.scale) * scale_steps_per_octave) /
                            scale_steps_per_octave);
    // Adding zero turns -0, which would tell which way a small twist went, into 0.
    event.angle_deg = std::round(event.angle_deg / angle_step_deg) * angle_step_deg + 0.0;
}

} // namespace

void Reporter::follow_from(Time now, Millimetres travel) {
    farthest_mm_ = 0;
    velocity_.clear();
    follow(now, travel);
}

void Reporter::follow(Time now, Millimetres travel) {
    correct(travel);
    velocity_.add(now, travel, audience_.settings);
}

void Reporter::correct(Millimetres travel) {
    travel_ = travel;
    distance_mm_ = length(travel);
    farthest_mm_ = std::max(farthest_mm_, distance_mm_);
}

void Reporter::gesture(Time now, Phase phase, const Gesture& gesture, Fingers fingers) {
    const Viewpoint& viewpoint = audience_.viewpoint;
    const Edge edge =
        gesture.inward == Millimetres{} ? Edge::none : edge_behind(viewpoint.turn(gesture.inward));
    if (!audience_.types.contains(gesture.type))
        return;
    if (audience_.shortcuts_only && !(is_shortcut(gesture.type, gesture.fingers, edge) &&
                                      is_shortcut_phase(gesture.type, phase)))
        return;

    Event& event = add_event(now, gesture.type, phase, gesture.began);
    // Only what is heard takes an id: gaps in them would count the taps that were held back.
    if (gesture_id_ == 0)
        gesture_id_ = ++output_->last_id;
    event.id = gesture_id_;
    if (phase == Phase::end || phase == Phase::cancel)
        gesture_id_ = 0;

    event.fingers = gesture.fingers;
    event.count = gesture.count;
    event.edge = edge;
    event.after_hold = gesture.after_hold;
    event.scale = gesture.scale;
    event.angle_deg = gesture.angle_deg;
    if (gesture.type == Type::swipe)
        event.direction = direction();
    if (audience_.shortcuts_only) {
        coarsen(event);
        return;
    }

    if (!fingers.empty())
        add_positions(event, fingers, gesture.start);
    if (gesture.type == Type::swipe || gesture.type == Type::pinch) {
        event.has_motion = true;
        event.travel = viewpoint.turn(travel_);
        event.velocity = viewpoint.turn(velocity_.at(now, audience_.settings));
    }
}

void Reporter::add_touch(Time now, Phase phase, const Finger& finger) {
    Event& event = add_event(now, Type::touch, phase, finger.landed);
    event.id = finger.id;
    event.fingers = 1;
    add_positions(event, {&finger, 1}, finger.origin);
}

void Reporter::explain(Time now, std::string_view verdict, Fingers fingers,
                       std::span<const Evidence> evidence) {
    if (!output_->trace)
        return;
    Decision decision{now, verdict, {}, {evidence.begin(), evidence.end()}};
    for (const Finger& finger : fingers)
        decision.touches.push_back(finger.id);
    output_->trace->push_back(std::move(decision));
}

Event& Reporter::add_event(Time now, Type type, Phase phase, Time began) {
    Event& event = output_->events.emplace_back();
    event.type = type;
    event.phase = phase;
    event.device = audience_.device;
    event.zone = audience_.zone;
    event.time = now;
    event.duration = now - began;
    return event;
}

void Reporter::add_positions(Event& event, Fingers fingers, Millimetres start) const {
    const Viewpoint viewpoint = audience_.viewpoint;
    ScreenPoint sum;
    for (std::size_t i = 0; i < fingers.size(); ++i) {
        sum += event.points[i] = viewpoint.locate(fingers[i].position);
        event.touches[i] = fingers[i].id;
    }
    event.has_position = true;
    event.position = sum / static_cast<double>(fingers.size());
    event.start = viewpoint.locate(start);
}

Direction Reporter::direction() const {
    const bool came_back = distance_mm_ < audience_.settings.direction_ratio * farthest_mm_;
    return came_back ? Direction::none : dominant_direction(audience_.viewpoint.turn(travel_));
}

} // namespace gestured
