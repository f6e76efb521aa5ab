#pragma once

#include <string_view>

namespace gestured {

/// The name of the made-up panel in a Recorder's file. It has none of a real panel's faults.
inline constexpr std::string_view fed_panel_name = "Contacts fed to libgestured";

} // namespace gestured
