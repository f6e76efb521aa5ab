// For the service tests. Replays the recording that it is given, and prints each gesture's event.
// With no argument, reads drags as lines of "ms x y" with "end" after each, and prints for each
// sample where the finger is predicted to be 16 ms later.

#include <gestured/controls.hpp>
#include <gestured/replay.hpp>

#include <iostream>
#include <sstream>

namespace {

using namespace gestured;
using namespace std::chrono_literals;

void replay_file(Input& input, const char* path) {
    for (Replay replay(path); replay.play(input, 16ms);)
        for (const InputEvent& event : input.poll())
            if (event.type != Type::touch)
                std::cout << to_string(event.type) << ' ' << to_string(event.phase) << ' '
                          << event.fingers << ' ' << event.duration.count() << '\n';
}

void predict_drags(Input& input) {
    constexpr double side = 400;
    input.set_options({.source = InputSource::local, .window_mm = {side, side}});
    input.set_viewport({.size = {side, side}});
    const controls::Predictor predictor(input);
    Time start{};
    for (std::string line; std::getline(std::cin, line);) {
        double ms = 0;
        WindowPoint at;
        if (!(std::istringstream(line) >> ms >> at.x >> at.y)) {
            input.feed(Feed::cancel, 0, {});
            input.dispatch();
            start = input.now() + 1s;
            continue;
        }
        input.feed(input.touching() ? Feed::move : Feed::down, 0, at / side,
                   start + Time(std::llround(ms * 1000)));
        input.dispatch();
        const Point guess = *predictor.position(input.fingers()[0].id, input.now(), 16ms);
        std::cout << guess.x << ' ' << guess.y << '\n';
    }
}

} // namespace

int main(int argc, char** argv) {
    Input input({.source = InputSource::local});
    if (argc > 1)
        replay_file(input, argv[1]);
    else
        predict_drags(input);
}
