#pragma once

#include "protocol/model/notice.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace gestured {

/// The row of the access table that a user is in.
enum class Access : std::uint8_t {
    shortcuts, ///< Shortcuts, while seated
    member,    ///< Everything, while seated
    trusted,   ///< Everything, always
};

/// The daemon's answer to GetStatus, for one caller.
struct Status {
    struct Counts {
        std::uint64_t frames = 0;
        std::uint64_t drops = 0;  ///< Overflows of the kernel's buffer
        std::uint64_t losses = 0; ///< Times that a subscriber fell too far behind
        std::uint32_t subscribers = 0;
    };

    std::string version;
    Access access = Access::shortcuts;
    Suspension suspension = Suspension::none;
    /// Counts reveal typing, so they are only for a caller who may hear everything right now.
    std::optional<Counts> counts;
};

} // namespace gestured
