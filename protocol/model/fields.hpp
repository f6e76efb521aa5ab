#pragma once

#include "protocol/model/names.hpp"

#include <gestured/options.hpp>

#include <concepts>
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

template <typename T, typename Record>
concept MaybeConst = std::same_as<const T, const Record>;

// Each of these calls `visit(name, member)` for every member of a record. It is the one list of
// them, for writing a const record and for reading into another.

template <MaybeConst<Device> Self>
void for_each_member(Self& device, auto&& visit) {
    visit("id", device.id);
    visit("name", device.name);
    if (!std::is_const_v<Self> || !device.node.empty())
        visit("node", device.node);
    if (!std::is_const_v<Self> || !device.path.empty())
        visit("path", device.path);
    visit("seat", device.seat);
    visit("kind", device.kind);
    visit("protocol", device.protocol);
    visit("slots", device.slots);
    visit("width_mm", device.size.x);
    visit("height_mm", device.size.y);
    visit("size_source", device.size_source);
    visit("filtered", device.filtered);
    if (!std::is_const_v<Self> || !device.claimed.empty())
        visit("claimed", device.claimed);
    visit("rotation", device.rotation);
    visit("gestures", device.settings);
}

void for_each_member(MaybeConst<Problem> auto& problem, auto&& visit) {
    visit("id", problem.id);
    visit("fatal", problem.fatal);
    visit("cause", problem.cause);
    visit("fix", problem.fix);
}

template <MaybeConst<Status> Self>
void for_each_member(Self& status, auto&& visit) {
    visit("version", status.version);
    visit("access", status.access);
    visit("suspension", status.suspension);
    visit("frames", status.frames);
    visit("drops", status.drops);
    visit("losses", status.losses);
    visit("subscribers", status.subscribers);
    if (!std::is_const_v<Self> || !status.problems.empty())
        visit("problems", status.problems);
}

void for_each_member(MaybeConst<PanelHealth> auto& panel, auto&& visit) {
    visit("name", panel.name);
    visit("path", panel.path);
    visit("device", panel.device);
    visit("reconnects", panel.reconnects);
    visit("touches", panel.touches);
    visit("overflows", panel.overflows);
    visit("ghosts", panel.ghosts);
    visit("dropouts", panel.dropouts);
    visit("spikes", panel.spikes);
    visit("phantom_taps", panel.phantom_taps);
    visit("oldest_contact_s", panel.oldest_contact_s);
    visit("faults", panel.faults);
}

void for_each_member(MaybeConst<Rectangle<ScreenPoint>> auto& area, auto&& visit) {
    visit("x", area.origin.x);
    visit("y", area.origin.y);
    visit("width", area.size.x);
    visit("height", area.size.y);
}

void for_each_member(MaybeConst<Zone> auto& zone, auto&& visit) {
    visit("name", zone.name);
    visit("x", zone.origin.x);
    visit("y", zone.origin.y);
    visit("width", zone.size.x);
    visit("height", zone.size.y);
    visit("types", zone.types);
}

void for_each_member(MaybeConst<Claim> auto& claim, auto&& visit) {
    visit("type", claim.type);
    visit("fingers", claim.fingers);
    visit("edge", claim.edge);
    for_each_member(claim.area, visit);
    visit("device", claim.device);
}

void for_each_member(MaybeConst<Options> auto& options, auto&& visit) {
    visit("types", options.types);
    visit("device", options.device);
    visit("touchpads", options.touchpads);
    visit("rotation", options.rotation);
    visit("gestures", options.gestures);
    visit("zones", options.zones);
    visit("positions", options.positions);
    // Version 0.1's daemon refuses these keys.
    constexpr bool reading = !std::is_const_v<std::remove_reference_t<decltype(options)>>;
    if (reading || !options.claims.empty())
        visit("claims", options.claims);
    if (reading || !options.exclusions.empty())
        visit("exclusions", options.exclusions);
    visit("idle_seconds", options.idle_seconds);
}

/// Visits a record's members as an event's fields are visited: text and enums as string_views, a
/// rotation in degrees, settings as Thresholds, and an optional only if it is set.
template <typename Record, typename Visitor>
void for_each_field(const Record& record, Visitor&& visit) {
    const auto plain = [&]<typename T>(const auto& name, const T& value) {
        if constexpr (std::same_as<T, std::string>)
            visit(name, std::string_view(value));
        else if constexpr (std::same_as<T, Rotation>)
            visit(name, static_cast<std::uint32_t>(value));
        else if constexpr (std::same_as<T, Settings>)
            visit(name, thresholds_of(value));
        else if constexpr (std::is_enum_v<T>)
            visit(name, name_of(value));
        else
            visit(name, value);
    };
    for_each_member(record, [&](const auto& name, const auto& member) {
        if constexpr (!requires { member.has_value(); })
            plain(name, member);
        else if (member)
            plain(name, *member);
    });
}

} // namespace gestured
