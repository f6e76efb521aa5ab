#include "daemon/service/health.hpp"

#include <algorithm>

namespace gestured {
namespace {

constexpr long max_missing = 32;

bool is_missing(const PanelLog& log) {
    return !log.is_present();
}

} // namespace

PanelLog& Health::added(const Device& device, Time now) {
    // Its node may be new, and so may its port.
    for (const bool same_port : {true, false})
        for (PanelLog& log : logs_)
            if (is_missing(log) && log.device().name == device.name &&
                (!same_port || log.device().path == device.path)) {
                log.update(device, now);
                return log;
            }
    if (std::ranges::count_if(logs_, is_missing) >= max_missing)
        logs_.erase(std::ranges::find_if(logs_, is_missing));
    return logs_.emplace_back(device);
}

void Health::forget_missing() {
    logs_.remove_if(is_missing);
}

std::vector<PanelHealth> Health::report(Time now, const Inspection& inspection, bool with_touches) {
    std::vector<PanelHealth> panels;
    for (PanelLog& log : logs_) {
        std::optional<Time> held_since;
        if (log.is_present() && inspection.held_since.contains(log.device().node))
            held_since = inspection.held_since.at(log.device().node);
        panels.push_back(log.health(now, held_since, with_touches));
    }
    return panels;
}

} // namespace gestured
