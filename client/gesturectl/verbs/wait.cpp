#include "client/gesturectl/bindings/binding_loop.hpp"
#include "client/gesturectl/bindings/consume.hpp"
#include "client/gesturectl/bindings/shape_bindings.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"
#include "protocol/wire/validation.hpp"

#include <algorithm>

namespace gestured::ctl {
namespace {

constexpr double longest_timeout_s = 1e9;
/// Even the shortest timeout leaves the daemon time to answer.
constexpr Duration least_call_timeout = std::chrono::seconds(1);

class Wait : public BindingLoop {
public:
    Wait(const Globals& globals, Bindings bindings, std::optional<Duration> timeout, bool json)
        : BindingLoop(globals), json_(json) {
        set_bindings(std::move(bindings));
        if (timeout)
            timeout_.set(monotonic_now() + *timeout);
    }

private:
    void on_fired(const Binding& binding, const Event& event) override {
        if (std::exchange(done_, true))
            return;
        if (binding.on.shape)
            print((json_ ? json_text(firing_json(binding, event)) : describe(binding.on)) + '\n');
        else
            EventPrinter{json_}({&event, 1});
        stop(EXIT_SUCCESS);
    }

    void on_restricted(const Binding& /*binding*/, Coverage coverage) override {
        if (coverage == Coverage::none)
            throw InvalidInput("this user hears only shortcuts, and this gesture is none; run '{}'",
                               how_to_join());
        note(fmt::format("only shortcuts will end the wait; for other gestures too, run '{}'",
                         how_to_join()));
    }

    void on_timeout() {
        take_events();
        if (!done_)
            throw std::runtime_error("timed out");
    }

    bool json_;
    bool done_ = false;
    Timer timeout_{loop(), guarded([this] { on_timeout(); })};
};

template <typename Enum>
std::vector<std::string> choices_of() {
    return {names<Enum>.begin(), names<Enum>.end()};
}

template <typename Enum>
std::optional<Enum> chosen(const std::optional<std::string>& word) {
    return word ? from_name<Enum>(*word) : std::nullopt;
}

Zone zone_from_argument(const std::string& text) {
    Zone zone;
    char surplus = 0;
    if (std::sscanf(text.c_str(), "%lf,%lf,%lf,%lf %c", &zone.origin.x, &zone.origin.y,
                    &zone.size.x, &zone.size.y, &surplus) != 4)
        throw InvalidInput("--zone is {}, but must be X,Y,WIDTH,HEIGHT, such as 0,0,0.1,0.1",
                           quote(text));
    return zone;
}

Rotation rotation_from_argument(const std::string& text) {
    double degrees = 0;
    char surplus = 0;
    if (text != "auto" && std::sscanf(text.c_str(), "%lf %c", &degrees, &surplus) != 1)
        throw InvalidInput("--rotation is {}, but must be 0, 90, 180, 270 or auto", quote(text));
    return rotation_from_degrees(degrees);
}

class WaitVerb : public Verb {
public:
    Usage usage() override {
        return {
            "wait",
            "Wait for one gesture and print it",
            {{"TYPE",
              &type_,
              "The gesture, or idle or active",
              "",
              {bindable_names.begin(), bindable_names.end()}},
             {"--name", &condition_.shape, "A shape of this name", "NAME"},
             {"--fingers", &condition_.fingers, "With this many fingers", "N"},
             {"--direction", &direction_, "A swipe this way", "DIRECTION", choices_of<Heading>()},
             {"--edge", &edge_, "A swipe from this edge", "EDGE", choices_of<Edge>()},
             {"--count", &condition_.count, "A tap of this count: 2 is a double tap", "N"},
             {"--pinch", &pinch_, "A pinch that closes or spreads", "WAY", choices_of<Spread>()},
             {"--twist", &twist_, "A pinch that turns this way", "WAY", choices_of<Twist>()},
             {"--min-distance-mm", &condition_.min_distance_mm,
              "A swipe or pinch that travels this far", "MM"},
             {"--hold-ms", &condition_.hold_ms, "A hold that lasts this long", "MS"},
             {"--seconds", &condition_.seconds, "Idle for this long", "SECONDS"},
             {"--device", &condition_.device, "On the device with this number or name", "DEVICE"},
             {"--zone", &zone_, "Starting in this part of the screen, from 0 to 1",
              "X,Y,WIDTH,HEIGHT"},
             {"--rotation", &rotation_, "The desktop turns the screen by this much, or auto",
              "DEGREES"},
             {"--touchpads", &touchpads_, "Listen to touchpads too"},
             {"--consume", &consume_, "Keep the gesture from the desktop; see gestured-filter(8)"},
             {"--timeout", &timeout_s_, "Give up after this long, with status 1", "SECONDS"},
             {"--json", &json_, "Print the gesture as JSON"}},
            "gesturectl wait tap --timeout 10 && echo tapped\n"
            "gesturectl wait swipe --fingers 3 --direction up --json\n"
            "gesturectl wait hold --hold-ms 3000 --zone 0,0,0.1,0.1\n"
            "gesturectl wait idle --seconds 120"};
    }

    int run(const Globals& globals) override {
        std::optional<Duration> timeout;
        if (timeout_s_) {
            if (std::isnan(*timeout_s_) || *timeout_s_ < 0 || *timeout_s_ > longest_timeout_s)
                throw UsageError("--timeout must be a number of seconds, from 0");
            timeout = std::chrono::ceil<Duration>(std::chrono::duration<double>(*timeout_s_));
        }
        Bindings wanted = bindings();
        load_shapes(wanted, default_shapes_path());
        return Wait(globals, std::move(wanted), timeout, json_)
            .run(std::clamp(timeout.value_or(Duration::max()), least_call_timeout,
                            Daemon::default_call_timeout));
    }

private:
    Bindings bindings() const try {
        Condition condition = condition_;
        condition.type = *std::ranges::find(bindable_types, type_, bindable_name);
        condition.direction = chosen<Heading>(direction_);
        condition.edge = chosen<Edge>(edge_);
        condition.pinch = chosen<Spread>(pinch_);
        condition.twist = chosen<Twist>(twist_);
        if (zone_)
            condition.zone = zone_from_argument(*zone_);
        validate(condition);
        if (consume_)
            require_consumable(condition);
        return {.list = {{.on = condition, .consume = consume_}},
                .rotation = rotation_from_argument(rotation_.value_or("0")),
                .auto_rotation = rotation_ == "auto",
                .touchpads = touchpads_};
    } catch (const InvalidInput& error) {
        throw UsageError(error.what());
    }

    Condition condition_;
    std::string type_;
    std::optional<std::string> direction_, edge_, pinch_, twist_, zone_, rotation_;
    std::optional<double> timeout_s_;
    bool touchpads_ = false;
    bool consume_ = false;
    bool json_ = false;
};

const Offered<WaitVerb> wait_verb;

} // namespace
} // namespace gestured::ctl
