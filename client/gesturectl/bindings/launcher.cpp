#include "client/gesturectl/bindings/launcher.hpp"

#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/text.hpp"
#include "protocol/model/fields.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>

#include <algorithm>
#include <csignal>
#include <cstring>

namespace gestured::ctl {
namespace {

constexpr std::string_view variable_prefix = "GESTURED_";
/// A command that hangs on a repeating binding must not fill the process table, or block others.
constexpr std::size_t most_running_per_binding = 256;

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

std::vector<char*> c_strings(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& string : strings)
        pointers.push_back(string.data());
    pointers.push_back(nullptr);
    return pointers;
}

/// A command gets its own session, so that it outlives us and our terminal, no input, and none of
/// our blocked or ignored signals. Returns the process id, or a negative errno.
pid_t spawn(std::vector<std::string> arguments, std::vector<std::string> variables) {
    posix_spawnattr_t attributes{};
    posix_spawnattr_init(&attributes);
    const Handle<posix_spawnattr_t, posix_spawnattr_destroy> attributes_owner(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    posix_spawn_file_actions_t files{};
    posix_spawn_file_actions_init(&files);
    const Handle<posix_spawn_file_actions_t, posix_spawn_file_actions_destroy> files_owner(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);

    for (char** entry = environ; *entry; ++entry)
        if (!std::string_view(*entry).starts_with(variable_prefix))
            variables.emplace_back(*entry);
    pid_t pid = 0;
    const int error = posix_spawnp(&pid, arguments.front().c_str(), &files, &attributes,
                                   c_strings(arguments).data(), c_strings(variables).data());
    return error != 0 ? -error : pid;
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
    for_each_field(event, add);
    return variables;
}

Launcher::Launcher(sd_event* loop) : loop_(loop) {
    // If our parent left it ignored, the kernel would reap the children and tell us nothing.
    std::signal(SIGCHLD, SIG_DFL);
}

void Launcher::launch(const Binding& binding, const Event& event) {
    auto& children = running_[binding.name];
    if (children.size() >= most_running_per_binding) {
        note(fmt::format("binding {}: skipped, since {} of its commands are still running",
                         quote(binding.name), most_running_per_binding));
        return;
    }
    const pid_t pid = spawn(binding.run, environment_of(binding, event));
    if (pid > 0) {
        children.try_emplace(pid, loop_, pid, [this, name = binding.name](const siginfo_t& ending) {
            on_exit(ending, name);
        });
        return;
    }
    const bool looks_like_shell = binding.run.front().find_first_of(" ~$") != std::string::npos;
    note(fmt::format("binding {}: cannot run {}: {}{}", quote(binding.name),
                     quote(binding.run.front()), std::strerror(-pid),
                     looks_like_shell ? R"(; there is no shell, unless you run ["sh", "-c", "..."])"
                                      : ""));
}

void Launcher::on_exit(const siginfo_t& ending, const std::string& binding) {
    if (ending.si_status != 0)
        note(fmt::format("binding {}: the command {} {}", quote(binding),
                         ending.si_code == CLD_EXITED ? "exited with status" : "died of signal",
                         ending.si_status));
    running_[binding].erase(pid_t{ending.si_pid});
}

} // namespace gestured::ctl
