#pragma once

// What udev and sysfs tell of input devices, none of which is opened for it.

#include "daemon/engine/evdev/description.hpp"
#include "protocol/base/handle.hpp"

#include <libudev.h>

#include <vector>

namespace gestured {

using UdevHandle = Handle<udev, udev_unref>;
using UdevDeviceHandle = Handle<udev_device, udev_device_unref>;
using UdevMonitorHandle = Handle<udev_monitor, udev_monitor_unref>;

UdevHandle new_udev();
/// Of input devices and displays.
UdevMonitorHandle watch_udev(udev* context);

/// In the `phys` of gestured-filter's devices, before the name of their panel's node.
inline constexpr std::string_view filter_phys_mark = "/input-gestured/";

/// A touchscreen or touchpad that may be opened.
struct ListedDevice {
    std::string syspath;
    DeviceKind kind = DeviceKind::touchscreen;
    Description description; ///< All but the axes' ranges
    std::string output;      ///< WL_OUTPUT
    std::string group;       ///< LIBINPUT_DEVICE_GROUP: the parts of one piece of hardware share it
    std::optional<Millimetres> size; ///< From the kernel's resolution
    bool bad_calibration = false;    ///< LIBINPUT_CALIBRATION_MATRIX is set, but unusable
};

/// None for anything else: pens, keyboards, gamepads, the filter's clones, and what
/// LIBINPUT_IGNORE_DEVICE hides.
std::optional<ListedDevice> listed_device(udev_device* device);

/// Those that udev has finished with, since its rules may still change the axes of the others.
std::vector<ListedDevice> list_touch_devices(udev* context);

/// A pen that shares a device group, and so may belong to a touchscreen.
struct ListedPen {
    std::string syspath;
    std::string node;
    DeviceIdentity identity;
    std::string group;
};

std::optional<ListedPen> listed_pen(udev_device* device);
std::vector<ListedPen> list_pens(udev* context);

/// One that may be a touchscreen, but that `listed_device` leaves out.
struct UnlistedDevice {
    enum class Reason { untagged, ignored, keyboard };

    Description description;
    Reason reason = Reason::untagged;
};

/// The likeliest first.
std::vector<UnlistedDevice> list_unlisted_devices(udev* context);

/// The device behind an open node, or null.
UdevDeviceHandle device_of(udev* context, int fd);

/// Throws DeviceError if the node has passed to another device, even a keyboard, since udev spoke.
void check_opened(udev* context, int fd, const std::string& syspath);

} // namespace gestured
