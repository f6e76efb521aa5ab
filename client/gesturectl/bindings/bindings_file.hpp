#pragma once

#include "client/gesturectl/bindings/binding.hpp"
#include "protocol/base/json_file.hpp"

namespace gestured::ctl {

/// Throws InvalidInput, naming the line and the key.
Bindings read_bindings(const JsonFile& file);

} // namespace gestured::ctl
