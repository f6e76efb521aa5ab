#pragma once

#include "daemon/devices/source.hpp"
#include "daemon/service/panel_log.hpp"

#include <list>

namespace gestured {

/// Keeps a PanelLog for each touchscreen that has been seen, and knows one that comes back.
class Health {
public:
    /// The log lasts at least until it is told that the device has been removed.
    PanelLog& added(const Device& device, Time now);
    void forget_missing();

    std::vector<PanelHealth> report(Time now, const Inspection& inspection, bool with_touches);

private:
    std::list<PanelLog> logs_;
};

} // namespace gestured
