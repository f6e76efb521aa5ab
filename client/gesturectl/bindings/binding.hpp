#pragma once

#include "client/gesturectl/bindings/condition.hpp"
#include "protocol/model/settings.hpp"

#include <gestured/shapes.hpp>

#include <string>
#include <vector>

namespace gestured::ctl {

struct Binding {
    std::string name; ///< For messages: the file's, or else its number and program
    Condition on;
    std::optional<double> repeat_mm;
    std::vector<std::string> run;
    bool is_final = false;
    bool consume = false;
    std::string queue; ///< Commands with the same one run in turn. Empty unless it repeats.
};

/// The content of a bindings file; see gestured-bindings.json(5).
struct Bindings {
    std::vector<Binding> list;
    Rotation rotation = Rotation::none;
    bool auto_rotation = false; ///< `rotation` is to follow the desktop
    bool touchpads = false;
    std::optional<Duration> multi_tap; ///< In place of the daemon's
    ShapeSet shapes;
};

/// Gives each repeating binding a queue, which it shares with those for the other directions of
/// its gesture: "louder" and "softer" change the same thing.
void assign_queues(std::vector<Binding>& list);

Coverage shortcut_coverage(const Binding& binding);

/// Less the bindings that shortcuts cannot serve, which should not make a tap wait or another
/// binding give way.
Bindings served_by_shortcuts(Bindings bindings);

/// What to ask of the daemon to serve the bindings.
Options options_for(const Bindings& bindings, bool positions_allowed);

} // namespace gestured::ctl
