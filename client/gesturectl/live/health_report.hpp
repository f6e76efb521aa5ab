#pragma once

#include "protocol/model/status.hpp"

namespace gestured::ctl {

/// What `health` prints, in each of its forms.
struct HealthReport {
    std::vector<PanelHealth> panels;
    std::vector<Problem> problems; ///< Those that belong to no panel in the list

    bool healthy() const;

    std::string text() const;
    std::string json() const;
    /// Prometheus's text format, version 0.0.4.
    std::string prometheus() const;
};

} // namespace gestured::ctl
