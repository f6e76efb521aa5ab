#include "daemon/filter/panels.hpp"

#include "protocol/base/error.hpp"
#include "protocol/base/log.hpp"
#include "protocol/base/text.hpp"

namespace gestured::filter {

// Watching starts before listing, so that no device falls between the two.
Panels::Panels(Context& context, Config config)
    : context_(context), config_(std::move(config)), monitor_(watch_udev(context.udev.get())),
      hotplug_(context.loop.get(), udev_monitor_get_fd(monitor_.get()), EPOLLIN,
               [this] { receive(); }),
      rescan_due_(context.loop.get(), [this] { rescan(); }) {
    // Frames come first.
    hotplug_.set_priority(SD_EVENT_PRIORITY_NORMAL + 1);
    rescan_due_.set_priority(SD_EVENT_PRIORITY_NORMAL + 2);
    rescan();
    context_.store.drop_rest();
}

Panels::~Panels() {
    for (const auto& [syspath, known] : known_)
        if (known.panel && !known.failed)
            known.panel->leave_clone_stored();
}

void Panels::configure(Config config) {
    config_ = std::move(config);
    std::erase_if(known_, [](const auto& entry) { return entry.second.failed; });
    rescan();
}

void Panels::receive() {
    const UdevDeviceHandle device(udev_monitor_receive_device(monitor_.get()));
    if (device && std::string_view(udev_device_get_action(device.get())) == "add")
        for (const auto& [syspath, known] : known_)
            if (known.panel && !known.failed)
                known.panel->device_added(device.get());
    rescan_due_.set(Time());
}

void Panels::rescan() {
    std::vector<ListedDevice> entries = list_touch_devices(context_.udev.get());
    std::erase_if(entries, [&](const ListedDevice& entry) {
        return entry.kind != DeviceKind::touchscreen ||
               config_.for_device(entry.description.identity).ignore;
    });
    std::erase_if(known_, [&](const auto& known) {
        return std::ranges::count(entries, known.first, &ListedDevice::syspath) == 0;
    });
    const std::vector<Display> displays = connected_displays();
    for (const ListedDevice& entry : entries)
        update(known_[entry.syspath], {entry, config_.for_device(entry.description.identity),
                                       displays, entries.size() == 1});
}

void Panels::update(Known& known, const Surroundings& surroundings) {
    const Description& description = surroundings.entry.description;
    try {
        const bool wanted = surroundings.config.filter.enabled && !known.failed;
        if (known.panel && !(wanted && known.panel->configure(surroundings)))
            known.panel.reset();
        if (wanted && !known.panel)
            known.panel = std::make_unique<FilteredPanel>(
                context_, surroundings, [this, &known, description](const std::exception& error) {
                    give_up(known, description, error);
                });
    } catch (const std::system_error& error) {
        give_up(known, description, error);
    } catch (const InvalidInput& error) {
        give_up(known, description, error);
    }
}

void Panels::give_up(Known& known, const Description& panel, const std::exception& error) {
    const auto* failure = dynamic_cast<const std::system_error*>(&error);
    const bool unplugged = (failure && failure->code() == std::errc::no_such_device) ||
                           access(panel.node.c_str(), F_OK) < 0;
    if (!std::exchange(known.failed, true) && !unplugged)
        log_line(LOG_WARNING, fmt::format("Leaving {} alone, {}: {}", panel.node,
                                          quote(panel.identity.name), error.what()));
    rescan_due_.set(Time());
}

} // namespace gestured::filter
