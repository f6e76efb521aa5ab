#include "client/input/c_types.hpp"

#include "protocol/wire/validation.hpp"

#include <cstring>

namespace gestured::client {
namespace {

template <typename Enum>
constexpr bool same_value(int c_value, Enum value) {
    return c_value == static_cast<int>(value);
}

static_assert(same_value(GESTURED_TOUCH, Type::touch) &&
              same_value(GESTURED_CANCEL, Phase::cancel) &&
              same_value(GESTURED_DIRECTION_DOWN, Direction::down) &&
              same_value(GESTURED_EDGE_BOTTOM, Edge::bottom) &&
              same_value(GESTURED_ON_ANY, On::any) &&
              same_value(GESTURED_STATE_ACTIVE, ConnectionState::active) &&
              same_value(GESTURED_FEED_CANCEL, Feed::cancel) &&
              same_value(GESTURED_MAX_FINGERS, max_fingers) &&
              same_value(GESTURED_MAX_ZONES, max_input_zones) &&
              sizeof(gestured_event::zone) == sizeof(ZoneName));

template <typename Vector>
Rectangle<Vector> rectangle_from_c(const gestured_rect& rect) {
    return {{rect.x, rect.y}, {rect.width, rect.height}};
}

} // namespace

void to_c(const InputEvent& event, gestured_event& out) {
    out.type = static_cast<int>(event.type);
    out.phase = static_cast<int>(event.phase);
    out.direction = static_cast<int>(event.direction);
    out.edge = static_cast<int>(event.edge);
    out.after_hold = event.after_hold;
    out.has_position = event.has_position;
    out.device = event.device;
    out.id = event.id;
    out.fingers = event.fingers;
    out.index = event.index;
    out.count = event.count;
    out.time_us = event.time.count();
    out.duration_us = event.duration.count();
    out.position = to_c(event.position);
    out.start = to_c(event.start);
    out.velocity = to_c(event.velocity);
    out.travel_mm = to_c(event.travel_mm);
    out.velocity_mm_s = to_c(event.velocity_mm_s);
    out.scale = event.scale;
    out.angle_deg = event.angle_deg;
    out.change = {to_c(event.change.travel), to_c(event.change.travel_mm), event.change.scale,
                  event.change.zoom, event.change.angle_deg};
    std::memcpy(out.zone, event.zone.c_str(), sizeof out.zone);
    for (std::size_t i = 0; i < max_fingers; ++i) {
        out.points[i] = to_c(event.points[i]);
        out.touches[i] = event.touches[i];
    }
}

InputOptions from_c(const gestured_input_options* options) {
    if (options == nullptr)
        return {};
    InputOptions result{.source = options->local ? InputSource::local : InputSource::daemon,
                        .merge_updates = options->merge_updates,
                        .bus = options->session_bus ? BusKind::session : BusKind::system,
                        .rotation = rotation_from_degrees(options->rotation),
                        .touchpads = options->touchpads};
    if (options->device != 0)
        result.device = options->device;
    if (const Millimetres size{options->window_mm.x, options->window_mm.y}; size != Millimetres{})
        result.window_mm = size;
    for (const gestured_threshold& threshold :
         array_from_c(options->thresholds, options->threshold_count, "thresholds"))
        result.thresholds[non_null(threshold.name, "a threshold's name")] = threshold.value;
    return result;
}

Viewport from_c(const gestured_viewport* viewport) {
    if (viewport == nullptr)
        return {};
    return {.screen = {viewport->screen.x, viewport->screen.y},
            .window = rectangle_from_c<Pixels>(viewport->window),
            .size = {viewport->size.x, viewport->size.y},
            .origin = viewport->bottom_left ? Origin::bottom_left : Origin::top_left,
            .fit = viewport->stretch ? Fit::stretch : Fit::letterbox};
}

BindOptions from_c(const gestured_bind_options* options) {
    if (options == nullptr)
        return {};
    BindOptions result{.when_paused = options->when_paused};
    if (options->zone != nullptr)
        result.zone = options->zone;
    return result;
}

TouchOptions from_c(const gestured_touch_options* options) {
    if (options == nullptr)
        return {};
    TouchOptions result{.priority = options->priority,
                        .claims = options->claims,
                        .when_paused = options->when_paused};
    if (options->one_finger)
        result.finger = options->finger;
    if (options->area != nullptr)
        result.area = rectangle_from_c<Point>(*options->area);
    return result;
}

InputZone from_c(const gestured_zone& zone) {
    InputZone result{non_null(zone.name, "a zone's name"), rectangle_from_c<Point>(zone.area)};
    if (zone.types >= GESTURED_TYPE_BIT(GESTURED_TOUCH + 1))
        throw InvalidInput("a zone's types are {:#x}, which has a bit of no type", zone.types);
    if (zone.types == 0)
        return result;
    result.types = {};
    for (int type = GESTURED_TAP; type <= GESTURED_TOUCH; ++type)
        if ((zone.types & GESTURED_TYPE_BIT(type)) != 0)
            result.types.insert(static_cast<Type>(type));
    return result;
}

} // namespace gestured::client
