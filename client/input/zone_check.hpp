#pragma once

#include "protocol/base/text.hpp"
#include "protocol/model/names.hpp"

#include <gestured/input.hpp>

#include <fmt/format.h>

#include <cstdio>
#include <set>

namespace gestured::client {

/// Warns of bindings that cannot fire for want of their zone. A game may bind before it sets its
/// zones, so each is judged at the next frame.
class ZoneCheck {
public:
    void note_binding(const std::string& zone, Type type) {
        if (!zone.empty() && warned_.size() < max_warnings)
            unchecked_.emplace(zone, type);
    }

    void run(std::span<const InputZone> zones) {
        if (!unchecked_.empty())
            warn_of_unchecked(zones);
    }

    WarningHandler handler = [](std::string_view line) {
        fmt::print(stderr, "libgestured: {}\n", line);
    };

private:
    static constexpr std::size_t max_warnings = 16;

    void warn_of_unchecked(std::span<const InputZone> zones) {
        std::vector<std::string> lines;
        for (const auto& [name, type] : std::exchange(unchecked_, {})) {
            const auto zone = std::ranges::find(zones, name, &InputZone::name);
            if ((zone != zones.end() && zone->types.contains(type)) ||
                warned_.size() == max_warnings || !warned_.emplace(name, type).second)
                continue;
            lines.push_back(fmt::format("a {} is bound in the zone {}, {}", name_of(type),
                                        quote(name),
                                        zone != zones.end() ? "whose types leave it out"
                                                            : "but set_zones has named none such"));
        }
        // Only now, since the handler may change the zones or itself.
        for (const std::string& line : lines)
            if (const WarningHandler tell = handler)
                tell(line);
    }

    std::set<std::pair<std::string, Type>> unchecked_;
    std::set<std::pair<std::string, Type>> warned_;
};

} // namespace gestured::client
