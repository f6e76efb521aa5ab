#include "client/input/translator.hpp"

namespace gestured::client {
namespace {

/// Events do not carry the panel's size, but they give one travel in both units.
void learn_scale(double& screens_per_mm, double screens, double mm) {
    constexpr double measurable_mm = 0.001;
    if (std::abs(mm) > measurable_mm)
        screens_per_mm = screens / mm;
}

} // namespace

void Translator::restart(const Event& first) {
    event = {.type = first.type, .id = first.id, .device = first.device, .zone = first.zone};
    last_position_ = first.start;
    screens_per_mm_ = {};
}

[[gnu::hot]] void Translator::take(const Event& raw, const Mapping& mapping) {
    event.change = {.travel_mm = raw.travel - event.travel_mm,
                    .scale = raw.scale - event.scale,
                    .zoom = raw.scale > 0 && event.scale > 0 ? raw.scale / event.scale : 1,
                    .angle_deg = raw.angle_deg - event.angle_deg};
    event.phase = raw.phase;
    event.direction = raw.direction;
    event.edge = raw.edge;
    event.after_hold = raw.after_hold;
    event.has_position = raw.has_position;
    event.fingers = raw.fingers;
    event.count = raw.count;
    event.time = raw.time;
    event.duration = raw.duration;
    event.travel_mm = raw.travel;
    event.velocity_mm_s = raw.velocity;
    event.scale = raw.scale;
    event.angle_deg = raw.angle_deg;
    if (!raw.has_position)
        return;

    // Taken on the screen, so that a new viewport does not look like movement.
    event.change.travel = mapping.travel_to_game(raw.position - last_position_);
    last_position_ = raw.position;
    event.position = mapping.to_game(raw.position);
    event.start = mapping.to_game(raw.start);
    for (std::size_t i = 0; i < raw.fingers; ++i) {
        event.points[i] = mapping.to_game(raw.points[i]);
        event.touches[i] = raw.touches[i];
    }

    learn_scale(screens_per_mm_.x, raw.position.x - raw.start.x, raw.travel.x);
    learn_scale(screens_per_mm_.y, raw.position.y - raw.start.y, raw.travel.y);
    event.velocity = mapping.travel_to_game(
        {raw.velocity.x * screens_per_mm_.x, raw.velocity.y * screens_per_mm_.y});
}

} // namespace gestured::client
