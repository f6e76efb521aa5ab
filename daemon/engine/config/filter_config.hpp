#pragma once

// The key "filter" of a device's entry; see gestured-filter(8).

#include <gestured/units.hpp>

#include <cstdint>
#include <optional>

namespace gestured {

class JsonValue;

/// How to end a touch that the desktop has, and that turns out to be claimed.
enum class Retraction : std::uint8_t { lift, park, cancel };

struct FilterConfig {
    bool enabled = true;
    bool wake = true;
    bool right_click = false;
    /// The second finger of a real hand lands within this of the first.
    Duration hold_back = std::chrono::milliseconds(50);
    Retraction retract = Retraction::lift;

    friend bool operator==(const FilterConfig&, const FilterConfig&) = default;
};

/// What one entry changes.
struct FilterEntry {
    std::optional<bool> enabled;
    std::optional<bool> wake;
    std::optional<bool> right_click;
    std::optional<Duration> hold_back;
    std::optional<Retraction> retract;

    FilterConfig applied_to(const FilterConfig& config) const;
};

/// Throws InvalidInput.
FilterEntry parse_filter_entry(const JsonValue& value);

} // namespace gestured
