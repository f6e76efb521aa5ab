#pragma once

#include "daemon/filter/clone_store.hpp"
#include "daemon/filter/pointer.hpp"
#include "daemon/filter/readers.hpp"
#include "daemon/filter/relay.hpp"
#include "protocol/base/input_loop.hpp"

namespace gestured::filter {

/// What all the panels share.
struct Context {
    InputLoop& loop;
    UdevHandle udev;
    std::string uinput;
    std::optional<uid_t> daemon_user;
    CloneStore store;
};

/// All that a panel's set-up depends on.
struct Surroundings {
    ListedDevice entry;
    DeviceConfig config;
    std::span<const Display> displays;
    bool is_only_panel = true;
};

/// One touchscreen with its clone. The panel is grabbed only once the desktop has had time to open
/// the clone, and while no finger is down, which would stay stuck.
class FilteredPanel final : Relay::Desktop {
public:
    /// Throws std::system_error or InvalidInput. `on_failure` hears of later faults, and must
    /// destroy the panel, though not from within the call.
    FilteredPanel(Context& context, const Surroundings& surroundings,
                  std::function<void(const std::exception&)> on_failure);
    FilteredPanel(const FilteredPanel&) = delete;
    FilteredPanel& operator=(const FilteredPanel&) = delete;
    /// Lifts the clone's fingers, and gives the panel back to the desktop.
    ~FilteredPanel();

    /// Returns false if it now needs another clone.
    bool configure(const Surroundings& surroundings);
    /// udev has finished with a new device, which may be the clone.
    void device_added(udev_device* device);
    /// The clone is to outlive this process.
    void leave_clone_stored() { leave_stored_ = true; }

private:
    void write(std::span<const RawEvent> events) override { clone_.write(events); }
    bool wake(RawPoint finger) override { return pointer_.wake(finger); }
    void right_click(RawPoint finger) override { pointer_.right_click(finger); }

    VirtualDevice find_or_make_clone(const Surroundings& surroundings);
    Relay::Setup setup_for(const Surroundings& surroundings) const;
    void guarded(auto work);
    void read();
    void relay_once();
    void try_to_grab();
    void catch_up();

    Context& context_;
    std::function<void(const std::exception&)> on_failure_;
    Readers readers_; ///< Before the node, whose opening tells them to connect
    EvdevNode node_;
    Description description_;
    Description clone_description_;
    std::string clone_name_;
    bool announced_ = false;
    VirtualDevice clone_;
    Pointer pointer_;
    Relay::Setup setup_;
    std::optional<Relay> relay_; ///< While it is grabbed
    bool leave_stored_ = false;

    std::optional<InputWatch> readable_;
    Timer grab_due_;
    Timer hold_ends_;
};

} // namespace gestured::filter
