#pragma once

#include "daemon/devices/source.hpp"
#include "daemon/engine/evdev/evdev_node.hpp"
#include "daemon/engine/evdev/udev_list.hpp"
#include "protocol/base/input_loop.hpp"

namespace gestured {

/// Passes on a few reports a minute, so that a faulty device cannot flood the journal.
class Reports {
public:
    explicit Reports(DeviceObserver& observer) : observer_(observer) {}

    void operator()(int priority, std::string_view message);

private:
    DeviceObserver& observer_;
    Time period_ends_{};
    int count_ = 0;
};

/// What all the devices share.
struct HardwareContext {
    InputLoop& loop;
    DeviceObserver& observer;
    UdevHandle udev;
    Config config;
    Source::Demand demand;
};

/// A touchscreen or touchpad, for as long as it is plugged in. It is open while it is wanted, and
/// tries again, ever more slowly, after a failure.
class PluggedDevice {
public:
    PluggedDevice(HardwareContext& context, ListedDevice entry);
    virtual ~PluggedDevice() = default;

    const ListedDevice& entry() const { return entry_; }
    /// udev has seen it again. Call `update` next.
    void replace(ListedDevice entry);
    void set_display(std::optional<Millimetres> size) { display_ = size; }

    /// Opens, closes or reconfigures it to suit the context.
    void update();
    /// Passes the context's claims on to the filter.
    virtual void update_claims() {}
    /// Tells the observer that it is gone.
    virtual void unplug() = 0;
    /// See Source::drain.
    virtual void drain() = 0;
    /// Whether a pen of its group is near, from `time` on.
    virtual void set_pen_near(bool /*near*/, Time /*time*/) {}
    /// Adds what there is to say of it.
    virtual void inspect(Inspection& inspection);

protected:
    /// Throws DeviceError for a failure that may pass, and InvalidInput for one that won't.
    virtual void apply(bool may_open) = 0;
    virtual void close() = 0;

    /// Opens `node_`.
    void open_node();
    /// Closes it and sets the time to try again.
    void fail(const DeviceError& error);
    void update_soon();

    HardwareContext& context_;
    ListedDevice entry_;
    std::optional<Millimetres> display_;
    Reports report_;
    std::optional<EvdevNode> node_;

private:
    Timer retry_;
    Timer soon_;
    int failures_ = 0; ///< Since it last worked
    std::optional<Time> opened_;
    std::string last_complaint_;
    std::optional<Problem> failure_; ///< Why it was last closed, until it is opened
};

std::unique_ptr<PluggedDevice> plugged_touchscreen(HardwareContext& context, ListedDevice entry);
std::unique_ptr<PluggedDevice> plugged_touchpad(HardwareContext& context, ListedDevice entry);

} // namespace gestured
