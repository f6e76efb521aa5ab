#pragma once

#include "protocol/model/device.hpp"

#include <gestured/device_info.hpp>

#include <span>

namespace gestured::client {

/// The daemon's devices, as a subscriber with some options sees them.
class DeviceList {
public:
    /// None while the daemon has not listed them.
    void replace(std::optional<std::vector<Device>> devices, const Options& options);
    void change(const Device& device, bool present, const Options& options);
    void apply(const Options& options);

    std::span<const DeviceInfo> all() const { return infos_; }
    /// Whether the list is known, and the options take in no touchscreen of it.
    bool lacks_touchscreen() const { return lacks_touchscreen_; }

private:
    std::optional<std::vector<Device>> devices_;
    std::vector<DeviceInfo> infos_;
    bool lacks_touchscreen_ = false;
};

} // namespace gestured::client
