#pragma once

#include "daemon/engine/evdev/description.hpp"

namespace gestured::ctl {

/// An entry for the configuration's "devices", on one line, that matches the device by name.
std::string device_entry_json(std::string_view name, const DeviceEntry& entry);

/// The text of a configuration, comments and all, in which `entry` has the last word on the device.
std::string with_device_entry(const JsonFile& config, const DeviceIdentity& device,
                              const DeviceEntry& entry);

/// Matches a name in a udev rule, with `?` for each byte that is not plain.
std::string udev_pattern(std::string_view name);
/// The line that gives the desktop's libinput this matrix for the touchscreen.
std::string udev_rule(std::string_view name, const Calibration& calibration);

/// evemu's format has no place for udev's calibration, so this says how to keep it.
void note_lost_calibration(const Description& description);

} // namespace gestured::ctl
