#pragma once

#include "client/gesturectl/bindings/binding.hpp"
#include "protocol/base/json_file.hpp"

namespace gestured::ctl {

/// Throws InvalidInput, naming the line and the key.
Bindings read_bindings(const JsonFile& file);

/// The files that may hold this user's bindings, in order of preference.
std::vector<std::string> default_bindings_paths();

/// The first that is there, even as a link to nothing, or else the very first.
const std::string& choose_bindings_path(const std::vector<std::string>& paths);

Bindings read_bindings_at(const std::string& path);

} // namespace gestured::ctl
