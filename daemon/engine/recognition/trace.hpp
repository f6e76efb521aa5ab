#pragma once

#include <gestured/event.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace gestured {

/// A measurement beside the setting that it was held against: "moved 3.1 mm, slop_mm is 2.5".
struct Evidence {
    std::string_view what; ///< "moved"
    double value = 0;
    std::string_view unit;    ///< "mm"; may be empty
    std::string_view setting; ///< "slop_mm"
    double limit = 0;
};

inline Evidence distance_evidence(std::string_view what, double value, std::string_view setting,
                                  double limit) {
    return {what, value, "mm", setting, limit};
}

inline Evidence time_evidence(std::string_view what, Duration value, std::string_view setting,
                              Duration limit) {
    using Milliseconds = std::chrono::duration<double, std::milli>;
    return {what, Milliseconds(value).count(), "ms", setting, Milliseconds(limit).count()};
}

/// One thing that the recogniser decided, and why.
struct Decision {
    Time time{};
    std::string_view verdict;           ///< "swipe", "not a tap"
    std::vector<std::uint64_t> touches; ///< The ids of the touches concerned
    std::vector<Evidence> evidence;
};

} // namespace gestured
