#pragma once

#include "client/gesturectl/bindings/binding.hpp"
#include "protocol/base/loop.hpp"

#include <deque>
#include <map>

namespace gestured::ctl {

/// The event as `GESTURED_FIELD=value` entries for a command's environment.
std::vector<std::string> environment_of(const Binding& binding, const Event& event);

/// Starts commands without waiting for them, and reports those that fail. Those of one queue run
/// in turn.
class Launcher {
public:
    Launcher(sd_event* loop, std::function<void()> before_each);

    void launch(const Binding& binding, const Event& event);

private:
    struct Command {
        std::string binding;
        std::string queue;
        std::vector<std::string> arguments;
        std::vector<std::string> variables;
    };

    /// Exists while one of its commands has the turn.
    struct Queue {
        pid_t running = 0;
        Time since{};
        std::deque<Command> waiting;
        bool overflowed = false;
    };

    /// Returns the process id, or 0 after saying why it did not start.
    pid_t start(const Command& command);
    void start_next(const std::string& name);
    static void drop_if_stalled(Queue& queue);
    void on_exit(const siginfo_t& ending, const std::string& binding, const std::string& queue);

    sd_event* loop_;
    std::function<void()> before_each_;
    std::map<pid_t, ChildWatch> children_;
    std::map<std::string, std::size_t> running_; ///< By binding's name
    std::map<std::string, Queue> queues_;
};

} // namespace gestured::ctl
