// Checks of the options and thresholds that come from outside.
#pragma once

#include "protocol/model/settings.hpp"

#include <gestured/options.hpp>

namespace gestured {

/// Whether it is finite and not empty.
bool is_proper(const Rectangle<ScreenPoint>& area);

/// Throws InvalidInput, naming the option, unless the daemon would accept these from root.
void validate(const Options& options);
void validate(const Claim& claim);

/// Throws InvalidInput unless `degrees` is 0, 90, 180 or 270.
Rotation rotation_from_degrees(double degrees);

/// `settings` with `changes` made. Throws InvalidInput for an unknown name or a value out of range.
Settings with_thresholds(Settings settings, const Thresholds& changes);

} // namespace gestured
