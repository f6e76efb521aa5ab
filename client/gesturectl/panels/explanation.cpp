#include "client/gesturectl/panels/explanation.hpp"

#include "protocol/model/names.hpp"
#include "protocol/wire/json.hpp"

#include <fmt/core.h>

namespace gestured::ctl {
namespace {

template <typename Items, typename Format>
std::string separated(const Items& items, std::string_view separator, Format format) {
    std::string text;
    for (const auto& item : items)
        text.append(text.empty() ? "" : separator).append(format(item));
    return text;
}

std::string touch_ids(const Decision& decision, std::string_view separator) {
    return separated(decision.touches, separator, [](auto id) { return std::to_string(id); });
}

std::string evidence_for_people(const Evidence& evidence) {
    // Enough decimals to show which side of the limit it is on.
    const double margin = std::abs(evidence.value - evidence.limit);
    int decimals = evidence.unit == "ms" ? 0 : evidence.unit.empty() ? 2 : 1;
    while (decimals < 3 && margin > 0 && margin < std::pow(10, -decimals))
        ++decimals;
    return fmt::format("{} {:.{}f}{}{}, {} is {:g}", evidence.what, evidence.value, decimals,
                       evidence.unit.empty() ? "" : " ", evidence.unit, evidence.setting,
                       evidence.limit);
}

std::string json_string(std::string_view text) {
    std::string quoted;
    append_json_string(quoted, text);
    return quoted;
}

std::string evidence_as_json(const Evidence& evidence) {
    return fmt::format(R"({{"what":{},"value":{:g},"unit":{},"setting":{},"limit":{:g}}})",
                       json_string(evidence.what), evidence.value, json_string(evidence.unit),
                       json_string(evidence.setting), evidence.limit);
}

} // namespace

std::string describe_panel(const Device& device) {
    return fmt::format("protocol {}, {:.0f} x {:.0f} mm ({})", name_of(device.protocol),
                       device.size.x, device.size.y, name_of(device.size_source));
}

std::string decision_for_people(const Decision& decision) {
    return fmt::format("{:10.3f}  touch{} {}: {}{}{}\n",
                       std::chrono::duration<double>(decision.time).count(),
                       decision.touches.size() == 1 ? "" : "es", touch_ids(decision, ", "),
                       decision.verdict, decision.evidence.empty() ? "" : ": ",
                       separated(decision.evidence, "; ", evidence_for_people));
}

std::string decision_as_json(const Decision& decision) {
    return fmt::format(
        R"({{"type":"decision","time_us":{},"verdict":{},"touches":[{}],"evidence":[{}]}})"
        "\n",
        decision.time.count(), json_string(decision.verdict), touch_ids(decision, ","),
        separated(decision.evidence, ",", evidence_as_json));
}

} // namespace gestured::ctl
