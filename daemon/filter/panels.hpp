#pragma once

#include "daemon/filter/filtered_panel.hpp"

namespace gestured::filter {

/// Keeps a FilteredPanel for each touchscreen that udev knows of and the configuration allows. One
/// that fails is left alone until it is plugged in again, or until `configure`.
class Panels {
public:
    Panels(Context& context, Config config);
    Panels(const Panels&) = delete;
    Panels& operator=(const Panels&) = delete;
    ~Panels();

    void configure(Config config);

private:
    struct Known {
        std::unique_ptr<FilteredPanel> panel;
        bool failed = false;
    };

    void receive();
    void rescan();
    void update(Known& known, const Surroundings& surroundings);
    void give_up(Known& known, const Description& panel, const std::exception& error);

    Context& context_;
    Config config_;
    UdevMonitorHandle monitor_;
    IoWatch hotplug_;
    Timer rescan_due_;
    std::map<std::string, Known> known_; ///< By syspath
};

} // namespace gestured::filter
