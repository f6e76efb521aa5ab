#pragma once

#include "tests/support/allocations.hpp"

#include <gestured/input.h>
#include <gestured/input.hpp>

#include <benchmark/benchmark.h>

namespace gestured {

inline bool any_allocated = false;

template <typename Step>
void measure(benchmark::State& state, Step step) {
    for (int i = 0; i < 300; ++i)
        step();
    std::size_t allocations = 0;
    for ([[maybe_unused]] auto iteration : state) {
        const std::size_t before = allocation_count();
        step();
        allocations += allocation_count() - before;
    }
    state.counters["allocations"] = static_cast<double>(allocations);
    any_allocated |= allocations > 0;
}

/// A whole swipe in frames of 8 ms, then a tap.
class Strokes {
public:
    static constexpr int frames = 24;

    /// `feed(what, finger, position, time)` takes the contacts of the next frame.
    template <typename FeedContact>
    void next_frame(int fingers, FeedContact feed) {
        using namespace std::chrono_literals;
        const int frame = frame_++ % frames;
        const bool lands = frame == 0 || frame == frames - 2;
        const bool lifts = frame == frames - 3 || frame == frames - 1;
        now_ += lands ? 500ms : 8ms;
        const Feed what = lands ? Feed::down : lifts ? Feed::up : Feed::move;
        const double y = 0.1 + 0.02 * std::min(frame, frames - 4);
        for (int finger = 0; finger < fingers; ++finger)
            feed(what, finger, WindowPoint{0.3 + 0.04 * finger, y}, now_);
    }

    void play_frame(Input& input, int fingers = 1) {
        next_frame(fingers, [&](auto... contact) { input.feed(contact...); });
        input.dispatch();
    }

    void play_frame(gestured_input* input) {
        next_frame(1, [&](Feed what, int finger, WindowPoint at, Time time) {
            gestured_input_feed(input, static_cast<int>(what), finger, at.x, at.y, time.count());
        });
        gestured_input_dispatch(input);
    }

private:
    int frame_ = 0;
    Time now_{};
};

} // namespace gestured
