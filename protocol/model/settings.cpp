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
    setting("dropout_ms", &Settings::dropout_ms, 0, 500),
    setting("palm_mm", &Settings::palm_mm, 1, 1000),
    setting("gather_ms", &Settings::gather_ms, 0, 2000),
    setting("ghost_ms", &Settings::ghost_ms, 0, 1000),
    setting("stray_ms", &Settings::stray_ms, 0, 1000),
    setting("join_ms", &Settings::join_ms, 0, 2000),
    setting("resting_ms", &Settings::resting_ms, 1, 86400000),
    setting("reach_mm", &Settings::reach_mm, 1, 100000),
    setting("settle_ms", &Settings::settle_ms, 0, 2000),
    setting("slop_mm", &Settings::slop_mm, 0.1, 1000),
    setting("tap_mm", &Settings::tap_mm, 0, 1000),
    setting("tap_ms", &Settings::tap_ms, 0, 60000),
    setting("fling_mm_s", &Settings::fling_mm_s, 0, 10000),
    setting("overlap_ratio", &Settings::overlap_ratio, 0.001, 1),
    setting("lift_ms", &Settings::lift_ms, 0, 1000),
    setting("lift_overlap_ratio", &Settings::lift_overlap_ratio, 0.001, 1),
    setting("hold_ms", &Settings::hold_ms, 1, 60000),
    setting("hold_slop_mm", &Settings::hold_slop_mm, 0.1, 1000),
    setting("multi_tap_ms", &Settings::multi_tap_ms, 0, 5000),
    setting("multi_tap_mm", &Settings::multi_tap_mm, 0, 1000),
    setting("hand_mm", &Settings::hand_mm, 1, 10000),
    setting("landing_ms", &Settings::landing_ms, 0, 500),
    setting("edge_mm", &Settings::edge_mm, 0, 1000),
    setting("edge_ms", &Settings::edge_ms, 0, 60000),
    setting("direction_ratio", &Settings::direction_ratio, 0, 1),
    setting("velocity_ms", &Settings::velocity_ms, 10, 250),
    setting("still_mm_s", &Settings::still_mm_s, 0, 1000),
    setting("lag_ms", &Settings::lag_ms, 0, 500),
    setting("together_ratio", &Settings::together_ratio, 0.05, 0.95),
    setting("pinch_mm", &Settings::pinch_mm, 0.1, 1000),
    setting("anchored_pinch_mm", &Settings::anchored_pinch_mm, 0.1, 1000),
    setting("anchored_twist_mm", &Settings::anchored_twist_mm, 0.1, 1000),
    setting("anchored_pinch_ms", &Settings::anchored_pinch_ms, 0, 1000),
    setting("pinch_ratio", &Settings::pinch_ratio, 0.01, 10),
    setting("twist_deg", &Settings::twist_deg, 1, 180),
    setting("pan_mm", &Settings::pan_mm, 0.1, 1000),
    setting("creep_mm", &Settings::creep_mm, 0, 1000),
    setting("creep_deg", &Settings::creep_deg, 1, 360),
    setting("shortcut_mm", &Settings::shortcut_mm, 0, 1000),
    setting("straight_ratio", &Settings::straight_ratio, 0, 1),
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
