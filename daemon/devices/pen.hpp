#pragma once

#include "daemon/engine/evdev/udev_list.hpp"
#include "protocol/base/loop.hpp"

namespace gestured {

/// Follows whether a pen is near its screen. The kernel is told to send nothing else, so no
/// position, pressure or button ever reaches us.
class Pen {
public:
    using Callback = std::function<void(Time time)>;

    /// Throws DeviceError. An unplug counts as leaving.
    Pen(sd_event* loop, udev* context, const ListedPen& entry, Callback on_change);

    bool is_near() const { return tools_.any(); }

private:
    void read();
    void ask_for_tools();

    Callback on_change_;
    Fd fd_;
    std::bitset<BTN_TOOL_AIRBRUSH - BTN_TOOL_PEN + 1> tools_; ///< Those that are near
    IoWatch watch_;
};

} // namespace gestured
