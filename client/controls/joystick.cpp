#include "client/controls/checks.hpp"

#include <gestured/controls.hpp>

#include <algorithm>

namespace gestured::controls {
namespace {

Joystick::State at_rest(const JoystickOptions& options) {
    const Point centre = options.area.origin + options.area.size / 2;
    return {.centre = centre, .knob = centre};
}

Joystick::State under_thumb(const JoystickOptions& options, const InputEvent& thumb) {
    const Point centre = options.floating ? thumb.start : at_rest(options).centre;
    const double radius = options.radius > 0
                              ? options.radius
                              : std::min(options.area.size.x, options.area.size.y) / 2;
    const double distance = length(thumb.position - centre);
    const Point direction = distance > 0 ? (thumb.position - centre) / distance : Point{};
    const double share = std::min(distance / radius, 1.0);
    return {.held = true,
            .tilt =
                direction * (std::max(share - options.dead_zone, 0.0) / (1 - options.dead_zone)),
            .centre = centre,
            .knob = centre + direction * (share * radius)};
}

} // namespace

Joystick::Joystick(Input& input, const JoystickOptions& options)
    : state_(std::make_unique<State>(at_rest(options))) {
    require_area(options.area, "the joystick's area");
    require_not_negative(options.radius, "radius");
    if (const bool fits = options.dead_zone >= 0 && options.dead_zone < 1; !fits)
        throw InvalidInput("dead_zone is {}, but is a share of the radius, from 0 to below 1",
                           options.dead_zone);

    auto hear = [&state = *state_, options,
                 thumb = std::uint64_t{}](const InputEvent& touch) mutable {
        if (touch.phase == Phase::begin && !state.held)
            thumb = touch.id;
        if (touch.id != thumb)
            return;
        const bool held = touch.phase == Phase::begin || touch.phase == Phase::update;
        state = held ? under_thumb(options, touch) : at_rest(options);
    };
    touches_ = input.on_touch(On::any, hear,
                              {.priority = options.priority,
                               .area = options.area,
                               .claims = true,
                               .when_paused = options.when_paused});
}

} // namespace gestured::controls
