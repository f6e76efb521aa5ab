#pragma once

// The D-Bus forms of the vocabulary. Failures of sd-bus itself are thrown as std::system_error.

#include "protocol/base/handle.hpp"
#include "protocol/model/device.hpp"
#include "protocol/model/status.hpp"

#include <gestured/options.hpp>

#include <systemd/sd-bus.h>

#include <vector>

namespace gestured {

inline constexpr const char* bus_name = "org.gestured.Gestures1";
inline constexpr const char* bus_interface = bus_name;
inline constexpr const char* bus_path = "/org/gestured/Gestures1";

inline constexpr const char* broker_name = "org.freedesktop.DBus";
inline constexpr const char* broker_path = "/org/freedesktop/DBus";

/// A match rule on a well-known name does not authenticate, and anyone can address a signal or a
/// reply to us.
bool is_from(sd_bus_message* message, std::string_view sender);

/// The match rule for the broker's news that `name` has gained or lost its owner.
std::string owner_change_rule(std::string_view name);

/// Closes without flushing, which could block.
using BusHandle = Handle<sd_bus, sd_bus_close_unref>;
using MessageHandle = Handle<sd_bus_message, sd_bus_message_unref>;
using SlotHandle = Handle<sd_bus_slot, sd_bus_slot_unref>;

/// Owns an sd_bus_error.
struct BusError : sd_bus_error {
    BusError() : sd_bus_error{} {}
    BusError(const BusError&) = delete;
    BusError& operator=(const BusError&) = delete;
    ~BusError() { sd_bus_error_free(this); }
};

/// Each appends one `a{sv}`.
void append_dict(sd_bus_message* message, const Event& event);
void append_dict(sd_bus_message* message, const Device& device);
void append_dict(sd_bus_message* message, const Status& status);
void append_dict(sd_bus_message* message, const PanelHealth& panel);
void append_dict(sd_bus_message* message, const Options& options);

/// Throws InvalidInput for an unknown key or a wrong type. The result is still to be validated.
Options read_options(sd_bus_message* message);

/// These skip keys that they do not know, so that fields can be added.
Device read_device(sd_bus_message* message);
std::vector<Device> read_devices(sd_bus_message* message);
Status read_status(sd_bus_message* message);
std::vector<PanelHealth> read_health(sd_bus_message* message);

} // namespace gestured
