#include "client/gesturectl/bindings/launcher.hpp"

#include "client/gesturectl/bindings/binding_check.hpp"
#include "client/gesturectl/bindings/process.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/text.hpp"
#include "protocol/model/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

namespace gestured::ctl {
namespace {

/// Commands that hang must not fill the process table or block others, and each takes a descriptor.
constexpr std::size_t most_running_per_binding = 256;
constexpr std::size_t most_running = 768;
/// More steps than one stroke along a strip makes.
constexpr std::size_t most_waiting = 100;
/// A command that runs longer loses its turn, and what waited behind it is out of date.
constexpr Duration longest_turn = std::chrono::seconds(10);

void report(const std::string& binding, std::string_view what) {
    note(fmt::format("binding {}: {}", quote(binding), what));
}

template <typename Value>
std::string variable_text(const Value& value) {
    return fmt::to_string(value);
}

/// Shells cannot read exponents.
std::string variable_text(double value) {
    return fmt::to_string(std::round(value * 1e4) / 1e4 + 0.0);
}

std::string variable_text(ScreenPoint point) {
    return variable_text(point.x) + ',' + variable_text(point.y);
}

template <typename Item>
std::string variable_text(std::span<Item> items) {
    std::string text;
    for (const Item& item : items)
        text += (text.empty() ? "" : " ") + variable_text(item);
    return text;
}

} // namespace

std::vector<std::string> environment_of(const Binding& binding, const Event& event) {
    std::vector<std::string> variables;
    const auto add = [&](std::string_view field, const auto& value) {
        std::string name(field);
        std::ranges::transform(name, name.begin(), toupper);
        variables.push_back(fmt::format("{}{}={}", variable_prefix, name, variable_text(value)));
    };
    add("binding", binding.name);
    for_each_field(event, [&](std::string_view field, const auto& value) {
        field == "type" ? add(field, bindable_name(event.type)) : add(field, value);
    });
    if (binding.on.shape)
        add("shape", *binding.on.shape);
    return variables;
}

Launcher::Launcher(sd_event* loop, std::function<void()> before_each)
    : loop_(loop), before_each_(std::move(before_each)) {
    // If our parent left it ignored, the kernel would reap the children and tell us nothing.
    std::signal(SIGCHLD, SIG_DFL);
}

void Launcher::launch(const Binding& binding, const Event& event) {
    Command command{binding.name, binding.queue, binding.run, environment_of(binding, event)};
    if (binding.queue.empty()) {
        start(command);
        return;
    }
    Queue& queue = queues_[binding.queue];
    drop_if_stalled(queue);
    if (queue.waiting.size() < most_waiting)
        queue.waiting.push_back(std::move(command));
    else if (!std::exchange(queue.overflowed, true))
        report(binding.name, fmt::format("repeats are skipped while {} wait", most_waiting));
    if (queue.running == 0)
        start_next(binding.queue);
}

pid_t Launcher::start(const Command& command) {
    std::size_t& running = running_[command.binding];
    if (running >= most_running_per_binding || children_.size() >= most_running) {
        report(command.binding,
               fmt::format("skipped, since {} commands are still running", children_.size()));
        return 0;
    }
    before_each_();
    const pid_t pid = spawn(command.arguments, command.variables);
    if (pid < 0) {
        report(command.binding, cannot_run(command.arguments.front(), -pid));
        return 0;
    }
    ++running;
    children_.try_emplace(pid, loop_, pid,
                          [this, name = command.binding, queue = command.queue](
                              const siginfo_t& ending) { on_exit(ending, name, queue); });
    return pid;
}

void Launcher::start_next(const std::string& name) {
    Queue& queue = queues_.at(name);
    for (queue.running = 0; queue.running == 0 && !queue.waiting.empty(); queue.waiting.pop_front())
        queue.running = start(queue.waiting.front());
    queue.since = monotonic_now();
    if (queue.running == 0)
        queues_.erase(name);
}

void Launcher::drop_if_stalled(Queue& queue) {
    if (queue.running == 0 || monotonic_now() - queue.since < longest_turn)
        return;
    if (!queue.waiting.empty())
        report(queue.waiting.front().binding,
               fmt::format("dropped {}, since one has run for over {} s",
                           counted(queue.waiting.size(), "repeat"), in_seconds(longest_turn)));
    queue = {};
}

void Launcher::on_exit(const siginfo_t& ending, const std::string& binding,
                       const std::string& queue) {
    const pid_t pid = ending.si_pid;
    if (ending.si_status != 0)
        report(binding,
               fmt::format("the command {} {}",
                           ending.si_code == CLD_EXITED ? "exited with status" : "died of signal",
                           ending.si_status));
    --running_[binding];
    if (const auto turn = queues_.find(queue);
        turn != queues_.end() && turn->second.running == pid) {
        drop_if_stalled(turn->second);
        start_next(queue);
    }
    // Last, since the arguments belong to the watch.
    children_.erase(pid);
}

} // namespace gestured::ctl
