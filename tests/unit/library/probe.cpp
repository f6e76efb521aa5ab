// A game for the service tests: it prints its events and its state as JSON lines, and obeys
// commands on standard input. Its one argument, if any, is --session.

#include <gestured/input.hpp>

#include <poll.h>
#include <unistd.h>

#include <cstdio>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <utility>

namespace {

using namespace gestured;

class Probe {
public:
    explicit Probe(BusKind bus) : input_({.bus = bus}) { frame(); }

    void run() {
        std::array<pollfd, 2> watched{{{STDIN_FILENO, POLLIN}, {input_.fd(), POLLIN}}};
        while (::poll(watched.data(), watched.size(), -1) > 0) {
            if (watched[1].revents != 0) {
                ++wakeups_;
                frame();
            }
            if (watched[0].revents == 0)
                continue;
            std::string line;
            if (!std::getline(std::cin, line))
                return;
            obey(std::istringstream(line));
            say(R"({"done": )", std::quoted(line), R"(, "wakeups": )", wakeups_, "}");
        }
    }

private:
    template <typename... Parts>
    static void say(const Parts&... parts) {
        (std::cout << ... << parts) << '\n' << std::flush;
    }

    void frame() {
        for (const InputEvent& event : input_.poll())
            say(R"({"type": )", std::quoted(to_string(event.type)), R"(, "phase": )",
                std::quoted(to_string(event.phase)), R"(, "id": )", event.id, R"(, "device": )",
                event.device, R"(, "zone": )", std::quoted(event.zone.view()), R"(, "x": )",
                event.position.x, R"(, "y": )", event.position.y, R"(, "duration_us": )",
                event.duration.count(), "}");
        std::ostringstream state;
        state << R"({"state": )" << std::quoted(to_string(input_.state())) << R"(, "reason": )"
              << std::quoted(input_.reason()) << R"(, "losses": )" << input_.losses()
              << R"(, "touchscreen": )" << input_.hears_touchscreen() << R"(, "devices": {)";
        for (const DeviceInfo& device : input_.devices())
            state << (device.id == input_.devices()[0].id ? "" : ", ") << std::quoted(device.name)
                  << ": " << device.thresholds.at("hold_ms");
        state << "}}";
        if (std::exchange(last_state_, state.str()) != state.str())
            say(last_state_);
    }

    void obey(std::istringstream words) {
        std::string verb;
        words >> verb;
        if (verb == "zone") {
            std::string name;
            Rect area;
            words >> name >> area.origin.x >> area.origin.y >> area.size.x >> area.size.y;
            input_.set_zones({{name, area}});
        } else if (verb == "window") {
            Viewport viewport{.screen = {3000, 2000}};
            auto& [origin, size] = viewport.window;
            words >> origin.x >> origin.y >> size.x >> size.y;
            input_.set_viewport(viewport);
        } else if (verb == "down" || verb == "up") {
            input_.feed(verb == "down" ? Feed::down : Feed::up, 0, {0.5, 0.5});
        } else if (verb == "local" || verb == "daemon") {
            InputOptions options = input_.options();
            options.source = verb == "local" ? InputSource::local : InputSource::daemon;
            input_.set_options(options);
        } else if (verb == "device" || verb == "hold_ms" || verb == "touchpads" || verb == "idle") {
            InputOptions options = input_.options();
            if (verb == "device")
                words >> options.device.emplace();
            else if (verb == "idle")
                words >> options.idle_seconds.emplace();
            else if (verb == "hold_ms")
                words >> options.thresholds[verb];
            else
                options.touchpads = true;
            input_.set_options(options);
        } else if (verb == "button" || verb == "claimant") {
            const TouchOptions corner{.area = Rect{{0, 0}, {0.2, 0.2}}, .claims = verb == "button"};
            const auto claim = [this](const InputEvent&) {
                input_.claim();
                say(R"({"claimed": true})");
            };
            button_ = input_.on_touch(On::down, claim, corner);
        } else if (verb == "unregister") {
            button_.reset();
        } else if (verb == "ignore") {
            input_.set_ignoring(true);
            sleep_until_a_line_comes();
            input_.set_ignoring(false);
        } else if (verb == "frames") {
            int count = 0;
            words >> count;
            say(R"({"frames": "begin"})");
            while (count-- > 0)
                input_.dispatch();
        } else if (verb == "sleep") {
            sleep_until_a_line_comes();
        }
    }

    static void sleep_until_a_line_comes() {
        say(R"({"asleep": true})");
        std::cin.ignore();
    }

    Input input_;
    Registration button_;
    std::string last_state_;
    int wakeups_ = 0;
};

} // namespace

int main(int argc, char** /*argv*/) {
    // poll() cannot see a buffer.
    std::setvbuf(stdin, nullptr, _IONBF, 0);
    Probe(argc > 1 ? BusKind::session : BusKind::system).run();
}
