#pragma once

#include "client/gesturectl/live/binding.hpp"
#include "daemon/config/json_file.hpp"

namespace gestured::ctl {

/// Throws InvalidInput, naming the line and the key.
Bindings read_bindings(const JsonFile& file);

} // namespace gestured::ctl
