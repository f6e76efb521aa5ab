#pragma once

#include "protocol/model/settings.hpp"

#include <gestured/units.hpp>

#include <cstdint>
#include <string>

namespace gestured {

// To a client, `unknown` is what a later daemon has added.

enum class DeviceKind : std::uint8_t { touchscreen, touchpad, unknown };

/// How the hardware reports contacts; touchpads go through libinput.
enum class TouchProtocol : std::uint8_t { slots, anonymous, single_touch, libinput, unknown };

/// Where a device's size came from, best first.
enum class SizeSource : std::uint8_t { configuration, kernel, display, assumed };

/// A device as clients see it. Nothing here is derived from touches.
struct Device {
    std::uint32_t id = 0; ///< The smallest number free when it appeared, from 1
    std::string name;     ///< Valid UTF-8, but otherwise whatever the hardware says
    std::string node;     ///< Empty for a recording
    std::string path;     ///< udev's ID_PATH, if it has one
    std::string seat = "seat0";
    DeviceKind kind = DeviceKind::touchscreen;
    TouchProtocol protocol = TouchProtocol::slots;
    std::uint32_t slots = 0;
    Millimetres size; ///< As the viewer sees it, after rotation
    SizeSource size_source = SizeSource::assumed;
    Rotation rotation = Rotation::none; ///< From the configuration
    Settings settings;                  ///< Its thresholds, before a subscriber's own
    bool filtered = false;              ///< gestured-filter has grabbed it
    std::string claimed;                ///< In ListDevices: "3 fingers, left edge"

    friend bool operator==(const Device&, const Device&) = default;
};

} // namespace gestured
