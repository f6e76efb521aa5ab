#include "client/gesturectl/output.hpp"
#include "client/gesturectl/verb.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <csignal>

namespace gestured::ctl {

// A verb that is not linked in is not offered.
[[gnu::weak]] std::unique_ptr<Verb> status_verb();
[[gnu::weak]] std::unique_ptr<Verb> devices_verb();
[[gnu::weak]] std::unique_ptr<Verb> monitor_verb();
[[gnu::weak]] std::unique_ptr<Verb> view_verb();
[[gnu::weak]] std::unique_ptr<Verb> wait_verb();
[[gnu::weak]] std::unique_ptr<Verb> bind_verb();
[[gnu::weak]] std::unique_ptr<Verb> record_verb();
[[gnu::weak]] std::unique_ptr<Verb> calibrate_verb();
[[gnu::weak]] std::unique_ptr<Verb> analyze_verb();
[[gnu::weak]] std::unique_ptr<Verb> convert_verb();
[[gnu::weak]] std::unique_ptr<Verb> check_config_verb();
[[gnu::weak]] std::unique_ptr<Verb> sweep_verb();

namespace {

constexpr int exit_failure = 1;
constexpr int exit_usage = 2;

void declare(CLI::App& command, const Argument& argument) {
    const std::string name(argument.name);
    const std::string help(argument.help);
    CLI::Option* option = std::visit(
        [&]<typename T>(T* target) {
            if constexpr (std::is_same_v<T, bool>)
                return command.add_flag(name, *target, help);
            else
                return command.add_option(name, *target, help)
                    ->type_name(std::string(argument.value_name))
                    ->required(std::is_same_v<T, std::string>);
        },
        argument.target);
    if (!argument.choices.empty())
        option->check(CLI::IsMember(argument.choices));
}

int run(int argc, char** argv) {
    CLI::App app("Inspect and use gestured, the touch gesture service.", "gesturectl");
    Globals globals;
    app.add_flag("--session", globals.session, "Use the session bus");
    app.set_version_flag("--version", "gesturectl " GESTURED_VERSION);
    app.require_subcommand(1);
    app.fallthrough();

    std::vector<std::pair<CLI::App*, std::unique_ptr<Verb>>> verbs;
    for (auto* make :
         {status_verb, devices_verb, monitor_verb, view_verb, wait_verb, bind_verb, record_verb,
          calibrate_verb, analyze_verb, convert_verb, check_config_verb, sweep_verb}) {
        if (!make)
            continue;
        auto verb = make();
        const Usage usage = verb->usage();
        CLI::App* command = app.add_subcommand(std::string(usage.name), std::string(usage.summary));
        command->footer(fmt::format("Examples:\n{}", usage.examples));
        for (const Argument& argument : usage.arguments)
            declare(*command, argument);
        verbs.emplace_back(command, std::move(verb));
    }

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    for (auto& [command, verb] : verbs)
        if (command->parsed())
            return verb->run(globals);
    return exit_usage;
}

} // namespace
} // namespace gestured::ctl

int main(int argc, char** argv) {
    using namespace gestured::ctl;
    std::signal(SIGPIPE, SIG_IGN);
    try {
        const int status = run(argc, argv);
        flush_output();
        return status;
    } catch (const OutputClosed&) {
        return 0;
    } catch (const UsageError& error) {
        note(fmt::format("{}; see gesturectl --help", error.what()));
        return exit_usage;
    } catch (const std::exception& error) {
        note(error.what());
        return exit_failure;
    }
}
