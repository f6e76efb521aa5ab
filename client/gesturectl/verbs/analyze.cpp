#include "client/gesturectl/bindings/binding_trial.hpp"
#include "client/gesturectl/bindings/bindings_file.hpp"
#include "client/gesturectl/files/output_file.hpp"
#include "client/gesturectl/files/recording_file.hpp"
#include "client/gesturectl/panels/analysis.hpp"
#include "client/gesturectl/panels/explanation.hpp"
#include "client/gesturectl/panels/filter_trial.hpp"
#include "client/gesturectl/svg/drawing.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"

namespace gestured::ctl {
namespace {

struct AnalyzeArguments {
    std::string path;
    bool json = false;
    bool touches = false;
    bool explain = false;
    bool shortcuts = false;
    std::optional<std::string> bindings;
    std::optional<std::string> svg;
    std::optional<std::string> config;
    std::optional<std::string> device;
};

/// One run of the verb.
class Analyzer {
public:
    explicit Analyzer(const AnalyzeArguments& arguments)
        : arguments_(arguments), config_(load_config(arguments.config)),
          recording_(arguments.path, arguments.device), print_events_(arguments.json) {
        if (arguments.svg)
            picture_file_.emplace(*arguments.svg, OutputFile::Replaces::svg,
                                  OutputFile::Readers::owner);
        if (arguments.explain && !arguments.bindings)
            output_.trace.emplace();
        if (arguments.bindings)
            trial_.emplace(read_bindings_at(*arguments.bindings), !arguments.shortcuts,
                           arguments.json);
    }

    void run() {
        begin(recording_.read_description());
        try {
            while (const RawEvent* event = recording_.next([this] { flush(); }))
                feed(*event);
        } catch (const InvalidInput&) {
            // Every begin that was printed still gets its cancel.
            if (has_printed_)
                finish();
            throw;
        }
        finish();
        if (trial_) {
            trial_->finish(analysis_->last_report());
            if (!trial_->has_fired() && !arguments_.json)
                note("no binding would fire");
            return;
        }
        if (drawing_) {
            // The picture is for showing to others, who need not know the folder.
            const std::string& name = recording_.file().name();
            picture_file_->write(drawing_->svg(name.substr(name.rfind('/') + 1)));
            picture_file_->commit();
        }
        if (!has_printed_ && !arguments_.json && analysis_->device())
            note(arguments_.explain || arguments_.touches
                     ? "the recording holds no touches"
                     : "the recording holds no gestures; --explain says why");
    }

private:
    /// Printing in batches is faster, and a short file that is refused prints nothing.
    static constexpr std::size_t batch_size = 1024;

    void begin(const Description& description) {
        TypeSet types = TypeSet::gestures();
        if (arguments_.touches || arguments_.explain || arguments_.svg)
            types.insert(Type::touch);
        const Options options = trial_
                                    ? trial_->options()
                                    : Options{.types = types, .positions = !arguments_.shortcuts};
        const std::optional<Device>& device =
            analysis_.emplace(description, config_, options, output_).device();
        if (!device) {
            note("the configuration ignores " + quote(description.identity.name));
            return;
        }
        if (trial_ && arguments_.explain)
            filter_trial_.emplace(description, config_, trial_->options_with_claims(*device),
                                  arguments_.json);
        if (arguments_.svg)
            drawing_.emplace(*device);
        if (arguments_.explain && !arguments_.json)
            print(describe_panel(*device) + '\n');
    }

    void feed(const RawEvent& event) {
        if (const std::string_view lines = filter_trial_ ? filter_trial_->feed(event) : "";
            !lines.empty()) {
            // After the bindings that have fired so far.
            flush();
            recording_.erase_progress();
            print(lines);
        }
        analysis_->feed(event);
        if (output_.events.size() >= batch_size)
            flush();
    }

    void finish() {
        analysis_->finish();
        flush();
    }

    bool is_shown(const Event& event) const {
        const bool is_touch = event.type == Type::touch;
        if (arguments_.explain && !arguments_.json && !arguments_.touches)
            return is_touch ? event.phase == Phase::begin : event.phase != Phase::update;
        return !is_touch || arguments_.touches;
    }

    void flush() {
        std::vector<Event>& events = output_.events;
        if (trial_ && !events.empty()) {
            recording_.erase_progress();
            trial_->feed(events, *analysis_->device());
            events.clear();
        }
        if (drawing_)
            for (const Event& event : events)
                drawing_->add(event);
        std::erase_if(events, [this](const Event& event) { return !is_shown(event); });
        if (output_is_terminal_ && !events.empty())
            recording_.erase_progress();
        has_printed_ |= !events.empty();

        try {
            print_events_(output_.trace ? print_decisions_among(events) : events);
            flush_output();
        } catch (const OutputClosed&) {
            // `| head` has had enough, but the picture is still wanted.
            if (!drawing_)
                throw;
            if (output_.trace)
                output_.trace->clear();
        }
        events.clear();
    }

    /// Each comes before the events that it leads to. Returns the events that are left to print.
    std::span<const Event> print_decisions_among(std::span<const Event> events) {
        for (const Decision& decision : *output_.trace) {
            const auto later = std::ranges::find_if(events, [&](const Event& event) {
                const bool lands = event.type == Type::touch && event.phase == Phase::begin;
                return event.time > decision.time || (event.time == decision.time && !lands);
            });
            print_events_({events.begin(), later});
            events = {later, events.end()};
            print(arguments_.json ? decision_as_json(decision) : decision_for_people(decision));
        }
        output_.trace->clear();
        return events;
    }

    const AnalyzeArguments& arguments_;
    Config config_;
    RecordingFile recording_;
    EventPrinter print_events_;
    bool output_is_terminal_ = isatty(STDOUT_FILENO) != 0;
    bool has_printed_ = false;
    Output output_;
    std::optional<Analysis> analysis_;
    std::optional<OutputFile> picture_file_;
    std::optional<Drawing> drawing_;
    std::optional<BindingTrial> trial_;
    std::optional<FilterTrial> filter_trial_;
};

class AnalyzeVerb : public Verb {
public:
    Usage usage() override {
        return {"analyze",
                "Print the gestures in a recording, with no daemon",
                {recording_argument(arguments_.path),
                 {"--json", &arguments_.json, "Print one JSON object a line"},
                 {"--touches", &arguments_.touches, "Print each finger's touch events too"},
                 {"--explain", &arguments_.explain, "Say why each touch became what it did"},
                 {"--shortcuts", &arguments_.shortcuts, "As a user who hears only shortcuts"},
                 {"--bindings", &arguments_.bindings,
                  "Print the bindings that would fire, and run nothing", "FILE"},
                 {"--svg", &arguments_.svg, "Draw the fingers' paths and their gestures", "FILE"},
                 {"--config", &arguments_.config, "Use this configuration file", "FILE"},
                 recorded_device_argument(arguments_.device)},
                "gesturectl analyze --explain swipe.evemu\n"
                "gesturectl analyze --svg swipe.svg swipe.evemu\n"
                "gesturectl analyze --json libinput.yml | jq 'select(.phase == \"end\")'"};
    }

    int run(const Globals&) override {
        if (arguments_.svg == "-")
            throw UsageError("--svg needs a file, since the events go to standard output");
        if ((arguments_.bindings || arguments_.shortcuts) && (arguments_.touches || arguments_.svg))
            throw UsageError("--touches and --svg go with neither --bindings nor --shortcuts");
        if ((arguments_.path == "-") + (arguments_.config == "-") + (arguments_.bindings == "-") >
            1)
            throw UsageError("only one file can come from standard input");
        Analyzer(arguments_).run();
        return 0;
    }

private:
    AnalyzeArguments arguments_;
};

const Offered<AnalyzeVerb> analyze_verb;

} // namespace
} // namespace gestured::ctl
