#pragma once

#include "client/gesturectl/verb.hpp"

#include <span>

namespace gestured::ctl {

/// The text of `gesturectl --help` and of `gesturectl VERB --help`.
std::string program_help(std::span<const Usage> verbs);
std::string verb_help(const Usage& verb);

} // namespace gestured::ctl
