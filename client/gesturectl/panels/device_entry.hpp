#pragma once

#include "daemon/engine/evdev/description.hpp"

namespace gestured::ctl {

/// An entry for the configuration's "devices", on one line, that matches the device by name.
std::string device_entry_json(std::string_view name, const DeviceEntry& entry);

/// evemu's format has no place for udev's calibration, so this says how to keep it.
void note_lost_calibration(const Description& description);

} // namespace gestured::ctl
