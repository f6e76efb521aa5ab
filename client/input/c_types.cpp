#include "client/input/c_types.hpp"

#include "protocol/base/error.hpp"
#include "protocol/model/names.hpp"
#include "protocol/wire/validation.hpp"

namespace gestured::client {
namespace {

template <typename Enum>
constexpr bool same_value(int c_value, Enum value) {
    return c_value == static_cast<int>(value);
}

static_assert(same_value(GESTURED_ACTIVE, Type::active) &&
              same_value(GESTURED_CANCEL, Phase::cancel) &&
              same_value(GESTURED_DIRECTION_DOWN, Direction::down) &&
              same_value(GESTURED_EDGE_BOTTOM, Edge::bottom) &&
              same_value(GESTURED_ON_ANY, On::any) &&
              same_value(GESTURED_STATE_ACTIVE, ConnectionState::active) &&
              same_value(GESTURED_FEED_CANCEL, Feed::cancel) &&
              same_value(GESTURED_MAX_FINGERS, max_fingers) &&
              same_value(GESTURED_MAX_ZONES, max_input_zones));

} // namespace

gestured_device to_c(const DeviceInfo& device) {
    return {device.id,
            device.slots,
            device.name.c_str(),
            device.node.c_str(),
            {device.size.x, device.size.y},
            static_cast<int>(device.rotation),
            device.touchpad,
            device.filtered};
}

InputOptions from_c(const gestured_input_options& options) {
    InputOptions result{.source = options.local ? InputSource::local : InputSource::daemon,
                        .merge_updates = options.merge_updates,
                        .bus = options.session_bus ? BusKind::session : BusKind::system,
                        .rotation = rotation_from_degrees(options.rotation),
                        .touchpads = options.touchpads};
    if (options.device != 0)
        result.device = options.device;
    if (options.idle_seconds != 0)
        result.idle_seconds = options.idle_seconds;
    if (const Millimetres size{options.window_mm.x, options.window_mm.y}; size != Millimetres{})
        result.window_mm = size;
    for (const gestured_threshold& threshold :
         c::array_of(options.thresholds, options.threshold_count, "thresholds"))
        result.thresholds[c::non_null(threshold.name, "a threshold's name")] = threshold.value;
    return result;
}

Viewport from_c(const gestured_viewport& viewport) {
    return {.screen = {viewport.screen.x, viewport.screen.y},
            .window = from_c<Pixels>(viewport.window),
            .size = {viewport.size.x, viewport.size.y},
            .origin = viewport.bottom_left ? Origin::bottom_left : Origin::top_left,
            .fit = viewport.stretch ? Fit::stretch : Fit::letterbox};
}

BindOptions from_c(const gestured_bind_options& options) {
    BindOptions result{.when_paused = options.when_paused};
    if (options.zone != nullptr)
        result.zone = options.zone;
    return result;
}

TouchOptions from_c(const gestured_touch_options& options) {
    TouchOptions result{
        .priority = options.priority, .claims = options.claims, .when_paused = options.when_paused};
    if (options.one_finger)
        result.finger = options.finger;
    if (options.area != nullptr)
        result.area = from_c(*options.area);
    return result;
}

ConsumedGesture from_c(const gestured_consumed_gesture& gesture) {
    return {c::enum_of(gesture.type, Type::touch, "type"), gesture.fingers,
            c::enum_of(gesture.edge, last_value<Edge>, "edge"), from_c(gesture.area)};
}

InputZone from_c(const gestured_zone& zone) {
    InputZone result{c::non_null(zone.name, "a zone's name"), from_c(zone.area)};
    if (zone.types >= GESTURED_TYPE_BIT(names<Type>.size()))
        throw InvalidInput("a zone's types are {:#x}, which has a bit of no type", zone.types);
    if (zone.types == 0)
        return result;
    result.types = {};
    for (std::size_t type = 0; type < names<Type>.size(); ++type)
        if ((zone.types & GESTURED_TYPE_BIT(type)) != 0)
            result.types.insert(static_cast<Type>(type));
    return result;
}

} // namespace gestured::client
