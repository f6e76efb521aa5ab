// What the controls, the lists and replay cost a game, through C++ and through C.

#include "tests/bench/library/measure.hpp"

#include <gestured/controls.h>
#include <gestured/controls.hpp>
#include <gestured/gestured.h>
#include <gestured/gestured.hpp>
#include <gestured/replay.h>
#include <gestured/replay.hpp>

#include <unistd.h>

#include <filesystem>

namespace {

using namespace gestured;
using namespace std::chrono_literals;

constexpr Rect under_strokes{{0, 0}, {1, 0.5}};
constexpr gestured_rect under_strokes_in_c{0, 0, 1, 0.5};

struct GameInCpp {
    void frame() { strokes.play_frame(input); }

    Input input{{.source = InputSource::local}};
    Strokes strokes;
};

struct GameInC {
    GameInC() = default;
    GameInC(const GameInC&) = delete;
    GameInC& operator=(const GameInC&) = delete;
    ~GameInC() { gestured_input_free(input); }

    void frame() { strokes.play_frame(input); }

    static constexpr gestured_input_options options{.local = true};
    gestured_input* input = gestured_input_new(&options);
    Strokes strokes;
};

// Each of these is a whole frame of one finger, with the control listening and read.

void control_none(benchmark::State& state) {
    GameInCpp game;
    measure(state, [&] { game.frame(); });
}

void control_button(benchmark::State& state) {
    GameInCpp game;
    const controls::Button button(game.input, {.area = under_strokes});
    measure(state, [&] {
        game.frame();
        benchmark::DoNotOptimize(button.down());
    });
}

void control_button_in_c(benchmark::State& state) {
    GameInC game;
    const gestured_button_options options{.area = under_strokes_in_c};
    gestured_button* button = gestured_button_new(game.input, &options);
    measure(state, [&] {
        game.frame();
        gestured_button_down(button);
    });
    gestured_button_free(button);
}

void control_joystick(benchmark::State& state) {
    GameInCpp game;
    const controls::Joystick stick(game.input, {.area = under_strokes});
    measure(state, [&] {
        game.frame();
        benchmark::DoNotOptimize(stick.tilt());
    });
}

void control_joystick_in_c(benchmark::State& state) {
    GameInC game;
    const gestured_joystick_options options{.area = under_strokes_in_c};
    gestured_joystick* stick = gestured_joystick_new(game.input, &options);
    gestured_joystick_state read;
    measure(state, [&] {
        game.frame();
        gestured_joystick_read(stick, &read);
    });
    gestured_joystick_free(stick);
}

void control_camera(benchmark::State& state) {
    GameInCpp game;
    controls::Camera2D camera(game.input);
    measure(state, [&] {
        game.frame();
        camera.update(game.input.now());
        benchmark::DoNotOptimize(camera.to_view({1, 1}));
    });
}

void control_camera_in_c(benchmark::State& state) {
    GameInC game;
    gestured_camera2d* camera = gestured_camera2d_new(game.input, nullptr);
    measure(state, [&] {
        game.frame();
        gestured_camera2d_update(camera, gestured_input_now(game.input));
        gestured_camera2d_to_view(camera, {1, 1});
    });
    gestured_camera2d_free(camera);
}

void control_predictor(benchmark::State& state) {
    GameInCpp game;
    const controls::Predictor predictor(game.input);
    measure(state, [&] {
        game.frame();
        for (const InputFinger& finger : game.input.fingers())
            predictor.position(finger.id, game.input.now(), 16ms);
    });
}

void control_predictor_in_c(benchmark::State& state) {
    GameInC game;
    gestured_predictor* predictor = gestured_predictor_new(game.input);
    gestured_finger finger;
    gestured_point ahead;
    measure(state, [&] {
        game.frame();
        if (gestured_input_fingers(game.input, &finger, 1) > 0)
            gestured_predictor_position(predictor, finger.id, gestured_input_now(game.input),
                                        16'000, &ahead);
    });
    gestured_predictor_free(predictor);
}

struct TemporaryPath {
    TemporaryPath() = default;
    TemporaryPath(const TemporaryPath&) = delete;
    TemporaryPath& operator=(const TemporaryPath&) = delete;
    ~TemporaryPath() { std::filesystem::remove(path); }

    std::string path =
        std::filesystem::temp_directory_path() / ("bench-" + std::to_string(getpid()));
};

void control_recorder(benchmark::State& state) {
    GameInCpp game;
    const TemporaryPath file;
    const Recorder recorder(game.input, file.path);
    measure(state, [&] { game.frame(); });
}

void control_recorder_in_c(benchmark::State& state) {
    GameInC game;
    const TemporaryPath file;
    gestured_recorder* recorder = gestured_recorder_new(game.input, file.path.c_str());
    measure(state, [&] { game.frame(); });
    gestured_recorder_finish(recorder);
}

/// Reads and plays a recording of so many frames. That allocates, as loading a level does.
template <typename Play>
void measure_replay(benchmark::State& state, Play play) {
    const TemporaryPath file;
    GameInCpp game;
    Recorder recorder(game.input, file.path);
    for (std::int64_t i = 0; i < state.range(0); ++i)
        game.frame();
    recorder.finish();
    for ([[maybe_unused]] auto iteration : state)
        play(file.path);
}

void replay_frames(benchmark::State& state) {
    GameInCpp game;
    measure_replay(state, [&](const std::string& path) {
        for (Replay replay(path); replay.play(game.input, 16ms);)
            game.input.dispatch();
    });
}

void replay_frames_in_c(benchmark::State& state) {
    GameInC game;
    measure_replay(state, [&](const std::string& path) {
        gestured_replay* replay = gestured_replay_new(path.c_str());
        while (gestured_replay_play(replay, game.input, 16'000) > 0)
            gestured_input_dispatch(game.input);
        gestured_replay_free(replay);
    });
}

void read_threshold(benchmark::State& state) {
    const GameInCpp game;
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(game.input.thresholds().at("hold_ms"));
}

void read_threshold_in_c(benchmark::State& state) {
    const GameInC game;
    double value = 0;
    for ([[maybe_unused]] auto iteration : state)
        gestured_input_threshold(game.input, 0, "hold_ms", &value);
}

BENCHMARK(control_none);
BENCHMARK(control_button);
BENCHMARK(control_button_in_c);
BENCHMARK(control_joystick);
BENCHMARK(control_joystick_in_c);
BENCHMARK(control_camera);
BENCHMARK(control_camera_in_c);
BENCHMARK(control_predictor);
BENCHMARK(control_predictor_in_c);
BENCHMARK(control_recorder)->Iterations(20'000);
BENCHMARK(control_recorder_in_c)->Iterations(20'000);
BENCHMARK(replay_frames)->Arg(1000)->Arg(100'000);
BENCHMARK(replay_frames_in_c)->Arg(1000);
BENCHMARK(read_threshold);
BENCHMARK(read_threshold_in_c);

} // namespace
