#include "protocol/wire/validation.hpp"

#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"

#include <algorithm>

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
}

void validate_shortcuts(const Options& options) {
    // Narrow zones or thresholds would locate a tap.
    if (!options.zones.empty())
        throw InvalidInput("zones cannot be combined with positions: false");
    if (!options.gestures.empty())
        throw InvalidInput("gestures (thresholds) cannot be combined with positions: false");
    if (options.types.contains(Type::touch))
        throw InvalidInput("the type touch cannot be combined with positions: false");
}

} // namespace

void validate(const Options& options) {
    rotation_from_degrees(static_cast<int>(options.rotation));
    with_thresholds({}, options.gestures);
    if (options.zones.size() > max_zones)
        throw InvalidInput("zones: there may be at most {}", max_zones);
    for (const Zone& zone : options.zones) {
        validate_zone(zone);
        if (std::ranges::count(options.zones, zone.name, &Zone::name) > 1)
            throw InvalidInput("zone {}: two zones have this name", quote(zone.name));
    }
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
        if (info->number)
            settings.*info->number = value;
        else
            settings.*info->duration = Duration(std::llround(value * 1000));
    }
    return settings;
}

} // namespace gestured
