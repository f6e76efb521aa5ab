#pragma once

#include "daemon/engine/recognition/trace.hpp"
#include "protocol/model/device.hpp"

#include <string>

namespace gestured::ctl {

/// Its name, then "protocol B, 170 x 102 mm (assumed)": the size is behind every distance.
std::string describe_panel(const Device& device);

/// One line, with its line break, to go among the events.
std::string decision_for_people(const Decision& decision);
std::string decision_as_json(const Decision& decision);

} // namespace gestured::ctl
