#include "daemon/engine/recognition/trace.hpp"

namespace gestured {
namespace {

std::string_view unit_of(std::string_view setting) {
    if (setting.ends_with("_mm_s"))
        return "mm/s";
    return setting.ends_with("_ratio") ? "" : setting.substr(setting.rfind('_') + 1);
}

} // namespace

std::string_view to_string(Verdict verdict) {
    switch (verdict) {
    case Verdict::wild_sample: return "a sample that no finger could make: left out";
    case Verdict::off_screen: return "far outside the screen";
    case Verdict::palm: return "palm";
    case Verdict::near_pen: return "a pen is near";
    case Verdict::returned: return "a finger that the panel lost: it never left";
    case Verdict::bounced: return "the rest of the last touch, and no new tap";
    case Verdict::ghost: return "ghost";
    case Verdict::stray: return "stray";
    case Verdict::set_aside: return "resting: set aside";
    case Verdict::other_person: return "another person";
    case Verdict::joined: return "a later finger: recognition starts again";
    case Verdict::moves_with_them: return "a resting finger moves with the later ones";
    case Verdict::separate: return "no part of the other fingers' gesture";
    case Verdict::excluded: return "taken out of gestures by the program";
    case Verdict::tap: return "tap";
    case Verdict::not_a_tap: return "not a tap";
    case Verdict::repeated_tap: return "repeats the last tap";
    case Verdict::unrepeated_tap: return "does not repeat the last tap";
    case Verdict::hold: return "hold";
    case Verdict::not_a_hold: return "not a hold while it moves";
    case Verdict::no_longer_a_hold: return "no longer a hold";
    case Verdict::swipe: return "swipe";
    case Verdict::pinch: return "pinch";
    case Verdict::from_edge: return "from the edge";
    case Verdict::not_from_edge: return "at the edge, but not from it";
    case Verdict::too_little: return "too little for a swipe or pinch";
    case Verdict::too_late: return "too late for a tap or hold";
    case Verdict::crowded: return "too many contacts for a gesture";
    case Verdict::interrupted: return "interrupted";
    case Verdict::not_a_shortcut: return "not a shortcut";
    }
    return {};
}

Evidence::Evidence(const Measurement& measurement, const Settings& settings)
    : what(measurement.what), value(measurement.value) {
    for (const SettingInfo& info : all_settings()) {
        const Measurement own = info.number
                                    ? Measurement({}, settings.*info.number, info.number)
                                    : Measurement({}, settings.*info.duration, info.duration);
        if (own.setting == measurement.setting) {
            setting = info.name;
            unit = unit_of(info.name);
            limit = own.value;
        }
    }
}

} // namespace gestured
