#pragma once

#include <chrono>

namespace gestured {

/// The same type as in the public headers.
using Time = std::chrono::microseconds;

/// CLOCK_MONOTONIC.
inline Time monotonic_now() {
    return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
}

} // namespace gestured
