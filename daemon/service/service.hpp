#pragma once

#include <optional>
#include <string>

namespace gestured {

/// What gestured(8) was started with.
struct Invocation {
    std::optional<std::string> config;
    std::optional<std::string> replay;
    bool loop = false;
    bool session = false;
};

/// Serves until it is told to stop or loses the bus, and returns the exit status.
int serve(const Invocation& invocation);

} // namespace gestured
