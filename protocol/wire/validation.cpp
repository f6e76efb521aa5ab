#include "protocol/wire/validation.hpp"

#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"
#include "protocol/model/claims.hpp"
#include "protocol/model/names.hpp"

#include <algorithm>
#include <cmath>

namespace gestured {
namespace {

void validate_zone(const Zone& zone) {
    if (zone.name.empty() || zone.name.size() > ZoneName::max_bytes ||
        zone.name != valid_utf8(zone.name))
        throw InvalidInput("zone {}: a name is 1 to {} bytes of UTF-8", quote(zone.name),
                           ZoneName::max_bytes);
    const ScreenPoint corner = zone.origin + zone.size;
    if (!std::isfinite(corner.x) || !std::isfinite(corner.y))
        throw InvalidInput("zone {}: x, y, width and height must be finite", quote(zone.name));
    if (zone.size.x <= 0 || zone.size.y <= 0)
        throw InvalidInput("zone {}: width and height must be above 0", quote(zone.name));
    if (zone.types && (zone.types->contains(Type::idle) || zone.types->contains(Type::active)))
        throw InvalidInput("zone {}: idle and active belong to no zone", quote(zone.name));
}

void validate_area(const Rectangle<ScreenPoint>& area, const char* key) {
    if (!is_proper(area))
        throw InvalidInput("{}: an area must be finite, with a width and height above 0", key);
}

void validate_shortcuts(const Options& options) {
    // Narrow zones or thresholds would locate a tap.
    if (!options.zones.empty())
        throw InvalidInput("zones cannot be combined with positions: false");
    if (!options.exclusions.empty())
        throw InvalidInput("exclusions cannot be combined with positions: false");
    if (!options.gestures.empty())
        throw InvalidInput("gestures (thresholds) cannot be combined with positions: false");
    for (const Claim& claim : options.claims)
        if (!is_shortcut(claim))
            throw InvalidInput("claims: with positions: false, only an edge or three or more "
                               "fingers can be claimed, and no area");
    if (options.types.contains(Type::touch))
        throw InvalidInput("the type touch cannot be combined with positions: false");
}

} // namespace

bool is_proper(const Rectangle<ScreenPoint>& area) {
    const auto [origin, size] = area;
    return std::isfinite(origin.x + size.x + origin.y + size.y) && size.x > 0 && size.y > 0;
}

void validate(const Claim& claim) {
    if (!has_name(claim.type) || claim.type > Type::touch || !has_name(claim.edge))
        throw InvalidInput("claims: only a tap, hold, swipe, pinch or touch can be claimed");
    if (claim.fingers > max_fingers)
        throw InvalidInput("claims: fingers is {}, but must be at most {}", claim.fingers,
                           max_fingers);
    if (claim.type == Type::pinch && claim.fingers == 1)
        throw InvalidInput("claims: a pinch has at least 2 fingers");
    if (claim.edge != Edge::none && claim.type != Type::swipe && claim.type != Type::touch)
        throw InvalidInput("claims: edge does not apply to a {}", name_of(claim.type));
    validate_area(claim.area, "claims");
}

void validate(const Options& options) {
    rotation_from_degrees(static_cast<int>(options.rotation));
    with_thresholds({}, options.gestures);
    for (const char* name : {"dropout_ms", "palm_mm"})
        if (options.gestures.contains(name))
            throw InvalidInput("{} describes a panel, so only the daemon's configuration sets it",
                               name);
    if (options.zones.size() > max_zones)
        throw InvalidInput("zones: there may be at most {}", max_zones);
    for (const Zone& zone : options.zones) {
        validate_zone(zone);
        if (std::ranges::count(options.zones, zone.name, &Zone::name) > 1)
            throw InvalidInput("zone {}: two zones have this name", quote(zone.name));
    }
    if (options.claims.size() > max_claims)
        throw InvalidInput("claims: there may be at most {}", max_claims);
    for (const Claim& claim : options.claims)
        validate(claim);
    if (options.exclusions.size() > max_zones)
        throw InvalidInput("exclusions: there may be at most {}", max_zones);
    for (const auto& area : options.exclusions)
        validate_area(area, "exclusions");
    if (const auto seconds = options.idle_seconds;
        seconds &&
        (std::isnan(*seconds) || *seconds < min_idle_seconds || *seconds > max_idle_seconds))
        throw InvalidInput("idle_seconds is {}, but must be from {} to {}", *seconds,
                           min_idle_seconds, max_idle_seconds);
    if (!options.positions)
        validate_shortcuts(options);
}

Rotation rotation_from_degrees(double degrees) {
    if (degrees != 0 && degrees != 90 && degrees != 180 && degrees != 270)
        throw InvalidInput("rotation is {}, but must be 0, 90, 180 or 270", degrees);
    return static_cast<Rotation>(static_cast<int>(degrees));
}

Settings with_thresholds(Settings settings, const Thresholds& changes) {
    const auto table = all_settings();
    for (const auto& [name, value] : changes) {
        const auto info = std::ranges::find(table, name, &SettingInfo::name);
        if (info == table.end())
            throw InvalidInput("unknown threshold {}; gestured.json(5) lists them", quote(name));
        const bool in_range = value >= info->minimum && value <= info->maximum;
        if (!in_range)
            throw InvalidInput("{} is {}, but must be from {} to {}", name, value, info->minimum,
                               info->maximum);
        info->set(settings, value);
    }
    return settings;
}

} // namespace gestured
