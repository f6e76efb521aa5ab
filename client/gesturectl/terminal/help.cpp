#include "client/gesturectl/terminal/help.hpp"

#include <fmt/ranges.h>

namespace gestured::ctl {
namespace {

constexpr std::size_t term_columns = 24;

std::string help_row(std::string_view term, std::string_view meaning) {
    return fmt::format("  {:<{}} {}\n", term, term_columns, meaning);
}

std::string common_options() {
    return help_row("--session", "Talk to a daemon on the session bus") +
           help_row("-h, --help", "Show this help");
}

std::string examples_section(std::string_view lines) {
    std::string text = "\nExamples:\n  ";
    for (const char character : lines.substr(0, lines.find_last_not_of('\n') + 1))
        text += character == '\n' ? "\n  " : std::string(1, character);
    return text + "\n\nSee gesturectl(1) for more.\n";
}

} // namespace

std::string program_help(std::span<const Usage> verbs) {
    std::string text = "Usage: gesturectl [--session] VERB [ARGUMENTS]\n\n"
                       "Inspect and use gestured, the touch gesture service.\n\nVerbs:\n";
    for (const Usage& verb : verbs)
        text += help_row(verb.name, verb.summary);
    return text + "\nOptions:\n" + common_options() + help_row("--version", "Show the version") +
           examples_section("gesturectl status\ngesturectl monitor\ngesturectl help wait");
}

std::string verb_help(const Usage& verb) {
    std::string synopsis = fmt::format("gesturectl {} [OPTIONS]", verb.name);
    std::string positionals;
    std::string options;
    for (const Argument& argument : verb.arguments) {
        const bool is_option = argument.name.starts_with('-');
        std::string& rows = is_option ? options : positionals;
        rows += help_row(is_option ? fmt::format("{} {}", argument.name, argument.value_name)
                                   : argument.name,
                         argument.help);
        if (!argument.choices.empty())
            rows += help_row("", fmt::format("({})", fmt::join(argument.choices, ", ")));
        if (!is_option)
            synopsis += std::holds_alternative<std::string*>(argument.target)
                            ? fmt::format(" {}", argument.name)
                            : fmt::format(" [{}]", argument.name);
    }
    return fmt::format("Usage: {}\n\n{}.\n{}{}\nOptions:\n{}{}{}", synopsis, verb.summary,
                       positionals.empty() ? "" : "\nArguments:\n", positionals, options,
                       common_options(), examples_section(verb.examples));
}

} // namespace gestured::ctl
