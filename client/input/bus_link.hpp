#pragma once

#include "client/input/poller.hpp"
#include "protocol/wire/bus.hpp"

#include <gestured/connection.hpp>

#include <string>
#include <variant>

namespace gestured::client {

/// One connection to the bus, which never blocks. It follows who owns the daemon's name and what
/// devices it has, and has at most one other call out. A broken connection throws std::system_error
/// and is of no further use.
class BusLink {
public:
    /// The name has a new owner, or is found to have none.
    struct OwnerChanged {};
    /// The owner's answer to `call`.
    struct Replied {
        MessageHandle reply;
    };
    struct Failed {
        bool refused = false; ///< As opposed to not answered
        std::string message;
    };
    struct DevicesListed {
        std::vector<Device> devices;
    };
    struct DeviceChanged {
        Device device;
        bool present = true;
    };
    struct Nothing {};
    using News = std::variant<Nothing, OwnerChanged, Replied, Failed, DevicesListed, DeviceChanged>;

    /// If the name has no owner, the bus is asked once to start the daemon. It is not asked again,
    /// so that a daemon that was stopped on purpose stays stopped.
    BusLink(BusKind kind, const Poller& poller);
    BusLink(const BusLink&) = delete;
    BusLink& operator=(const BusLink&) = delete;
    ~BusLink();

    bool has_owner() const { return !owner_.empty(); }
    bool busy() const { return call_ != nullptr; }

    /// These need an owner.
    void call(const char* method, const Options& options);
    void list_devices();
    void exclude(std::uint64_t touch);
    void unsubscribe();
    void forget_call() { call_.reset(); }

    /// Handles one message. Returns none when there are no more.
    std::optional<News> step();

    /// Makes the poller wake for what the connection awaits, and returns when it must wake anyway.
    std::optional<Time> prepare_to_sleep();

private:
    enum class Asked : std::uint8_t { owner, activation, daemon };

    MessageHandle new_call(const char* method);
    void send(Asked asked, const MessageHandle& message);
    void ask_bus(Asked asked);
    News on_reply(MessageHandle reply);
    News on_device_news(sd_bus_message* message);
    News on_owner_signal(const MessageHandle& signal);

    BusHandle bus_;
    Poller::Watch watch_;
    SlotHandle match_;
    SlotHandle device_match_;
    SlotHandle listing_;
    SlotHandle call_;
    Asked asked_ = Asked::owner;
    MessageHandle received_;
    MessageHandle device_news_;
    std::string owner_;
};

} // namespace gestured::client
