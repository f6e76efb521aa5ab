#pragma once

#include "client/gesturectl/bindings/condition.hpp"
#include "protocol/model/settings.hpp"

#include <string>
#include <vector>

namespace gestured::ctl {

struct Binding {
    std::string name; ///< For messages: the file's, or else its number and program
    Condition on;
    std::optional<double> repeat_mm;
    std::vector<std::string> run;
};

/// The content of a bindings file; see gestured-bindings.json(5).
struct Bindings {
    std::vector<Binding> list;
    Rotation rotation = Rotation::none;
    bool touchpads = false;
    Duration multi_tap = Settings{}.multi_tap_ms;
};

Coverage shortcut_coverage(const Binding& binding);

/// What to ask of the daemon to serve the bindings.
Options options_for(const Bindings& bindings, bool positions_allowed);

} // namespace gestured::ctl
