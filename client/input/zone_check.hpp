#pragma once

#include "protocol/base/text.hpp"
#include "protocol/model/names.hpp"

#include <gestured/input.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace gestured::client {

/// Warns of bindings that cannot fire for want of their zone. A game may bind before it sets its
/// zones, so they are judged at the next frame.
class ZoneCheck {
public:
    void note_binding(const std::string& zone, Type type) {
        if (!zone.empty() && warned_.size() < max_warnings)
            due_ |= bound_.emplace(zone, type).second;
    }
    void note_new_zones() { due_ = true; }

    /// `is_bound(zone)` says whether any binding still names it.
    void run(std::span<const InputZone> zones, auto is_bound) {
        if (!std::exchange(due_, false))
            return;
        std::vector<std::string> lines;
        std::erase_if(bound_, [&](const auto& binding) {
            const auto& [name, type] = binding;
            const auto zone = std::ranges::find(zones, name, &InputZone::name);
            if (zone != zones.end() && zone->types.contains(type))
                return false;
            if (warned_.size() < max_warnings && is_bound(name) && warned_.insert(binding).second)
                lines.push_back(
                    fmt::format("a {} is bound in the zone {}, {}", name_of(type), quote(name),
                                zone != zones.end() ? "whose types leave it out"
                                                    : "but set_zones has named none such"));
            return true;
        });
        // Only now, since the handler may change the zones or itself.
        for (const std::string& line : lines)
            if (const WarningHandler tell = handler)
                tell(line);
    }

    WarningHandler handler = [](std::string_view line) {
        fmt::print(stderr, "libgestured: {}\n", line);
    };

private:
    static constexpr std::size_t max_warnings = 16;

    bool due_ = false;
    std::set<std::pair<std::string, Type>> bound_;
    std::set<std::pair<std::string, Type>> warned_;
};

} // namespace gestured::client
