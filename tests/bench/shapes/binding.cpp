// Draws circles into an Input, a frame for each sample, with or without a shape bound. Its output
// is that of matching.cpp.

#include "tests/support/allocations.hpp"
#include "tests/support/drawings.hpp"

#include <gestured/input.hpp>
#include <gestured/shapes.h>

#include <valgrind/callgrind.h>

#include <cstdio>

namespace gestured::bench {
namespace {

constexpr int circles = 100;

template <typename Frame>
void draw_circles(const int& heard, Frame frame) {
    std::mt19937 random(1);
    const test::Path path = test::by_hand({test::arc({30, 20}, 5, 0, 360)}, random).front();
    std::int64_t now_us = 0;
    const std::size_t allocations = allocation_count();
    const auto started = std::chrono::steady_clock::now();
    CALLGRIND_TOGGLE_COLLECT;
    for (int i = 0; i < circles; ++i, now_us += 1'000'000) {
        for (const Point& point : path) {
            const Feed what = &point == &path.front()  ? Feed::down
                              : &point == &path.back() ? Feed::up
                                                       : Feed::move;
            frame(what, WindowPoint{point.x / 60, point.y / 40}, now_us += 10'000);
        }
    }
    CALLGRIND_TOGGLE_COLLECT;
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - started;
    std::printf("%d %d %zu %g\n", circles, heard, allocation_count() - allocations, took.count());
}

void in_cpp(bool bound) {
    Input input({.source = InputSource::local});
    ShapeSet shapes;
    for (const ShapeExample& example : ready_shapes())
        shapes.add(example.name, example.strokes, example.any_order, example.min_score);
    input.set_shapes(shapes);
    int heard = 0;
    const auto count = [&](const auto&) { ++heard; };
    const Registration binding =
        bound ? input.bind_shape("circle", count) : input.bind(Type::swipe, 1, On::released, count);
    draw_circles(heard, [&](Feed what, WindowPoint point, std::int64_t now_us) {
        input.feed(what, 0, point, Time(now_us));
        input.dispatch();
    });
}

void in_c() {
    const gestured_input_options options{.local = true};
    gestured_input* const input = gestured_input_new(&options);
    gestured_shapes* const shapes = gestured_shapes_new();
    for (const char* name : {"circle", "check", "cross", "triangle", "zigzag"})
        gestured_shapes_add_ready(shapes, name);
    gestured_input_set_shapes(input, shapes);
    int heard = 0;
    const auto count = [](const gestured_shape_event*, void* sum) { ++*static_cast<int*>(sum); };
    gestured_registration* const binding =
        gestured_input_bind_shape(input, "circle", count, &heard, nullptr);
    draw_circles(heard, [&](Feed what, WindowPoint point, std::int64_t now_us) {
        gestured_input_feed(input, static_cast<int>(what), 0, point.x, point.y, now_us);
        gestured_input_dispatch(input);
    });
    gestured_registration_free(binding);
    gestured_shapes_free(shapes);
    gestured_input_free(input);
}

} // namespace
} // namespace gestured::bench

int main(int argc, char** argv) {
    const std::string_view how = argc == 2 ? argv[1] : "";
    if (how == "C")
        gestured::bench::in_c();
    else
        gestured::bench::in_cpp(how == "C++");
}
