#pragma once

#include "client/gesturectl/verb.hpp"
#include "daemon/engine/evdev/filter_link.hpp"

namespace gestured::ctl {

/// A touch device that a verb reads for itself, beside the daemon.
struct LiveDevice {
    /// `wanted` is a node or a pattern for the name; without it there must be one touchscreen.
    /// Throws InvalidInput, which says what to do.
    explicit LiveDevice(const std::optional<std::string>& wanted);

    Description description;
    std::optional<Millimetres> display; ///< The size of one that clearly belongs to it
    std::optional<SharedNode> node;
};

Argument live_device_argument(std::optional<std::string>& device);

} // namespace gestured::ctl
