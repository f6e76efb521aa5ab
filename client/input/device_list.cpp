#include "client/input/device_list.hpp"

#include "protocol/wire/validation.hpp"

namespace gestured::client {

void DeviceList::replace(std::optional<std::vector<Device>> devices, const Options& options) {
    devices_ = std::move(devices);
    apply(options);
}

void DeviceList::change(const Device& device, bool present, const Options& options) {
    if (!devices_)
        return; // The list is still to come, and will be newer.
    std::erase_if(*devices_, [&](const Device& known) { return known.id == device.id; });
    if (present)
        devices_->push_back(device);
    apply(options);
}

void DeviceList::apply(const Options& options) {
    infos_.clear();
    lacks_touchscreen_ = devices_.has_value();
    if (!devices_)
        return;
    for (const Device& device : *devices_) {
        if (device.kind == DeviceKind::unknown)
            continue;
        const bool touchpad = device.kind == DeviceKind::touchpad;
        infos_.push_back({device.id, device.name, device.node, touchpad, device.slots, device.size,
                          device.rotation,
                          thresholds_of(with_thresholds(device.settings, options.gestures)),
                          device.filtered});
        if (!touchpad && options.device.value_or(device.id) == device.id)
            lacks_touchscreen_ = false;
    }
    std::ranges::sort(infos_, {}, &DeviceInfo::id);
}

} // namespace gestured::client
