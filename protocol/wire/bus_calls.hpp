#pragma once

#include "protocol/base/loop.hpp"
#include "protocol/wire/bus.hpp"

#include <string>

namespace gestured {

/// An sd-bus callback that calls a member function, and that no exception crosses.
template <typename Owner, void (Owner::*Method)(sd_bus_message*)>
int call_member(sd_bus_message* message, void* owner, sd_bus_error*) {
    return run_callback(sd_bus_get_event(sd_bus_message_get_bus(message)),
                        [&] { (static_cast<Owner*>(owner)->*Method)(message); });
}

/// Calls one of the broker's methods about a bus name, without waiting.
void ask_broker(sd_bus* bus, SlotHandle& query, const char* method, const char* name,
                sd_bus_message_handler_t answered, void* owner);

/// Calls back when the broker says that a name has gained or lost its owner, or had none to begin
/// with.
class NameWatch {
public:
    /// The callback may destroy the watch.
    NameWatch(sd_bus* bus, const std::string& name, std::function<void(bool owned)> callback);
    NameWatch(const NameWatch&) = delete;
    NameWatch& operator=(const NameWatch&) = delete;

private:
    void changed(sd_bus_message* signal);
    void looked_up(sd_bus_message* answer);
    void tell(bool owned) const;

    std::function<void(bool)> callback_;
    SlotHandle match_;
    SlotHandle query_;
};

/// A signal of our interface, for `destination` alone or, without one, for everybody.
MessageHandle new_signal(sd_bus* bus, const char* member, const char* destination = nullptr);
void send_message(const MessageHandle& message);

} // namespace gestured
