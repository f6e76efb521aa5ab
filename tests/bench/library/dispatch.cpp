// What a frame costs a game. Each case reports its allocations after a warm-up, and the program
// fails if there are any. run.py provides a daemon on the session bus that replays pinches.

#include "tests/bench/library/measure.hpp"

#include <sys/epoll.h>
#include <unistd.h>

#include <vector>

namespace {

using namespace gestured;
using namespace std::chrono_literals;

void hear(const InputEvent& event) {
    benchmark::DoNotOptimize(event.position.x);
}

Input connected(const InputOptions& options) {
    Input input(options);
    while (input.state() != ConnectionState::active) {
        input.wait();
        input.dispatch();
    }
    return input;
}

Input local_input(std::int64_t matching_bindings) {
    Input input({.source = InputSource::local});
    for (std::int64_t i = 0; i < matching_bindings; ++i)
        input.bind(i % 2 == 0 ? Type::swipe : Type::tap, any_fingers, On::any, hear).detach();
    return input;
}

void idle_floor_one_system_call(benchmark::State& state) {
    const int epoll = epoll_create1(0);
    epoll_event event{};
    measure(state, [&] { epoll_wait(epoll, &event, 1, 0); });
    close(epoll);
}

void idle_with_daemon(benchmark::State& state) {
    constexpr std::uint32_t absent_device = 99;
    Input input = connected({.bus = BusKind::session, .device = absent_device});
    measure(state, [&] { input.dispatch(); });
}

void idle_local(benchmark::State& state) {
    Input input = local_input(10);
    measure(state, [&] { input.dispatch(); });
}

/// The time is mostly waiting; this case is here for its count of allocations.
void stream_from_daemon(benchmark::State& state) {
    Input input = connected({.merge_updates = true, .bus = BusKind::session});
    input.bind(Type::pinch, 2, On::any, hear).detach();
    input.on_touch(On::any, hear).detach();
    measure(state, [&] {
        do
            input.wait();
        while (input.poll().empty());
    });
}

/// Ten bindings match. The others want another gesture, finger count or zone.
void frame_by_all_bindings(benchmark::State& state) {
    Input input = local_input(10);
    input.on_warning({});
    for (std::int64_t i = 10; i < state.range(0); ++i) {
        const auto other_count = static_cast<std::uint32_t>(2 + i % 9);
        if (i % 3 == 0)
            input.bind(Type::pinch, any_fingers, On::any, hear).detach();
        else if (i % 3 == 1)
            input.bind(Type::swipe, other_count, On::any, hear).detach();
        else
            input.bind(Type::tap, 1, On::any, hear, {.zone = std::to_string(i)}).detach();
    }
    Strokes strokes;
    measure(state, [&] { strokes.play_frame(input); });
}

void frame_by_matching_bindings(benchmark::State& state) {
    Input input = local_input(state.range(0));
    Strokes strokes;
    measure(state, [&] { strokes.play_frame(input); });
}

void frame_by_fingers(benchmark::State& state) {
    Input input = local_input(10);
    Strokes strokes;
    measure(state, [&] { strokes.play_frame(input, static_cast<int>(state.range(0))); });
}

/// To compare with frame_by_matching_bindings/10.
void frame_in_c(benchmark::State& state) {
    const gestured_input_options options{.local = true};
    gestured_input* input = gestured_input_new(&options);
    const auto hear_in_c = [](const gestured_event* event, void*) {
        benchmark::DoNotOptimize(event->position.x);
    };
    std::vector<gestured_registration*> bindings(10);
    for (std::size_t i = 0; i < bindings.size(); ++i)
        bindings[i] = gestured_input_bind(input, i % 2 == 0 ? GESTURED_SWIPE : GESTURED_TAP, 0,
                                          GESTURED_ON_ANY, hear_in_c, nullptr, nullptr);
    Strokes strokes;
    measure(state, [&] { strokes.play_frame(input); });
    for (gestured_registration* binding : bindings)
        gestured_registration_free(binding);
    gestured_input_free(input);
}

void set_the_same_zones(benchmark::State& state) {
    Input input = connected({.bus = BusKind::session});
    measure(state, [&] {
        input.set_viewport({.screen = {1920, 1080}});
        input.set_zones({{"the left thumb's joystick", {{0, 700}, {400, 380}}},
                         {"minimap", {{1620, 0}, {300, 200}}, {Type::tap}}});
    });
}

void list_devices(benchmark::State& state) {
    const Input input = connected({.bus = BusKind::session});
    measure(state, [&] { benchmark::DoNotOptimize(input.devices().front().slots); });
}

void list_devices_in_c(benchmark::State& state) {
    const gestured_input_options options{.session_bus = true};
    gestured_input* input = gestured_input_new(&options);
    gestured_device device;
    while (gestured_input_devices(input, &device, 1) == 0) {
        gestured_input_wait(input, -1);
        gestured_input_dispatch(input);
    }
    measure(state, [&] { gestured_input_devices(input, &device, 1); });
    gestured_input_free(input);
}

BENCHMARK(list_devices);
BENCHMARK(list_devices_in_c);
BENCHMARK(idle_floor_one_system_call);
BENCHMARK(idle_with_daemon);
BENCHMARK(idle_local);
BENCHMARK(stream_from_daemon)->Iterations(200);
BENCHMARK(frame_by_all_bindings)->Arg(10)->Arg(10'000);
BENCHMARK(frame_by_matching_bindings)->Arg(10)->Arg(10'000);
BENCHMARK(frame_by_fingers)->Arg(1)->Arg(10);
BENCHMARK(frame_in_c);
BENCHMARK(set_the_same_zones);

} // namespace

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
    return any_allocated ? 1 : 0;
}
