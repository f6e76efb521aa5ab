#pragma once

#include "protocol/model/device.hpp"
#include "protocol/model/status.hpp"

#include <span>
#include <vector>

namespace gestured::ctl {

inline constexpr std::string_view how_to_filter =
    "run 'sudo systemctl enable --now gestured-filter', and see gestured-filter(8)";

/// Something that keeps gestures from this user, or makes them worse.
struct Problem {
    std::string_view id; ///< A fixed word for scripts
    bool fatal = false;  ///< No gestures arrive while it lasts
    std::string cause;
    std::string fix;
};

std::vector<Problem> diagnose(const Status& status, std::span<const Device> devices);

} // namespace gestured::ctl
