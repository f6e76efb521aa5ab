// The two sources that stand in for the hardware.

#include "daemon/devices/source.hpp"
#include "daemon/engine/evdev/panel.hpp"
#include "daemon/engine/recordings/formats.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/input_loop.hpp"

#include <poll.h>
#include <syslog.h>

namespace gestured {
namespace {

RecordingReader evemu_reader(const InputFile& file, RecordingReader::Notes note) {
    RecordingFormats formats;
    formats.push_back(evemu_format());
    return {file.name(), std::move(formats),
            "an evemu recording ('gesturectl convert' makes one from other formats)",
            std::move(note)};
}

RecordingReader::Notes notes_to(DeviceObserver& observer) {
    return [&observer](std::string_view note) { observer.report(LOG_NOTICE, note); };
}

class FileReplay : public Source {
public:
    FileReplay(sd_event* loop, DeviceObserver& observer, const Config& config,
               const std::string& path, bool repeat)
        : loop_(loop), observer_(observer), file_(path), repeat_(repeat),
          description_(check_whole_file()), panel_(observer, description_, config),
          timer_(loop, [this] { play(); }) {
        set_pause(config);
    }

    void configure(const Config& config) override {
        panel_.configure(monotonic_now(), description_, config);
        set_pause(config);
    }

    void set_demand(const Demand& demand) override {
        if (demand.anyone && !std::exchange(started_, true))
            timer_.set(start_ = monotonic_now());
    }

    void drain() override {
        if (timer_.deadline())
            run_callback(loop_, [this] { play(); });
    }

    Inspection inspect() override { return {.present = {description_.identity}}; }

private:
    /// So that a recording whose times stand still does not hold up the bus.
    static constexpr int events_a_turn = 4096;

    Description check_whole_file() {
        if (!file_.size())
            throw InvalidInput("{} is not a regular file; '--replay -' takes a stream",
                               file_.name());
        RecordingReader reader = evemu_reader(file_, notes_to(observer_));
        while (reader.next(file_)) {
        }
        return *reader.description();
    }

    /// Long enough that the first tap of a round does not count on from the last.
    void set_pause(const Config& config) {
        pause_ = std::chrono::milliseconds(700) +
                 config.for_device(description_.identity).settings.multi_tap_ms;
    }

    void play() {
        const Time now = monotonic_now();
        if (!reader_)
            begin_round();
        for (int count = 0; next_; next_ = reader_->next(file_)) {
            RawEvent event = *next_;
            event.time += offset_;
            // Only these two take effect, so only they need wait.
            const bool acts = event.is(EV_SYN, SYN_REPORT) || event.is(EV_SYN, SYN_DROPPED);
            if ((acts && event.time > now) || ++count > events_a_turn) {
                timer_.set(acts ? event.time : now);
                return;
            }
            if (acts)
                played_until_ = event.time;
            panel_.feed(event);
        }
        end_round();
    }

    void begin_round() {
        file_.rewind();
        reader_.emplace(evemu_reader(file_, [](std::string_view) {}));
        next_ = reader_->next(file_);
        offset_ = start_ - (next_ ? next_->time : Time());
        played_until_.reset();
    }

    void end_round() {
        reader_.reset();
        panel_.interrupt(played_until_.value_or(start_));
        if (repeat_ && played_until_) {
            timer_.set(start_ = std::max(*played_until_, monotonic_now()) + pause_);
        } else {
            timer_.set(std::nullopt);
            observer_.report(LOG_INFO, "The recording has ended");
        }
    }

    sd_event* loop_;
    DeviceObserver& observer_;
    InputFile file_;
    bool repeat_;
    Description description_;
    Panel panel_;
    Timer timer_;
    Duration pause_{};

    bool started_ = false;
    Time start_{}; ///< Of this round
    Duration offset_{};
    std::optional<Time> played_until_;
    std::optional<RecordingReader> reader_;
    const RawEvent* next_ = nullptr;
};

/// Events happen as they arrive. But a still tap that arrives all at once would be a ghost, so its
/// lift keeps a little of its recorded distance from the press.
class ArrivalClock {
public:
    Time stamp(const RawEvent& event, Time now) {
        latest_ = std::max(latest_, now);
        // A generated stream may say in every frame that the finger is down.
        const bool is_edge = event.type == EV_KEY
                                 ? std::exchange(key_down_, event.value != 0) != (event.value != 0)
                                 : event.is(EV_ABS, ABS_MT_TRACKING_ID);
        if (event.is_lift() && press_) {
            const Duration life = std::min(event.time - press_->recorded, kept_life);
            latest_ = std::max(latest_, std::min(press_->stamped + life, now + most_ahead));
        } else if (!event.is_lift() && is_edge) {
            press_ = {event.time, latest_};
        } else if (press_ && event.time > press_->recorded && is_position(event)) {
            press_.reset();
        }
        return latest_;
    }

private:
    static constexpr Duration kept_life = std::chrono::milliseconds(10);
    static constexpr Duration most_ahead = std::chrono::milliseconds(100);

    struct Press {
        Time recorded;
        Time stamped;
    };

    static bool is_position(const RawEvent& event) {
        return event.type == EV_ABS && (event.code <= ABS_Y || event.code == ABS_MT_POSITION_X ||
                                        event.code == ABS_MT_POSITION_Y);
    }

    Time latest_{};
    bool key_down_ = false;
    std::optional<Press> press_; ///< The latest, until anything moves
};

class LiveReplay : public Source {
public:
    LiveReplay(InputLoop& loop, DeviceObserver& observer, Config config)
        : loop_(loop.get()), observer_(observer), config_(std::move(config)), file_("-"),
          reader_(evemu_reader(file_, notes_to(observer))),
          pump_(loop.get(), [this] { read_on(); }) {
        try {
            watch_.emplace(loop, file_.fd(), [this] { readable(); });
        } catch (const std::system_error&) {
            // epoll refuses what is always ready, such as a redirected file.
            pump_.set(Time());
        }
    }

    void configure(const Config& config) override {
        config_ = config;
        if (panel_)
            panel_->configure(monotonic_now(), *reader_.description(), config_);
    }

    void set_demand(const Demand&) override {}

    void drain() override {
        if (!is_waiting())
            return;
        drained_ = true;
        run_callback(loop_, [this] { read_on(); });
    }

    Inspection inspect() override {
        return panel_ ? Inspection{.present = {reader_.description()->identity}} : Inspection{};
    }

private:
    bool is_waiting() const {
        pollfd input{file_.fd(), POLLIN, 0};
        return !over_ && poll(&input, 1, 0) > 0;
    }

    /// Standard input is shared, so it stays blocking, and a drain may have taken what epoll saw.
    void readable() {
        if (!std::exchange(drained_, false) || is_waiting())
            read_on();
    }

    [[gnu::hot]] void read_on() {
        over_ = true; // Unless this gets to its end without a refusal
        reader_.read_from(file_);
        const RawEvent* event = reader_.next();
        if (!panel_ && event == nullptr)
            reader_.accept_description_if_whole();
        if (!panel_ && reader_.description())
            panel_.emplace(observer_, *reader_.description(), config_);
        // Subscribers hear only what happens after the panel has appeared.
        const Time now = monotonic_now();
        for (; event != nullptr; event = reader_.next())
            panel_->feed({clock_.stamp(*event, now), event->type, event->code, event->value});

        over_ = reader_.ended();
        if (!watch_)
            pump_.set(over_ ? std::nullopt : std::optional(now));
        if (over_) {
            panel_->interrupt(now);
            observer_.report(LOG_INFO, "The recording has ended");
            watch_.reset();
        }
    }

    sd_event* loop_;
    DeviceObserver& observer_;
    Config config_;
    InputFile file_;
    RecordingReader reader_;
    std::optional<Panel> panel_;
    ArrivalClock clock_;
    Timer pump_;
    std::optional<InputWatch> watch_;
    bool drained_ = false;
    bool over_ = false;
};

} // namespace

std::unique_ptr<Source> open_replay(InputLoop& loop, DeviceObserver& observer, const Config& config,
                                    const std::string& path, bool repeat) {
    return std::make_unique<FileReplay>(loop.get(), observer, config, path, repeat);
}

std::unique_ptr<Source> open_live_replay(InputLoop& loop, DeviceObserver& observer,
                                         const Config& config) {
    return std::make_unique<LiveReplay>(loop, observer, config);
}

} // namespace gestured
