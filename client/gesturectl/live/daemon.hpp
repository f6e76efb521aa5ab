#pragma once

#include "client/gesturectl/verb.hpp"
#include "protocol/wire/bus.hpp"

#include <chrono>

namespace gestured::ctl {

/// The bus or the daemon does not answer. The message names the cause and the fix.
class Unreachable : public std::runtime_error {
public:
    Unreachable(const std::string& cause, const std::string& fix, const char* id = "no-daemon")
        : std::runtime_error(cause + "; " + fix), problem{id, true, cause, fix} {}

    Problem problem;
};

/// Asks the daemon questions and waits for its answers. Everything throws Unreachable.
class Daemon {
public:
    /// Long enough for the bus to start the daemon on a slow machine.
    static constexpr Duration default_call_timeout = std::chrono::seconds(10);

    explicit Daemon(const Globals& globals, Duration call_timeout = default_call_timeout);

    Status status() const;
    std::vector<Device> devices() const;
    std::vector<PanelHealth> health() const;

private:
    MessageHandle call(const char* method) const;

    bool session_;
    BusHandle bus_;
};

/// The command that lets this user hear everything.
std::string how_to_join();

} // namespace gestured::ctl
