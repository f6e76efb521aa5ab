#include "client/gesturectl/live/listening_loop.hpp"
#include "client/gesturectl/terminal/picture.hpp"
#include "client/gesturectl/terminal/terminal.hpp"
#include "client/gesturectl/terminal/touched_area.hpp"
#include "protocol/base/error.hpp"

#include <algorithm>
#include <csignal>
#include <map>

namespace gestured::ctl {
namespace {

constexpr Duration time_between_pictures = std::chrono::milliseconds(25);
constexpr Millimetres size_without_device{160, 90};

class View : public ListeningLoop {
public:
    View(const Globals& globals, std::optional<unsigned> device, bool ascii, bool coverage)
        : ListeningLoop(globals), wanted_device_(device), ascii_(ascii), shows_coverage_(coverage) {
        if (isatty(STDIN_FILENO))
            keys_.emplace(loop(), STDIN_FILENO, EPOLLIN, [this] { read_key(); });
        for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT})
            signals_.emplace_back(loop(), signal, [this] { stop(0); });
        signals_.emplace_back(loop(), SIGWINCH, [this] { draw_soon(); });
    }

private:
    Options choose_options(bool positions_allowed) override {
        if (!positions_allowed)
            throw InvalidInput("view shows touch positions, which this user may not hear; run '{}'",
                               how_to_join());
        Options options{.device = wanted_device_};
        options.types.insert(Type::touch);
        return options;
    }

    void on_subscribed() override {
        terminal_.emplace();
        // The first touch can arrive together with the daemon's answer.
        if (picture_.is_blank())
            show_device(wanted_device_);
        draw_soon();
    }

    void on_events(std::span<const Event> events) override {
        for (const Event& event : events) {
            // The picture follows the panel that was touched last. Its number may be a new
            // panel's by now, so look again whenever a picture starts.
            if (event.type == Type::touch && event.phase == Phase::begin &&
                (event.device != device_.id || picture_.is_blank()))
                show_device(event.device);
            if (event.device == device_.id)
                picture_.feed(event);
            if (shows_coverage_ && event.type == Type::touch)
                coverage_[event.device].add(event.position);
        }
        draw_soon();
    }

    void on_state_message(std::string_view news) override {
        trouble_ = is_active() ? "" : news;
        draw_soon();
    }

    /// By default, the first touchscreen.
    void show_device(std::optional<unsigned> id) {
        const std::vector<Device>& known = devices();
        const auto found = std::ranges::find_if(known, [&](const Device& device) {
            return id ? device.id == *id : device.kind == DeviceKind::touchscreen;
        });
        if (id != device_.id)
            picture_ = {};
        device_ = found != known.end() ? *found
                                       : Device{.id = id.value_or(0),
                                                .name = "No touchscreen yet",
                                                .size = size_without_device};
    }

    void read_key() {
        char key = 0;
        if (read(STDIN_FILENO, &key, 1) <= 0 || key == 'q')
            stop(0);
    }

    void draw_soon() { next_picture_.set(drawn_ + time_between_pictures); }

    void draw() {
        if (!terminal_)
            return;
        drawn_ = monotonic_now();
        picture_.advance(drawn_);
        const auto [columns, rows] = terminal_->size();
        terminal_->show(picture_.draw(trouble_.empty() ? device_.name : trouble_, device_.size,
                                      {columns, rows, ascii_, Paint(stdout),
                                       shows_coverage_ ? &coverage_[device_.id] : nullptr}));
        next_picture_.set(picture_.deadline());
    }

    std::optional<unsigned> wanted_device_;
    bool ascii_;
    bool shows_coverage_;
    std::map<std::uint32_t, TouchedArea> coverage_; ///< By device
    Device device_;
    Picture picture_;
    std::string trouble_;
    Time drawn_{};
    std::optional<Terminal> terminal_;
    Timer next_picture_{loop(), guarded([this] { draw(); })};
    std::optional<IoWatch> keys_;
    std::deque<SignalWatch> signals_;
};

class ViewVerb : public Verb {
public:
    Usage usage() override {
        return {
            "view",
            "Draw the fingers and their gestures in the terminal",
            {{"--device", &device_, "Show this device, not the one touched last", "NUMBER"},
             {"--ascii", &ascii_, "Draw without Braille dots and box lines"},
             {"--coverage", &coverage_, "Paint where touches have arrived, to find dead zones"}},
            "gesturectl view\n"
            "gesturectl view --coverage\n"
            "ssh -t kiosk sudo gesturectl view"};
    }

    int run(const Globals& globals) override {
        return View(globals, device_, ascii_, coverage_).run();
    }

private:
    std::optional<unsigned> device_;
    bool ascii_ = false;
    bool coverage_ = false;
};

const Offered<ViewVerb> view_verb;

} // namespace
} // namespace gestured::ctl
