#pragma once

#include "protocol/wire/bus.hpp"

#include <systemd/sd-event.h>

#include <map>

namespace gestured::ctl {

/// Keeps this process's environment in step with the user's service manager. A desktop gives that
/// its variables after we have started, and again at each login.
///
/// Only the manager's changes are taken over, so what our own unit sets stays.
class ManagerEnvironment {
public:
    explicit ManagerEnvironment(sd_event* loop);

    /// The manager announces no change, so this asks it. Without an answer nothing changes.
    void update();

private:
    using Variables = std::map<std::string, std::string>;

    void connect();
    std::optional<Variables> ask();

    sd_event* loop_;
    std::string address_;
    BusHandle bus_;
    std::optional<Variables> known_;
};

} // namespace gestured::ctl
