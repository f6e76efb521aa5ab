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

inline std::vector<std::unique_ptr<Verb> (*)()> verb_makers;

/// One of these in a verb's file puts the verb on the command line.
template <typename SomeVerb>
struct Offered {
    Offered() {
        verb_makers.push_back([] { return std::unique_ptr<Verb>(std::make_unique<SomeVerb>()); });
    }
};

} // namespace gestured::ctl
