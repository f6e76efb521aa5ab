#pragma once

#include <gestured/units.hpp>

#include <string>

namespace gestured::ctl {

/// A monitor as the desktop has set it up.
struct ScreenOutput {
    std::string name; ///< The connector's, such as "eDP-1"
    Millimetres size; ///< Zero if unknown, and either way round
    Rotation rotation = Rotation::none;

    friend bool operator==(const ScreenOutput&, const ScreenOutput&) = default;
};

} // namespace gestured::ctl
