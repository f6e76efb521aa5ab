#pragma once

#include "daemon/engine/recognition/repair.hpp"
#include "protocol/model/device.hpp"
#include "protocol/model/frame.hpp"
#include "protocol/model/pad_gesture.hpp"

#include <cstdint>
#include <string_view>

namespace gestured {

/// Hears what the devices do.
class DeviceObserver {
public:
    /// Returns the device's number; `device.id` is ignored.
    virtual std::uint32_t device_added(const Device& device) = 0;
    /// The configuration or the display changed what is known of it. If its contacts no longer
    /// map to the same places, `interrupted` comes first.
    virtual void device_changed(std::uint32_t id, const Device& device) = 0;
    virtual void device_removed(std::uint32_t id) = 0;

    virtual void frame(std::uint32_t id, const Frame& frame) = 0;
    /// After a frame, with the panel's faults that were found in it.
    virtual void repaired(std::uint32_t /*id*/, Time /*time*/, Repair::Counts /*found*/) {}
    virtual void pad_gesture(std::uint32_t id, const PadGesture& gesture) = 0;

    enum class Interruption { overflow, other };
    /// Nothing more is heard of the contacts that were down.
    virtual void interrupted(std::uint32_t id, Time time, Interruption why) = 0;

    /// One line for the journal, at a syslog priority. It never tells of touches.
    virtual void report(int priority, std::string_view message) = 0;

protected:
    ~DeviceObserver() = default;
};

} // namespace gestured
