#pragma once

#include "client/gesturectl/bindings/binding.hpp"
#include "protocol/base/loop.hpp"

#include <sys/types.h>

#include <map>

namespace gestured::ctl {

/// The event as `GESTURED_FIELD=value` entries for a command's environment.
std::vector<std::string> environment_of(const Binding& binding, const Event& event);

/// Starts commands without waiting for them, and reports those that fail.
class Launcher {
public:
    explicit Launcher(sd_event* loop);

    void launch(const Binding& binding, const Event& event);

private:
    void reap();

    std::map<pid_t, std::string> running_; ///< With their bindings' names
    SignalWatch child_ended_;
};

} // namespace gestured::ctl
