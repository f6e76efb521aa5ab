#include "client/gesturectl/bindings/consume.hpp"

#include "protocol/base/error.hpp"
#include "protocol/model/claims.hpp"

#include <algorithm>

namespace gestured::ctl {
namespace {

/// The rest of a condition is known only when it is too late to hold the touch.
Claim claim_of(const Condition& condition) {
    Claim claim{.type = condition.type,
                .fingers = condition.fingers.value_or(0),
                .edge = condition.edge.value_or(Edge::none)};
    if (claim.fingers >= least_counted_fingers)
        claim = {.fingers = claim.fingers};
    if (condition.zone)
        claim.area = {condition.zone->origin, condition.zone->size};
    return claim;
}

} // namespace

void require_consumable(const Condition& condition) {
    if (!TypeSet::gestures().contains(condition.type))
        throw InvalidInput("only a tap, hold, swipe or pinch can be consumed");
}

bool claim_needs_positions(const Binding& binding) {
    return binding.consume && !is_shortcut(claim_of(binding.on));
}

std::vector<Claim> claims_for(const Bindings& bindings, bool positions_allowed,
                              std::span<const Device> devices) {
    std::vector<Claim> claims;
    const auto add = [&](const Claim& claim) {
        if (std::ranges::count(claims, claim) == 0 && claims.size() < max_claims)
            claims.push_back(claim);
    };
    for (const Binding& binding : bindings.list) {
        if (!binding.consume || (!positions_allowed && claim_needs_positions(binding)))
            continue;
        Claim claim = claim_of(binding.on);
        if (!binding.on.device)
            add(claim);
        for (const Device& device : devices) {
            claim.device = device.id;
            if (binding.on.device && names_device(*binding.on.device, device.id, device.name))
                add(claim);
        }
    }
    return claims;
}

bool lacks_filter(std::span<const Claim> claims, std::span<const Device> devices) {
    return std::ranges::any_of(devices, [&](const Device& device) {
        return device.kind == DeviceKind::touchscreen && !device.filtered &&
               std::ranges::any_of(claims, [&](const Claim& claim) {
                   return claim.device.value_or(device.id) == device.id;
               });
    });
}

} // namespace gestured::ctl
