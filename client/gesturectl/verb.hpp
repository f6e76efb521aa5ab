#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace gestured::ctl {

/// An option or a positional argument of a verb, and the variable that receives it.
struct Argument {
    std::string_view name; ///< "--json", or "FILE" for a positional one
    std::variant<bool*, std::string*, std::optional<std::string>*, std::optional<unsigned>*,
                 std::optional<double>*>
        target; ///< A plain string is required; a bool is a flag
    std::string_view help;
    std::string_view value_name = {}; ///< "SECONDS"
    std::vector<std::string> choices = {};
};

struct Usage {
    std::string_view name;
    std::string_view summary;
    std::vector<Argument> arguments;
    std::string_view examples; ///< Command lines, one a line
};

/// What was given before the verb.
struct Globals {
    bool session = false;
};

/// Arguments that parse but make no sense together. The exit status is 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

class Verb {
public:
    virtual ~Verb() = default;

    virtual Usage usage() = 0;
    /// Returns the exit status. An exception's message is printed as one line, with status 1.
    virtual int run(const Globals& globals) = 0;
};

std::unique_ptr<Verb> analyze_verb();
std::unique_ptr<Verb> bind_verb();
std::unique_ptr<Verb> calibrate_verb();
std::unique_ptr<Verb> check_config_verb();
std::unique_ptr<Verb> convert_verb();
std::unique_ptr<Verb> devices_verb();
std::unique_ptr<Verb> monitor_verb();
std::unique_ptr<Verb> record_verb();
std::unique_ptr<Verb> status_verb();
std::unique_ptr<Verb> sweep_verb();
std::unique_ptr<Verb> view_verb();
std::unique_ptr<Verb> wait_verb();

} // namespace gestured::ctl
