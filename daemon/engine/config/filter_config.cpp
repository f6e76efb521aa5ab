#include "daemon/engine/config/filter_config.hpp"

#include "protocol/base/json_file.hpp"
#include "protocol/model/names.hpp"

namespace gestured {

template <>
inline constexpr auto names<Retraction> = words("lift", "park", "cancel");

FilterConfig FilterEntry::applied_to(const FilterConfig& config) const {
    return {enabled.value_or(config.enabled), wake.value_or(config.wake),
            right_click.value_or(config.right_click), hold_back.value_or(config.hold_back),
            retract.value_or(config.retract)};
}

FilterEntry parse_filter_entry(const JsonValue& value) {
    constexpr double longest_hold_back_ms = 500;
    if (value.kind() == JsonValue::Kind::boolean)
        return {.enabled = value.boolean()};
    if (value.kind() != JsonValue::Kind::object)
        value.refuse(R"(must be true, false, or an object such as {"right_click": true})");

    value.allow_keys({"wake", "right_click", "hold_back_ms", "retract"});
    FilterEntry entry{.enabled = true};
    if (const auto wake = value.find("wake"))
        entry.wake = wake->boolean();
    if (const auto right_click = value.find("right_click"))
        entry.right_click = right_click->boolean();
    if (const auto hold_back = value.find("hold_back_ms"))
        entry.hold_back = Duration(std::llround(hold_back->number(0, longest_hold_back_ms) * 1000));
    if (const auto retract = value.find("retract"))
        entry.retract = static_cast<Retraction>(retract->choice(names<Retraction>));
    return entry;
}

} // namespace gestured
