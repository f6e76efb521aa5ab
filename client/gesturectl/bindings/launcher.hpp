#pragma once

#include "client/gesturectl/bindings/binding.hpp"
#include "protocol/base/loop.hpp"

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
    void on_exit(const siginfo_t& ending, const std::string& binding);

    sd_event* loop_;
    std::map<std::string, std::map<pid_t, ChildWatch>> running_; ///< By binding's name
};

} // namespace gestured::ctl
