#pragma once

#include <gestured/device_info.hpp>
#include <gestured/event.hpp>
#include <gestured/export.h>
#include <gestured/options.hpp>

#include <memory>
#include <span>
#include <string>

namespace gestured {

/// Where the daemon is: `session` is for one started with `gestured --session`.
enum class BusKind : std::uint8_t { system, session };

/// Whether events can arrive. Every state but `active` mends by itself once its cause is gone.
enum class ConnectionState : std::uint8_t {
    connecting, ///< The bus or the daemon has yet to answer
    no_bus,
    no_daemon,
    denied,    ///< The daemon refused these options for this user
    suspended, ///< Subscribed, but the seat is locked or someone else's
    active,
};

/// "connecting", "no-bus", "no-daemon", "denied", "suspended" or "active".
GESTURED_EXPORT std::string_view to_string(ConnectionState state);

/// A subscription to the daemon, as raw events in screen coordinates. Games want `Input`, which is
/// built on it.
///
/// It has no thread, and only `wait` blocks. It outlives restarts of the daemon and of the bus, and
/// listens to nobody but the owner of the daemon's bus name. Every `begin` gets its `end` or
/// `cancel` even if the daemon dies; ids start again from 1 after that.
///
/// Use it from one thread at a time, and not across fork().
class GESTURED_EXPORT Connection {
public:
    /// Starts to connect; an absent bus or daemon is a state, not an error. Throws
    /// std::invalid_argument for bad options, and std::system_error if out of descriptors.
    explicit Connection(const Options& options = {}, BusKind bus = BusKind::system);
    Connection(Connection&&) noexcept;
    Connection& operator=(Connection&&) noexcept;
    ~Connection();

    /// The events since the last call, valid until the next. It also does the work of connecting,
    /// so call it in every state. With nothing pending it makes one system call.
    std::span<const Event> poll();

    /// For an event loop: call `poll` while this is readable (level-triggered). It is the same
    /// descriptor for the life of the object, and stays quiet while connected and idle.
    int fd() const;

    /// Blocks until `poll` has work, a signal arrives or the time is up. Negative means no limit.
    void wait(Duration timeout = Duration(-1)) const;

    /// Replaces all options; fingers already down keep those they landed with. Equal options cost
    /// a comparison. Throws std::invalid_argument for bad ones and keeps the old.
    void set_options(const Options& options);
    const Options& options() const;

    /// As of the last `poll`.
    ConnectionState state() const;
    /// One line for people on why the state is not `active`, with the fix if there is one.
    const std::string& reason() const;
    /// How often the daemon dropped events because `poll` came far too late. It cancels what was
    /// open first.
    std::uint64_t losses() const;

    /// All that the daemon reads, whichever your options ask for, by id; none without a daemon.
    /// They last until the next `poll` or `set_options`.
    std::span<const DeviceInfo> devices() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace gestured
