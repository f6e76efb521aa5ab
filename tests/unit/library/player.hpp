#pragma once

#include <gestured/input.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <string>
#include <vector>

namespace gestured::testing {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

inline constexpr double tolerance = 1e-9;

MATCHER_P2(IsAt, x, y, "") {
    *result_listener << "it is at " << arg.x << ", " << arg.y;
    return std::abs(arg.x - x) < 1e-6 && std::abs(arg.y - y) < 1e-6;
}

/// What one callback, or one poller, has heard.
struct Heard {
    Callback callback() {
        return [this](const InputEvent& event) { events.push_back(event); };
    }

    /// Such as "swipe begin", with each run of updates as one.
    std::vector<std::string> story() const {
        std::vector<std::string> lines;
        for (const InputEvent& event : events) {
            const std::string line =
                std::string(to_string(event.type)) + " " + std::string(to_string(event.phase));
            if (event.phase != Phase::update || lines.empty() || lines.back() != line)
                lines.push_back(line);
        }
        return lines;
    }

    Heard only(Type type) const {
        Heard part = *this;
        std::erase_if(part.events, [&](const InputEvent& event) { return event.type != type; });
        return part;
    }

    std::vector<InputEvent> events;
};

/// Fingers on a window of 300 by 200 mm, on a clock of the test's. The game's units are
/// millimetres until the test sets another viewport.
struct Player {
    explicit Player(InputOptions options = {}) {
        options.source = InputSource::local;
        input.emplace(options);
        input->set_viewport({.size = {300, 200}});
    }

    Player& feed(Feed what, int finger, Millimetres at) {
        fingers[finger] = at;
        input->feed(what, finger, {at.x / 300, at.y / 200}, now);
        return *this;
    }
    Player& down(int finger, Millimetres at) { return feed(Feed::down, finger, at); }
    Player& up(int finger) { return feed(Feed::up, finger, fingers[finger]); }
    Player& palm(int finger) { return feed(Feed::cancel, finger, fingers[finger]); }

    /// Runs the frames that fall within `time`, if the test has set a frame rate.
    Player& wait(Duration time) {
        const Time end = now + time;
        while (frame_time && next_frame <= end) {
            now = next_frame;
            next_frame += *frame_time;
            frame();
        }
        now = end;
        return *this;
    }

    /// Moves each finger by its travel, reporting every 5 ms.
    Player& move(const std::map<int, Millimetres>& travels, Duration time = 100ms) {
        const auto steps = static_cast<int>(time / 5ms);
        for (int step = 0; step < steps; ++step) {
            wait(5ms);
            for (const auto& [finger, travel] : travels)
                feed(Feed::move, finger, fingers[finger] + travel / steps);
        }
        return *this;
    }

    Player& tap(Millimetres at, Duration time = 60ms) {
        return down(0, at).wait(time).up(0).wait(500ms);
    }
    Player& swipe(Millimetres from, Millimetres travel) {
        return down(0, from).move({{0, travel}}).up(0).wait(500ms);
    }

    Player& frame() {
        input->advance(now);
        for (const InputEvent& event : input->poll())
            polled.events.push_back(event);
        after_frame();
        return *this;
    }

    /// These listen for as long as the Input lives.
    void bind(Heard& heard, Type type, std::uint32_t count = any_fingers, On phases = On::any,
              const BindOptions& options = {}) {
        input->bind(type, count, phases, heard.callback(), options).detach();
    }
    void on_touch(Heard& heard, const TouchOptions& options = {}, On phases = On::any) {
        input->on_touch(phases, heard.callback(), options).detach();
    }

    std::optional<Input> input;
    Heard polled;
    std::function<void()> after_frame = [] {};
    Time now = 1s;
    std::optional<Duration> frame_time;
    Time next_frame = now;
    std::map<int, Millimetres> fingers;
};

} // namespace gestured::testing
