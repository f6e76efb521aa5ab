#include "client/gesturectl/live/health_report.hpp"

#include "client/gesturectl/live/diagnosis.hpp"
#include "protocol/base/text.hpp"
#include "protocol/wire/json.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gestured::ctl {
namespace {

struct Measure {
    const char* key; ///< In JSON
    std::string_view label;
    std::string_view metric; ///< A counter's ends in _total
    std::string_view meaning;
};

constexpr std::array measures{
    Measure{"reconnects", "Reconnects", "reconnects_total", "times it vanished and came back"},
    Measure{"touches", "Touches", "touches_total", "contacts of any kind"},
    Measure{"overflows", "Overflows", "overflows_total", "times the kernel dropped its events"},
    Measure{"ghosts", "Ghosts", "ghosts_total", "contacts too brief to be a finger"},
    Measure{"dropouts", "Dropouts", "dropouts_total", "times it lost a finger and found it again"},
    Measure{"spikes", "Spikes", "spikes_total", "samples far from their finger's path"},
    Measure{"phantom_taps", "Phantom taps", "phantom_taps", "taps on a spot that touches itself"},
    Measure{"oldest_contact_s", "Oldest", "oldest_contact_seconds",
            "seconds that its oldest contact has been down"},
};

/// None if this user may not know it.
std::optional<std::string> value_of(const PanelHealth& panel, const Measure& measure) {
    const Json fields = json_of(panel);
    return fields.contains(measure.key) ? std::optional(fields[measure.key].dump()) : std::nullopt;
}

std::string panel_text(const PanelHealth& panel) {
    std::string text = report_row(panel.device ? fmt::format("Device {}", *panel.device) : "Device",
                                  panel.name, Style::bold);
    if (!panel.faults.empty())
        text += report_row("State", panel.device ? "faulty" : "missing", Style::red);
    else
        text += panel.touches ? report_row("State", "healthy", Style::green)
                              : report_row("State", "unknown", Style::yellow);
    for (const Measure& measure : measures)
        if (const auto value = value_of(panel, measure))
            text += report_row(measure.label, fmt::format("{:<8} {}", *value, measure.meaning));
    return text + problem_rows(panel.faults, "Fault");
}

std::string label_value(std::string_view text) {
    std::string value;
    for (const char byte : printable(text)) {
        if (byte == '"' || byte == '\\')
            value += '\\';
        value += byte;
    }
    return value;
}

/// They last across reconnects, as a device's number does not. Twins are told apart by `index`.
std::vector<std::string> labels_of(std::span<const PanelHealth> panels) {
    std::vector<std::string> labels;
    for (const PanelHealth& panel : panels) {
        const auto index = std::count_if(panels.data(), &panel, [&](const PanelHealth& earlier) {
            return earlier.name == panel.name && earlier.path == panel.path;
        });
        labels.push_back(fmt::format(R"(name="{}",path="{}",index="{}")", label_value(panel.name),
                                     label_value(panel.path), index));
    }
    return labels;
}

std::string heading(std::string_view metric, std::string_view help) {
    return fmt::format("# HELP gestured_{0} {1}\n# TYPE gestured_{0} {2}\n", metric, help,
                       metric.ends_with("_total") ? "counter" : "gauge");
}

} // namespace

bool HealthReport::healthy() const {
    return problems.empty() && std::ranges::all_of(panels, [](const PanelHealth& panel) {
               return panel.faults.empty();
           });
}

std::string HealthReport::text() const {
    std::string text;
    for (const PanelHealth& panel : panels) {
        text += text.empty() ? "" : "\n";
        text += panel_text(panel);
    }
    text += problem_rows(problems, "Problem");
    return text.substr(text.starts_with('\n') ? 1 : 0);
}

std::string HealthReport::json() const {
    return json_text({{"healthy", healthy()},
                      {"panels", json_of_each(panels)},
                      {"problems", json_of_each(problems)}}) +
           '\n';
}

std::string HealthReport::prometheus() const {
    std::string text = heading("healthy", "1 if every panel is there and without a fault");
    text += fmt::format("gestured_healthy {:d}\n", healthy());

    text += heading("problems", "problems that belong to no one panel");
    std::map<std::string, int> problems_by_id;
    for (const Problem& problem : problems)
        ++problems_by_id[problem.id];
    for (const auto& [id, count] : problems_by_id)
        text += fmt::format("gestured_problems{{problem=\"{}\"}} {}\n", label_value(id), count);

    const std::vector<std::string> labels = labels_of(panels);
    text += heading("panel_present", "1 if the panel is connected");
    for (std::size_t i = 0; i < panels.size(); ++i)
        text += fmt::format("gestured_panel_present{{{}}} {:d}\n", labels[i],
                            panels[i].device.has_value());
    text += heading("panel_fault", "1 for each fault that the panel has");
    for (std::size_t i = 0; i < panels.size(); ++i)
        for (const Problem& fault : panels[i].faults)
            text += fmt::format("gestured_panel_fault{{{},fault=\"{}\"}} 1\n", labels[i],
                                label_value(fault.id));
    for (const Measure& measure : measures) {
        std::string samples;
        for (std::size_t i = 0; i < panels.size(); ++i)
            if (const auto value = value_of(panels[i], measure))
                samples +=
                    fmt::format("gestured_panel_{}{{{}}} {}\n", measure.metric, labels[i], *value);
        if (!samples.empty())
            text += heading(fmt::format("panel_{}", measure.metric), measure.meaning) + samples;
    }
    return text;
}

} // namespace gestured::ctl
