#pragma once

#include <syslog.h>

#include <string_view>

namespace gestured {

/// One line for the journal, or for a terminal. Nothing derived from touches is ever logged.
void log_line(int priority, std::string_view message);

} // namespace gestured
