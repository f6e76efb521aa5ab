#include "client/gesturectl/live/daemon.hpp"
#include "client/gesturectl/live/diagnosis.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "protocol/model/names.hpp"
#include "protocol/wire/json.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gestured::ctl {
namespace {

struct StatusReport {
    std::optional<Status> status; ///< None if the daemon cannot be reached
    std::vector<Device> devices;
    std::vector<Problem> problems;

    bool working() const { return std::ranges::none_of(problems, &Problem::fatal); }
};

std::string report_json(const StatusReport& report) {
    Json json = report.status ? json_of(*report.status) : Json::object();
    json["working"] = report.working();
    json["devices"] = json_of_each(report.devices);
    json["problems"] = json_of_each(report.problems);
    return json_text(json) + '\n';
}

std::string_view access_text(Access access) {
    switch (access) {
    case Access::shortcuts: return "shortcuts, while this user's session is active and unlocked";
    case Access::member: return "everything, while this user's session is active and unlocked";
    case Access::trusted: break;
    }
    return "everything, always";
}

std::string_view state_text(const StatusReport& report) {
    const auto stops_all = [](const Problem& problem) {
        return problem.id == "no-touchscreen" || problem.id == "suspended";
    };
    if (report.working())
        return "working";
    return std::ranges::any_of(report.problems, stops_all) ? "not working" : "not working properly";
}

std::string report_text(const StatusReport& report) {
    std::string text =
        report_row("State", state_text(report), report.working() ? Style::green : Style::red);
    const auto row = [&](std::string_view label, std::string_view value) {
        text += report_row(label, value);
    };
    row("Version", report.status->version);
    row("Access", access_text(report.status->access));
    for (const Device& device : report.devices) {
        row(fmt::format("Device {}", device.id),
            fmt::format("{} ({}, {:.0f}x{:.0f} mm, size: {})", device.name, name_of(device.kind),
                        device.size.x, device.size.y, name_of(device.size_source)));
        if (device.filtered)
            row("Filtered", "claimed: " + (device.claimed.empty() ? "nothing" : device.claimed));
    }
    const auto count = [&](std::string_view label, std::optional<std::uint64_t> number) {
        if (number)
            row(label, std::to_string(*number));
    };
    count("Frames", report.status->frames);
    count("Drops", report.status->drops);
    count("Subscribers", report.status->subscribers);
    count("Losses", report.status->losses);
    return text + problem_rows(report.problems, "Problem");
}

class StatusVerb : public Verb {
public:
    Usage usage() override {
        return {"status",
                "Say whether gestures work, and if not, what to do",
                {{"--json", &json_, "Print one JSON object"}},
                "gesturectl status\n"
                "gesturectl status --json | jq .problems"};
    }

    int run(const Globals& globals) override {
        StatusReport report;
        try {
            const Daemon daemon(globals);
            report.status = daemon.status();
            report.devices = daemon.devices();
            report.problems = diagnose(*report.status, report.devices,
                                       look_around(*report.status, report.devices));
        } catch (const Unreachable& failure) {
            if (json_)
                print(report_json({.problems = {failure.problem}}));
            throw;
        }
        print(json_ ? report_json(report) : report_text(report));
        return report.working() ? EXIT_SUCCESS : EXIT_FAILURE;
    }

private:
    bool json_ = false;
};

const Offered<StatusVerb> status_verb;

} // namespace
} // namespace gestured::ctl
