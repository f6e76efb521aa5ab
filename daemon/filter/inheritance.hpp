#pragma once

// A clone is a virtual device, so udev's rules for its panel miss it. Its `phys` names the panel,
// and 99-gestured-filter.rules copies the panel's properties.

#include "daemon/engine/evdev/udev_list.hpp"

namespace gestured::filter {

/// libinput groups a panel with its pen by what comes before "/input".
std::string clone_phys(udev* context, const ListedDevice& panel);
std::string pointer_phys(udev* context, const ListedDevice& panel);

/// Lines of KEY=VALUE for the input device or event node at `syspath`, which is one of ours.
std::string inherited_properties(const std::string& syspath);

/// Whether the rule has been applied to this device.
bool has_inherited(udev_device* device);

} // namespace gestured::filter
