#pragma once

#include "protocol/model/names.hpp"

#include <span>

namespace gestured {

/// Calls `visit(name, value)` for each field that applies to the event. This is the one list of
/// them: JSON, the bus and a binding's environment all come from it.
///
/// A value is a bool, uint32_t, uint64_t, double, string_view (NUL-terminated), or a span of
/// ScreenPoint or of uint64_t.
template <typename Visitor>
void for_each_field(const Event& event, Visitor&& visit) {
    visit("type", name_of(event.type));
    visit("phase", name_of(event.phase));
    visit("id", event.id);
    visit("device", event.device);
    if (!event.zone.empty())
        visit("zone", event.zone.view());
    visit("time_us", static_cast<std::uint64_t>(event.time.count()));
    visit("duration_us", static_cast<std::uint64_t>(event.duration.count()));
    visit("fingers", event.fingers);
    if (event.has_position) {
        visit("points", std::span(event.points.data(), event.fingers));
        visit("touches", std::span(event.touches.data(), event.fingers));
        visit("x", event.position.x);
        visit("y", event.position.y);
        visit("start_x", event.start.x);
        visit("start_y", event.start.y);
    }
    if (event.has_motion) {
        visit("dx_mm", event.travel.x);
        visit("dy_mm", event.travel.y);
        visit("vx_mm_s", event.velocity.x);
        visit("vy_mm_s", event.velocity.y);
    }
    if (event.type == Type::tap)
        visit("count", event.count);
    if (event.type == Type::swipe) {
        visit("direction", name_of(event.direction));
        visit("edge", name_of(event.edge));
    }
    if (event.type == Type::pinch) {
        visit("scale", event.scale);
        visit("angle_deg", event.angle_deg);
    }
    if (event.type == Type::swipe || event.type == Type::pinch)
        visit("after_hold", event.after_hold);
}

/// The same for a device.
template <typename Visitor>
void for_each_field(const Device& device, Visitor&& visit) {
    visit("id", device.id);
    visit("name", std::string_view(device.name));
    if (!device.node.empty())
        visit("node", std::string_view(device.node));
    visit("seat", std::string_view(device.seat));
    visit("kind", name_of(device.kind));
    visit("protocol", name_of(device.protocol));
    visit("slots", device.slots);
    visit("width_mm", device.size.x);
    visit("height_mm", device.size.y);
    visit("size_source", name_of(device.size_source));
    visit("rotation", static_cast<std::uint32_t>(device.rotation));
}

/// The same for the daemon's status.
template <typename Visitor>
void for_each_field(const Status& status, Visitor&& visit) {
    visit("version", std::string_view(status.version));
    visit("access", name_of(status.access));
    visit("suspension", name_of(status.suspension));
    if (status.counts) {
        visit("frames", status.counts->frames);
        visit("drops", status.counts->drops);
        visit("losses", status.counts->losses);
        visit("subscribers", status.counts->subscribers);
    }
}

} // namespace gestured
