#include "protocol/model/settings.hpp"

#include <array>

namespace gestured {
namespace {

constexpr SettingInfo setting(std::string_view name, double Settings::* member, double minimum,
                              double maximum) {
    return {name, minimum, maximum, member, nullptr};
}

constexpr SettingInfo setting(std::string_view name, Duration Settings::* member, double minimum,
                              double maximum) {
    return {name, minimum, maximum, nullptr, member};
}

constexpr std::array setting_table{
    setting("gather_ms", &Settings::gather_ms, 0, 2000),
    setting("ghost_ms", &Settings::ghost_ms, 0, 1000),
    setting("stray_ms", &Settings::stray_ms, 0, 1000),
    setting("settle_ms", &Settings::settle_ms, 0, 2000),
    setting("slop_mm", &Settings::slop_mm, 0.1, 1000),
    setting("hold_ms", &Settings::hold_ms, 1, 60000),
    setting("hold_slop_mm", &Settings::hold_slop_mm, 0.1, 1000),
    setting("multi_tap_ms", &Settings::multi_tap_ms, 0, 5000),
    setting("multi_tap_mm", &Settings::multi_tap_mm, 0, 1000),
    setting("hand_mm", &Settings::hand_mm, 1, 10000),
    setting("edge_mm", &Settings::edge_mm, 0, 1000),
    setting("edge_ms", &Settings::edge_ms, 0, 60000),
    setting("direction_ratio", &Settings::direction_ratio, 0, 1),
    setting("velocity_ms", &Settings::velocity_ms, 10, 250),
    setting("still_mm_s", &Settings::still_mm_s, 0, 1000),
    setting("pinch_mm", &Settings::pinch_mm, 0.1, 1000),
    setting("anchored_pinch_mm", &Settings::anchored_pinch_mm, 0.1, 1000),
    setting("lag_ms", &Settings::lag_ms, 0, 500),
    setting("together_ratio", &Settings::together_ratio, 0.05, 0.95),
    setting("pinch_ratio", &Settings::pinch_ratio, 0.01, 10),
    setting("twist_deg", &Settings::twist_deg, 1, 180),
};

} // namespace

std::span<const SettingInfo> all_settings() {
    return setting_table;
}

double SettingInfo::get(const Settings& settings) const {
    return number ? settings.*number : static_cast<double>((settings.*duration).count()) / 1000;
}

void SettingInfo::set(Settings& settings, double value) const {
    if (number)
        settings.*number = value;
    else
        settings.*duration = Duration(std::llround(value * 1000));
}

Thresholds thresholds_of(const Settings& settings) {
    Thresholds thresholds;
    for (const SettingInfo& info : all_settings())
        thresholds.emplace(info.name, info.get(settings));
    return thresholds;
}

} // namespace gestured
