#pragma once

#include "daemon/engine/recognition/trace.hpp"

#include <optional>

namespace gestured {

/// Where the recognisers of one subscription put their results. It must outlive them.
struct Output {
    std::vector<Event> events; ///< Appended to, in time order; the owner clears it
    std::uint64_t last_id = 0;
    std::optional<std::vector<Decision>> trace; ///< Appended to if present
};

/// The sooner of two recognisers' deadlines.
inline std::optional<Time> earliest(std::optional<Time> a, std::optional<Time> b) {
    return !a || (b && *b < *a) ? b : a;
}

} // namespace gestured
