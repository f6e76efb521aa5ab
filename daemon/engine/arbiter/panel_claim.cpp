#include "daemon/engine/arbiter/panel_claim.hpp"

#include "protocol/base/error.hpp"
#include "protocol/wire/validation.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

namespace gestured {
namespace {

/// Undoes a clockwise quarter turn of the subscriber's view.
void turn_back(PanelClaim& claim) {
    using enum Edge;
    constexpr std::array before_turn{none, bottom, top, left, right};
    claim.edge = before_turn[static_cast<std::size_t>(claim.edge)];
    const auto [origin, size] = claim.area;
    claim.area = {{origin.y, 1 - origin.x - size.x}, {size.y, size.x}};
}

} // namespace

PanelClaim on_panel(const Claim& claim, Rotation rotation, const Settings& settings) {
    PanelClaim result{.type = claim.type,
                      .edge = claim.edge,
                      .fingers = claim.fingers,
                      .area = claim.area,
                      .slop_mm = settings.slop_mm,
                      .tap_mm = std::max(settings.slop_mm, settings.tap_mm),
                      .edge_mm = settings.edge_mm,
                      .hold_time = settings.hold_ms,
                      .edge_time = settings.edge_ms};
    // So that the four directions of a three-finger swipe, and its tap, are one claim.
    if (claim.fingers >= least_counted_fingers)
        result = {.fingers = claim.fingers, .area = claim.area};
    for (int degrees = 0; degrees < static_cast<int>(rotation); degrees += 90)
        turn_back(result);
    return result;
}

void add_claims(std::vector<PanelClaim>& claims, const Options& options, std::uint32_t device,
                const Settings& device_settings) {
    if (options.claims.empty())
        return;
    const Settings settings = with_thresholds(device_settings, options.gestures);
    for (const Claim& claim : options.claims) {
        const PanelClaim turned = on_panel(claim, options.rotation, settings);
        if (claim.device.value_or(device) == device && claims.size() < max_panel_claims &&
            is_valid(turned) && std::ranges::count(claims, turned) == 0)
            claims.push_back(turned);
    }
}

std::string describe(std::span<const PanelClaim> claims) {
    std::set<std::string> kinds;
    for (const PanelClaim& claim : claims)
        kinds.insert(describe(claim.claim()));
    return fmt::format("{}", fmt::join(kinds, ", "));
}

bool is_valid(const PanelClaim& claim) {
    try {
        validate(claim.claim());
    } catch (const InvalidInput&) {
        return false;
    }
    const auto is_distance = [](double mm) { return mm >= 0 && mm <= 10'000; };
    const auto is_wait = [](Duration time) {
        return time >= Duration::zero() && time <= std::chrono::hours(1);
    };
    return is_distance(claim.slop_mm) && is_distance(claim.tap_mm) && is_distance(claim.edge_mm) &&
           is_wait(claim.hold_time) && is_wait(claim.edge_time);
}

} // namespace gestured
