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
    std::string version;
    Access access = Access::shortcuts;
    Suspension suspension = Suspension::none;

    // Counts reveal typing, so they are only for a caller who may hear everything right now.
    std::optional<std::uint64_t> frames;
    std::optional<std::uint64_t> drops;  ///< Overflows of the kernel's buffer
    std::optional<std::uint64_t> losses; ///< Times that a subscriber fell too far behind
    std::optional<std::uint32_t> subscribers;
};

} // namespace gestured
