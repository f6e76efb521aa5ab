#pragma once

#include "protocol/model/notice.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gestured {

/// The row of the access table that a user is in.
enum class Access : std::uint8_t {
    shortcuts, ///< Shortcuts, while seated
    member,    ///< Everything, while seated
    trusted,   ///< Everything, always
};

/// Something that keeps gestures from a user, or makes them worse.
struct Problem {
    std::string id;     ///< A fixed word for scripts
    bool fatal = false; ///< Gestures are lost or wrong while it lasts; otherwise it is a note
    std::string cause;
    std::string fix;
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

    std::vector<Problem> problems; ///< With the devices and the configuration
};

/// A touchscreen's condition since the daemon started. It holds no position.
struct PanelHealth {
    std::string name;
    std::string path;                    ///< udev's ID_PATH, if it has one
    std::optional<std::uint32_t> device; ///< None while it is missing
    std::uint64_t reconnects = 0;

    // These are for those who get the counts of Status.
    std::optional<std::uint64_t> touches;
    std::optional<std::uint64_t> overflows;
    std::optional<std::uint64_t> ghosts;
    std::optional<std::uint64_t> dropouts;
    std::optional<std::uint64_t> spikes;
    std::optional<std::uint64_t> phantom_taps;
    std::optional<double> oldest_contact_s;

    std::vector<Problem> faults;
};

} // namespace gestured
