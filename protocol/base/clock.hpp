#pragma once

#include <chrono>

namespace gestured {

/// The same types as in the public headers.
using Duration = std::chrono::microseconds;
using Time = std::chrono::microseconds;

/// CLOCK_MONOTONIC.
inline Time monotonic_now() {
    return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
}

} // namespace gestured
