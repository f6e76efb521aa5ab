#pragma once

#include <gestured/units.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace gestured {

struct Display {
    std::string connector; ///< "eDP-1"
    std::optional<Millimetres> size;
    std::string folder; ///< In sysfs
};

bool is_built_in(std::string_view connector);

/// None if the EDID is damaged, or gives only proportions.
std::optional<Millimetres> size_from_edid(std::span<const std::uint8_t> edid);

std::vector<Display> connected_displays(const std::string& drm_folder = "/sys/class/drm");

/// What can tie a touchscreen to a display.
struct PanelLocation {
    std::string_view output; ///< WL_OUTPUT, if set
    std::uint16_t bus = 0;
    bool is_only_panel = true;
};

/// The size of the display that clearly belongs to the panel, if one does.
std::optional<Millimetres> display_size_for(const PanelLocation& panel,
                                            std::span<const Display> displays);

} // namespace gestured
