// Keeps a PluggedDevice for each touch device that udev knows of.

#include "daemon/devices/pens.hpp"
#include "daemon/engine/evdev/displays.hpp"
#include "protocol/base/error.hpp"

#include <algorithm>
#include <cerrno>

namespace gestured {
namespace {

class Hardware : public Source {
public:
    // Watching starts before listing, so that no device falls between the two.
    Hardware(InputLoop& loop, DeviceObserver& observer, const Config& config)
        : context_{loop, observer, new_udev(), config}, monitor_(watch_udev(context_.udev.get())),
          watch_(loop.get(), udev_monitor_get_fd(monitor_.get()), EPOLLIN, [this] { receive(); }),
          pens_(context_,
                [this](const std::string& group, Time time) { tell_of_pens(group, time); }) {
        rescan();
    }

    void configure(const Config& config) override {
        context_.config = config;
        update_all();
    }

    void set_demand(const Demand& demand) override {
        const bool had_touchpads = std::exchange(context_.demand, demand).touchpads;
        for (const auto& plugged : plugged_) {
            plugged->update_claims();
            if (plugged->entry().kind == DeviceKind::touchpad && demand.touchpads != had_touchpads)
                plugged->update();
        }
    }

    void drain() override {
        for (const auto& plugged : plugged_)
            plugged->drain();
    }

    Inspection inspect() override {
        Inspection inspection;
        for (const auto& plugged : plugged_)
            plugged->inspect(inspection);
        pens_.inspect(inspection);
        return inspection;
    }

private:
    void receive() {
        errno = 0;
        const UdevDeviceHandle device(udev_monitor_receive_device(monitor_.get()));
        if (!device) {
            if (errno == ENOBUFS)
                rescan();
            return;
        }
        const std::string_view syspath = udev_device_get_syspath(device.get());
        const bool removed = std::string_view(udev_device_get_action(device.get())) == "remove";
        const bool display = std::string_view(udev_device_get_subsystem(device.get())) == "drm";
        if (auto entry = removed ? std::nullopt : listed_device(device.get()))
            attach(std::move(*entry));
        else if (auto pen = removed ? std::nullopt : listed_pen(device.get()))
            pens_.add(std::move(*pen));
        else if (!detach(syspath) && !pens_.remove(syspath) && !display)
            return;
        update_all();
    }

    void rescan() {
        std::vector<ListedDevice> entries = list_touch_devices(context_.udev.get());
        std::vector<std::string> gone;
        for (const auto& plugged : plugged_)
            if (const std::string& syspath = plugged->entry().syspath;
                std::ranges::count(entries, syspath, &ListedDevice::syspath) == 0)
                gone.push_back(syspath);
        for (const std::string& syspath : gone)
            detach(syspath);
        for (ListedDevice& entry : entries)
            attach(std::move(entry));
        pens_.rescan();
        update_all();
    }

    auto find(std::string_view syspath) {
        return std::ranges::find_if(
            plugged_, [&](const auto& known) { return known->entry().syspath == syspath; });
    }

    void attach(ListedDevice entry) {
        const auto known = find(entry.syspath);
        if (known != plugged_.end() && (*known)->entry().kind == entry.kind) {
            (*known)->replace(std::move(entry));
            return;
        }
        detach(entry.syspath);
        const auto make =
            entry.kind == DeviceKind::touchpad ? plugged_touchpad : plugged_touchscreen;
        plugged_.push_back(make(context_, std::move(entry)));
    }

    bool detach(std::string_view syspath) {
        const auto known = find(syspath);
        if (known == plugged_.end())
            return false;
        const std::unique_ptr<PluggedDevice> leaving = std::move(*known);
        plugged_.erase(known);
        leaving->unplug();
        return true;
    }

    /// Any change of panels, pens or displays may change which belong together.
    void update_all() {
        const std::vector<Display> displays = connected_displays();
        std::vector<std::string> panel_groups;
        for (const auto& plugged : plugged_)
            if (const ListedDevice& entry = plugged->entry();
                entry.kind == DeviceKind::touchscreen &&
                !context_.config.for_device(entry.description.identity).ignore)
                panel_groups.push_back(entry.group);
        pens_.update(panel_groups);
        for (const auto& plugged : plugged_) {
            const ListedDevice& entry = plugged->entry();
            plugged->set_display(display_size_for(
                {entry.output, entry.description.bus, panel_groups.size() == 1}, displays));
            plugged->set_pen_near(pens_.is_near(entry.group), monotonic_now());
            plugged->update();
        }
    }

    void tell_of_pens(const std::string& group, Time time) {
        for (const auto& plugged : plugged_)
            if (plugged->entry().group == group)
                plugged->set_pen_near(pens_.is_near(group), time);
    }

    HardwareContext context_;
    UdevMonitorHandle monitor_;
    IoWatch watch_;
    Pens pens_;
    std::vector<std::unique_ptr<PluggedDevice>> plugged_;
};

} // namespace

std::unique_ptr<Source> open_hardware(InputLoop& loop, DeviceObserver& observer,
                                      const Config& config) {
    return std::make_unique<Hardware>(loop, observer, config);
}

} // namespace gestured
