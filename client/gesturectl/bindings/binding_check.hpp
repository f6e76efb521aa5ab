#pragma once

#include "client/gesturectl/bindings/binding.hpp"

namespace gestured::ctl {

/// For each binding, why it could never fire or its command never start. These are not faults of
/// the file: the other bindings work, and a program may be installed later.
std::vector<std::vector<std::string>> find_problems(const Bindings& bindings);

/// The sentence for a program that fails to start with this errno.
std::string cannot_run(const std::string& program, int error);

} // namespace gestured::ctl
