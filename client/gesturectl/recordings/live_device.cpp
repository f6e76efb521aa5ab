#include "client/gesturectl/recordings/live_device.hpp"

#include "daemon/input/catalogue.hpp"
#include "daemon/input/displays.hpp"
#include "protocol/error.hpp"
#include "protocol/text.hpp"

#include <algorithm>

namespace gestured::ctl {
namespace {

bool is_touchscreen(const CatalogueEntry& entry) {
    return entry.kind == DeviceKind::touchscreen;
}

std::string only_node(std::vector<CatalogueEntry> entries,
                      const std::optional<std::string>& wanted) {
    std::erase_if(entries, [&](const CatalogueEntry& entry) {
        return wanted ? !is_called(entry.description, *wanted) : !is_touchscreen(entry);
    });
    if (entries.empty())
        throw InvalidInput("there is no {}; plug one in, or give --device /dev/input/eventN",
                           wanted ? "touch device " + quote(*wanted) : "touchscreen");
    if (entries.size() == 1)
        return entries.front().description.node;
    std::string choices;
    for (const CatalogueEntry& entry : entries)
        choices += fmt::format("{}{} {}", choices.empty() ? "" : ", ", entry.description.node,
                               quote(entry.description.identity.name));
    throw InvalidInput("choose one with --device: {}", choices);
}

} // namespace

LiveDevice::LiveDevice(const std::optional<std::string>& wanted) {
    const UdevHandle context = new_udev();
    const std::vector<CatalogueEntry> entries = list_touch_devices(context.get());
    try {
        node.emplace(wanted && wanted->starts_with('/') ? *wanted : only_node(entries, wanted));
    } catch (const std::system_error& error) {
        if (error.code() != std::errc::permission_denied)
            throw;
        throw InvalidInput("{}; run this with sudo", error.what());
    }

    const UdevDeviceHandle device = device_of(context.get(), node->fd());
    if (const auto entry = device ? catalogue_entry(device.get()) : std::nullopt) {
        description = entry->description;
        const bool alone = std::ranges::count_if(entries, is_touchscreen) == 1;
        display = display_size_for({entry->output, description.bus, alone}, connected_displays());
    }
    node->describe(description);
    // Never a keyboard, even if it is named.
    surface_of(description);
}

Argument live_device_argument(std::optional<std::string>& device) {
    return {"--device", &device, "A name or node, if there are several touchscreens", "DEVICE"};
}

} // namespace gestured::ctl
