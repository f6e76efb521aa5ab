#pragma once

// What bindings with "consume" ask of gestured-filter.

#include "client/gesturectl/bindings/binding.hpp"
#include "protocol/model/device.hpp"

#include <span>

namespace gestured::ctl {

/// Throws InvalidInput unless the filter could keep such a gesture from the desktop.
void require_consumable(const Condition& condition);

/// Whether the binding consumes, but a user who hears only shortcuts may not claim its gesture.
bool claim_needs_positions(const Binding& binding);

/// Each once, and only those that the user may make.
std::vector<Claim> claims_for(const Bindings& bindings, bool positions_allowed,
                              std::span<const Device> devices);

/// Whether one of the claims is on a touchscreen that the filter does not have.
bool lacks_filter(std::span<const Claim> claims, std::span<const Device> devices);

} // namespace gestured::ctl
