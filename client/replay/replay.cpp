#include "client/input/recorded_frame.hpp"
#include "client/replay/fed_panel.hpp"
#include "daemon/engine/evdev/decoder.hpp"
#include "daemon/engine/recognition/repair.hpp"
#include "daemon/engine/recordings/formats.hpp"
#include "protocol/base/error.hpp"
#include "protocol/wire/validation.hpp"

#include <gestured/replay.hpp>

#include <deque>

namespace gestured {
namespace {

/// Time to give up waiting for a finger that may have dropped out, or for a shape's next stroke.
constexpr Duration run_out = std::chrono::seconds(1);

PanelSize size_of(const Surface& surface, bool was_fed) {
    std::optional<Millimetres> exact;
    if (was_fed && surface.x.resolution > 0 && surface.y.resolution > 0)
        exact = {surface.x.steps() / surface.x.resolution,
                 surface.y.steps() / surface.y.resolution};
    return choose_size(surface, exact, {});
}

} // namespace

class [[gnu::visibility("hidden")]] Replay::Impl {
public:
    explicit Impl(const std::string& path) {
        const InputFile file(path);
        RecordingReader reader = reader_of_any_format(file.name(), {}, [](std::string_view) {});
        const RawEvent* event = reader.next(file);
        const Description& description = *reader.description();
        const Surface surface = surface_of(description);
        was_fed = description.identity.name == fed_panel_name;
        const Geometry geometry(surface, size_of(surface, was_fed),
                                description.calibration.value_or(Calibration{}));
        size = geometry.size();
        single_touch = surface.protocol == TouchProtocol::single_touch;

        Decoder decoder(surface, geometry, description.unfiltered_fuzz);
        slots = decoder.slot_count();
        for (; event != nullptr; event = reader.next(file)) {
            const Decoder::Result result = decoder.feed(*event);
            if (result == Decoder::Result::frame)
                add(event->time, decoder.frame().contacts);
            else if (result != Decoder::Result::nothing && !steps.empty())
                add(event->time, {});
            if (event->is(EV_SYN, SYN_REPORT) && !steps.empty())
                last_report = event->time - start_;
        }
        if (!steps.empty())
            length = steps.back().time;
        steps.push_back({last_report + (down_ > 0 ? Duration() : run_out), contacts.size(), 0});
    }

    /// Makes the input treat the recording as the daemon would.
    void prepare(Input& input) {
        const bool starts = now == Time::zero();
        if (!starts && input.options().source == InputSource::local &&
            input.options().window_mm == size)
            return;
        InputOptions options = input.options();
        options.source = InputSource::local;
        options.window_mm = size;
        if (!was_fed)
            options.thresholds.insert(*thresholds_of({}).find("ghost_ms"));
        input.set_options(options);
        if (starts && !was_fed)
            repair.emplace(PanelTraits{size, single_touch}, slots,
                           with_thresholds({}, options.thresholds));
    }

    client::RecordedFrame next_frame() {
        const Step& step = steps.front();
        const Frame frame{step.time, std::span(contacts).subspan(step.first, step.count)};
        return {repair && step.count > 0 ? repair->mend(frame) : frame};
    }

    /// A frame, or with no contacts an interruption.
    struct Step {
        Time time;
        std::size_t first, count;
    };

    std::deque<Step> steps;
    std::vector<Contact> contacts;
    Millimetres size;
    Duration length{};
    Time last_report{};
    bool was_fed = false;
    bool single_touch = false;
    std::size_t slots = 0;
    Time now{};
    std::optional<Repair> repair;

private:
    void add(Time time, std::span<const Contact> changed) {
        if (steps.empty())
            start_ = time;
        steps.push_back({time - start_, contacts.size(), changed.size()});
        contacts.insert(contacts.end(), changed.begin(), changed.end());
        const auto count = [&](Contact::Change change) {
            return std::ranges::count(changed, change, &Contact::change);
        };
        using enum Contact::Change;
        down_ = changed.empty() ? 0 : down_ + count(landed) - count(lifted) - count(rejected);
    }

    Time start_{};
    std::ptrdiff_t down_ = 0;
};

Replay::Replay(const std::string& path) : impl_(std::make_unique<Impl>(path)) {}
Replay::Replay(Replay&&) noexcept = default;
Replay& Replay::operator=(Replay&&) noexcept = default;
Replay::~Replay() = default;

bool Replay::play(Input& input, Duration step) {
    if (step <= Duration::zero())
        throw InvalidInput("the step is {} us, but must be above 0", step.count());
    Impl& replay = *impl_;
    if (replay.steps.empty())
        return false;
    replay.prepare(input);
    replay.now += std::min(step, replay.steps.back().time - replay.now);
    for (; !replay.steps.empty() && replay.steps.front().time <= replay.now;
         replay.steps.pop_front())
        input.feed_recorded(replay.next_frame());
    input.advance(replay.now);
    return true;
}

Millimetres Replay::size() const {
    return impl_->size;
}

Duration Replay::length() const {
    return impl_->length;
}

} // namespace gestured
