#include "client/gesturectl/panels/live_device.hpp"

#include "daemon/engine/evdev/displays.hpp"
#include "daemon/engine/evdev/udev_list.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace gestured::ctl {
namespace {

bool is_touchscreen(const ListedDevice& entry) {
    return entry.kind == DeviceKind::touchscreen;
}

std::string only_node(std::vector<ListedDevice> entries, const std::optional<std::string>& wanted) {
    std::erase_if(entries, [&](const ListedDevice& entry) {
        return wanted ? !is_called(entry.description, *wanted) : !is_touchscreen(entry);
    });
    if (entries.empty())
        throw InvalidInput("there is no {}; plug one in, or give --device /dev/input/eventN",
                           wanted ? "touch device " + quote(*wanted) : "touchscreen");
    if (entries.size() == 1)
        return entries.front().description.node;
    std::vector<std::string> choices;
    choices.reserve(entries.size());
    for (const ListedDevice& entry : entries)
        choices.push_back(entry.description.node + ' ' + quote(entry.description.identity.name));
    throw InvalidInput("choose one with --device: {}", fmt::join(choices, ", "));
}

} // namespace

LiveDevice::LiveDevice(const std::optional<std::string>& wanted) {
    const UdevHandle context = new_udev();
    const std::vector<ListedDevice> entries = list_touch_devices(context.get());
    try {
        node.emplace(wanted && wanted->starts_with('/') ? *wanted : only_node(entries, wanted));
    } catch (const std::system_error& error) {
        if (error.code() != std::errc::permission_denied)
            throw;
        throw InvalidInput("{}; run this with sudo", error.what());
    }

    const UdevDeviceHandle device = device_of(context.get(), node->node().fd());
    if (const auto entry = device ? listed_device(device.get()) : std::nullopt) {
        description = entry->description;
        const bool alone = std::ranges::count_if(entries, is_touchscreen) == 1;
        display = display_size_for({entry->output, description.bus, alone}, connected_displays());
    }
    node->node().describe(description);
    // Never a keyboard, even if it is named.
    surface_of(description);
}

Argument live_device_argument(std::optional<std::string>& device) {
    return {"--device", &device, "A name or node, if there are several touchscreens", "DEVICE"};
}

} // namespace gestured::ctl
