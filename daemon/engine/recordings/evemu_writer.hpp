#pragma once

#include "daemon/engine/evdev/description.hpp"

namespace gestured::ctl {

/// Version 1.3 of evemu's format.
void append_evemu(std::string& out, const Description& description);
void append_evemu(std::string& out, const RawEvent& event);

} // namespace gestured::ctl
