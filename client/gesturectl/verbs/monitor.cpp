#include "client/gesturectl/live/listening_loop.hpp"
#include "client/gesturectl/terminal/output.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <csignal>

namespace gestured::ctl {
namespace {

class Monitor : public ListeningLoop {
public:
    Monitor(const Globals& globals, Options options, bool json)
        : ListeningLoop(globals), options_(std::move(options)), print_events_(json) {
        // `monitor | head -1` should end without waiting for another touch.
        struct stat output{};
        if (fstat(STDOUT_FILENO, &output) == 0 && S_ISFIFO(output.st_mode))
            reader_left_.emplace(loop(), STDOUT_FILENO, 0, [this] { stop(0); });
    }

private:
    Options choose_options(bool positions_allowed) override {
        if (positions_allowed)
            return options_;
        note(fmt::format("showing only shortcuts (edge swipes, taps of three or more fingers, "
                         "other gestures of two or more); for everything, run '{}'",
                         how_to_join()));
        return {.device = options_.device, .touchpads = options_.touchpads, .positions = false};
    }

    void on_subscribed() override {
        if (devices().empty())
            note("there is no touchscreen yet; see 'gesturectl status'");
    }

    void on_events(std::span<const Event> events) override {
        print_events_(events);
        flush_output();
    }

    Options options_;
    EventPrinter print_events_;
    std::optional<IoWatch> reader_left_;
};

class MonitorVerb : public Verb {
public:
    Usage usage() override {
        return {"monitor",
                "Print gestures as they happen",
                {{"--json", &json_, "Print one JSON object a line"},
                 {"--touches", &touches_, "Print each finger's touches too"},
                 {"--touchpads", &options_.touchpads, "Listen to touchpads too"},
                 {"--device", &options_.device, "Listen to this device alone", "NUMBER"}},
                "gesturectl monitor\n"
                "gesturectl monitor --json | jq 'select(.phase == \"end\")'"};
    }

    int run(const Globals& globals) override {
        // Every line is flushed, and this works even while a stalled reader blocks a write.
        for (const int signal : {SIGINT, SIGTERM})
            std::signal(signal, [](int) { _exit(0); });
        if (touches_)
            options_.types.insert(Type::touch);
        return Monitor(globals, options_, json_).run();
    }

private:
    bool json_ = false;
    bool touches_ = false;
    Options options_;
};

const Offered<MonitorVerb> monitor_verb;

} // namespace
} // namespace gestured::ctl
