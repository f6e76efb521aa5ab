#pragma once

#include <sys/types.h>

#include <span>
#include <string>

namespace gestured::ctl {

inline constexpr std::string_view variable_prefix = "GESTURED_";

/// Starts a program in a session of its own, so that it outlives us and our terminal, with no
/// input and none of our blocked or ignored signals. `variables` take the place of our own that
/// start with `variable_prefix`. Unless it is -1, `output` takes its output and its errors.
/// Returns the process id, or a negative errno.
pid_t spawn(std::span<const std::string> arguments, std::span<const std::string> variables = {},
            int output = -1);

} // namespace gestured::ctl
