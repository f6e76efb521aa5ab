#pragma once

#include "client/gesturectl/terminal/output.hpp"
#include "daemon/engine/evdev/udev_list.hpp"
#include "protocol/model/status.hpp"

#include <span>

namespace gestured::ctl {

inline constexpr std::string_view how_to_filter =
    "run 'sudo systemctl enable --now gestured-filter', and see gestured-filter(8)";

/// What udev and logind add to the daemon's answers.
struct Surroundings {
    std::vector<UnlistedDevice> unlisted; ///< Looked for only if there is no touchscreen
    bool has_session_on_screen = true;
};

Surroundings look_around(const Status& status, std::span<const Device> devices);

/// The daemon's problems, and those that follow from its answers.
std::vector<Problem> diagnose(const Status& status, std::span<const Device> devices,
                              const Surroundings& surroundings = {});

/// One line of a report, with its label set to the right. `value` may be outside text.
std::string report_row(std::string_view label, std::string_view value, Style style = Style::plain);
/// A paragraph of such lines for each, a fatal one under `label`.
std::string problem_rows(std::span<const Problem> problems, std::string_view label);

} // namespace gestured::ctl
