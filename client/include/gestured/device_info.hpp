#pragma once

#include <gestured/options.hpp>

namespace gestured {

/// A touchscreen or touchpad that the daemon reads.
struct DeviceInfo {
    std::uint32_t id = 0; ///< As in its events; a later device may get the same
    std::string name;     ///< UTF-8, but otherwise whatever the hardware says
    std::string node;     ///< Empty for a recording
    bool touchpad = false;
    std::uint32_t slots = 0;            ///< How many contacts it can tell apart
    Millimetres size;                   ///< After `rotation`
    Rotation rotation = Rotation::none; ///< From the daemon's configuration
    /// Every threshold as it applies to you: the daemon's for this device, then your own.
    Thresholds thresholds;
    bool filtered = false; ///< gestured-filter has it, so claims are in force

    friend bool operator==(const DeviceInfo&, const DeviceInfo&) = default;
};

} // namespace gestured
