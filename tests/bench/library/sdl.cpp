// A frame of one finger that comes as an SDL event, beside the same without SDL.

#include "tests/bench/library/measure.hpp"

#include <gestured/sdl.h>

namespace {

/// `feed` takes each event of an endless drag.
template <typename FeedEvent>
void measure_drag(benchmark::State& state, FeedEvent feed) {
    SDL_Event event{.tfinger = {.type = SDL_FINGERDOWN, .touchId = 1, .x = 0.5F, .y = 0.5F}};
    gestured::measure(state, [&] {
        feed(event);
        event.type = SDL_FINGERMOTION;
        event.tfinger.x = event.tfinger.x < 0.9F ? event.tfinger.x + 0.01F : 0.1F;
    });
}

void sdl_none(benchmark::State& state) {
    gestured::Input input({.source = gestured::InputSource::local});
    measure_drag(state, [&](const SDL_Event& event) {
        input.feed(event.type == SDL_FINGERDOWN ? gestured::Feed::down : gestured::Feed::move, 0,
                   {event.tfinger.x, event.tfinger.y});
        input.dispatch();
    });
}

void sdl_feed(benchmark::State& state) {
    gestured::Input input({.source = gestured::InputSource::local});
    measure_drag(state, [&](const SDL_Event& event) {
        gestured::feed_sdl(input, event);
        input.dispatch();
    });
}

void sdl_feed_in_c(benchmark::State& state) {
    const gestured_input_options options{.local = true};
    gestured_input* input = gestured_input_new(&options);
    measure_drag(state, [&](const SDL_Event& event) {
        gestured_sdl_feed(input, &event);
        gestured_input_dispatch(input);
    });
    gestured_input_free(input);
}

BENCHMARK(sdl_none);
BENCHMARK(sdl_feed);
BENCHMARK(sdl_feed_in_c);

} // namespace
