#pragma once

#include "client/gesturectl/bindings/binding.hpp"
#include "protocol/wire/json.hpp"

namespace gestured::ctl {

/// The file in the same folder as the bindings at `path`.
std::string shapes_path_beside(const std::string& path);
/// The one beside this user's bindings.
std::string default_shapes_path();

/// If any binding is for a shape, gives them the shapes of that file and the ready ones that they
/// name. Throws InvalidInput for a name that is neither.
void load_shapes(Bindings& bindings, const std::string& shapes_path);

/// The fields of the event that fired a binding. A shape's is that of a touch, under its own type.
Json firing_json(const Binding& binding, const Event& event);

} // namespace gestured::ctl
