#include "client/gesturectl/terminal/help.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "client/gesturectl/verb.hpp"
#include "protocol/base/text.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <gestured/version.h>

#include <csignal>

namespace gestured::ctl {
namespace {

constexpr int exit_usage = 2;

void declare(CLI::App& command, const Argument& argument) {
    const std::string name(argument.name);
    CLI::Option* option = std::visit(
        [&]<typename T>(T* target) {
            if constexpr (std::is_same_v<T, bool>)
                return command.add_flag(name, *target);
            else
                return command.add_option(name, *target)->required(std::is_same_v<T, std::string>);
        },
        argument.target);
    // CLI11 would take an empty value, such as a script's unset variable, for no option at all.
    if (!std::holds_alternative<bool*>(argument.target))
        option->check([](const std::string& value) { return value.empty() ? "is empty" : ""; });
    if (!argument.choices.empty())
        option->check(CLI::IsMember(argument.choices));
}

/// As CLI11 takes them. `help VERB` is `VERB --help`.
std::vector<std::string> reversed_words(int argc, char** argv) {
    std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
    const auto verb =
        std::ranges::find_if(words, [](auto& word) { return !word.starts_with('-'); });
    if (verb != words.end() && *verb == "help") {
        words.erase(verb);
        words.emplace_back("--help");
    }
    return {words.rbegin(), words.rend()};
}

class CommandLine {
public:
    CommandLine() {
        app_.add_flag("--session", globals_.session);
        app_.set_version_flag("--version", "");
        app_.require_subcommand(1);
        app_.fallthrough();
        for (auto* make : verb_makers) {
            const Usage& usage = usages_.emplace_back(verbs_.emplace_back(make())->usage());
            CLI::App* command = app_.add_subcommand(std::string(usage.name));
            for (const Argument& argument : usage.arguments)
                declare(*command, argument);
        }
    }

    int run(int argc, char** argv) {
        try {
            app_.parse(reversed_words(argc, argv));
            return verbs_[*chosen()]->run(globals_);
        } catch (const CLI::CallForVersion&) {
            print("gesturectl " GESTURED_VERSION "\n");
        } catch (const CLI::CallForHelp&) {
            if (!chosen() && !app_.remaining().empty())
                return refuse(why_no_verb());
            print(chosen() ? verb_help(usages_[*chosen()]) : program_help(usages_));
        } catch (const CLI::ParseError& error) {
            return refuse(chosen() ? error.what() : why_no_verb());
        } catch (const UsageError& error) {
            return refuse(error.what());
        }
        return EXIT_SUCCESS;
    }

private:
    std::optional<std::size_t> chosen() const {
        for (std::size_t i = 0; i < usages_.size(); ++i)
            if (app_.got_subcommand(std::string(usages_[i].name)))
                return i;
        return std::nullopt;
    }

    std::string why_no_verb() const {
        const std::vector<std::string> words = app_.remaining();
        return words.empty() ? "a verb is needed" : quote(words.front()) + " is not a verb";
    }

    int refuse(std::string_view why) const {
        note(fmt::format("{}; see 'gesturectl {}--help'", why,
                         chosen() ? std::string(usages_[*chosen()].name) + ' ' : ""));
        return exit_usage;
    }

    CLI::App app_;
    Globals globals_;
    std::vector<std::unique_ptr<Verb>> verbs_;
    std::vector<Usage> usages_;
};

} // namespace
} // namespace gestured::ctl

int main(int argc, char** argv) {
    using namespace gestured::ctl;
    // The write fails instead, and no file is left half written.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        const int status = CommandLine().run(argc, argv);
        flush_output();
        return status;
    } catch (const OutputClosed&) {
        return EXIT_SUCCESS;
    } catch (const std::exception& error) {
        note(error.what());
        return EXIT_FAILURE;
    }
}
