#pragma once

#include <chrono>
#include <ctime>

namespace gestured {

/// The same types as in the public headers.
using Duration = std::chrono::microseconds;
using Time = std::chrono::microseconds;

inline double in_seconds(Duration duration) {
    return std::chrono::duration<double>(duration).count();
}

/// CLOCK_MONOTONIC.
inline Time monotonic_now() {
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return std::chrono::seconds(now.tv_sec) + Time(now.tv_nsec / 1000);
}

} // namespace gestured
