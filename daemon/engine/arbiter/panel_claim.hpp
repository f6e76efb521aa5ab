#pragma once

#include "protocol/model/claims.hpp"
#include "protocol/model/settings.hpp"

#include <vector>

namespace gestured {

/// The most that one panel obeys at once, between all subscribers.
inline constexpr std::size_t max_panel_claims = 256;

/// A claim as the filter takes it: in the panel's own view of the screen, with the thresholds that
/// its subscriber recognises by. It is plain numbers, and is sent as it is.
struct PanelClaim {
    Type type = Type::touch;
    Edge edge = Edge::none;
    std::uint32_t fingers = 0;
    Rectangle<ScreenPoint> area = whole_screen;

    double slop_mm = 0;
    double tap_mm = 0; ///< Within this, a touch may yet be a tap
    double edge_mm = 0;
    Duration hold_time{};
    Duration edge_time{};

    Claim claim() const { return {type, fingers, edge, area}; }
    /// As a Zone does, though turning may have moved a side by a rounding.
    bool covers(ScreenPoint point) const {
        constexpr double first = 1e-9;
        return Zone{.origin = area.origin, .size = area.size}.contains(
            {std::max(point.x, first), std::max(point.y, first)});
    }

    friend bool operator==(const PanelClaim&, const PanelClaim&) = default;
};

/// `rotation` is the subscriber's, and `settings` have its thresholds applied.
PanelClaim on_panel(const Claim& claim, Rotation rotation, const Settings& settings);

/// Adds the claims that `options` make on a device, leaving out repeats and what is past the limit.
void add_claims(std::vector<PanelClaim>& claims, const Options& options, std::uint32_t device,
                const Settings& device_settings);

/// "3 fingers, left edge", by the panel's own view.
std::string describe(std::span<const PanelClaim> claims);

/// Whether `on_panel` could have made it.
bool is_valid(const PanelClaim& claim);

} // namespace gestured
