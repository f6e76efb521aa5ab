#include "client/gesturectl/panels/explanation.hpp"

#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/text.hpp"
#include "protocol/wire/json.hpp"

#include <fmt/ranges.h>

namespace gestured::ctl {
namespace {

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

} // namespace

std::string describe_panel(const Device& device) {
    return fmt::format("{}, protocol {}, {:.0f} x {:.0f} mm ({})", quote(device.name),
                       name_of(device.protocol), device.size.x, device.size.y,
                       name_of(device.size_source));
}

std::string decision_for_people(const Decision& decision) {
    std::vector<std::string> reasons(decision.evidence.size());
    std::ranges::transform(decision.evidence, reasons.begin(), evidence_for_people);
    return fmt::format("{:10.3f}  touch{} {}: {}{}{}\n", in_seconds(decision.time),
                       decision.touches.size() == 1 ? "" : "es", fmt::join(decision.touches, ", "),
                       to_string(decision.verdict), reasons.empty() ? "" : ": ",
                       fmt::join(reasons, "; "));
}

std::string decision_as_json(const Decision& decision) {
    Json json{{"type", "decision"},
              {"time_us", decision.time.count()},
              {"verdict", to_string(decision.verdict)},
              {"touches", decision.touches},
              {"evidence", Json::array()}};
    for (const Evidence& evidence : decision.evidence)
        json["evidence"].push_back({{"what", evidence.what},
                                    {"value", json_number(evidence.value)},
                                    {"unit", evidence.unit},
                                    {"setting", evidence.setting},
                                    {"limit", json_number(evidence.limit)}});
    return json_text(json) + '\n';
}

} // namespace gestured::ctl
