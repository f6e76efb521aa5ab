#pragma once

#include "daemon/engine/recognition/trace.hpp"
#include "protocol/model/deadline.hpp"

#include <optional>

namespace gestured {

/// Where the recognisers of one subscription put their results. It must outlive them.
struct Output {
    std::vector<Event> events; ///< Appended to, in time order; the owner clears it
    std::uint64_t last_id = 0;
    std::optional<std::vector<Decision>> trace; ///< Appended to if present
};

} // namespace gestured
