#include "client/gesturectl/live/daemon.hpp"
#include "client/gesturectl/live/diagnosis.hpp"
#include "client/gesturectl/live/health_report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gestured::ctl {
namespace {

HealthReport examine(const Daemon& daemon) {
    const Status status = daemon.status();
    const std::vector<Device> devices = daemon.devices();
    HealthReport report{daemon.health(), diagnose(status, devices, look_around(status, devices))};
    std::erase_if(report.problems, [](const Problem& problem) {
        return !problem.fatal || problem.id == "suspended" || problem.id == "refused-reload";
    });
    // Success would tell a monitor that all is well.
    if (std::ranges::any_of(report.panels, [](const PanelHealth& panel) { return !panel.touches; }))
        report.problems.push_back(
            {"counts-withheld", true,
             "counts reveal typing, and this user may not hear touch positions now",
             status.access == Access::shortcuts
                 ? fmt::format("run this with sudo, or run '{}'", how_to_join())
                 : "run this with sudo, or while this user has the screen"});
    return report;
}

class HealthVerb : public Verb {
public:
    Usage usage() override {
        return {"health",
                "Report each touchscreen's condition",
                {{"--json", &json_, "Print one JSON object"},
                 {"--prometheus", &prometheus_, "Print Prometheus's text format"}},
                "sudo gesturectl health\n"
                "sudo gesturectl health --json | jq '.panels[].faults'\n"
                "sudo gesturectl health --prometheus"};
    }

    int run(const Globals& globals) override {
        if (json_ && prometheus_)
            throw UsageError("choose one of --json and --prometheus");
        try {
            const HealthReport report = examine(Daemon(globals));
            print(format(report));
            return report.healthy() ? EXIT_SUCCESS : EXIT_FAILURE;
        } catch (const Unreachable& failure) {
            if (json_ || prometheus_)
                print(format({.problems = {failure.problem}}));
            throw;
        }
    }

private:
    std::string format(const HealthReport& report) const {
        if (prometheus_)
            return report.prometheus();
        return json_ ? report.json() : report.text();
    }

    bool json_ = false;
    bool prometheus_ = false;
};

const Offered<HealthVerb> health_verb;

} // namespace
} // namespace gestured::ctl
