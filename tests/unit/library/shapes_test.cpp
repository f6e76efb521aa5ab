#include "tests/support/drawings.hpp"
#include "tests/unit/library/player.hpp"

#include <gestured/shapes.h>

#include <poll.h>

namespace gestured::testing {
namespace {

/// Draws letters 40 mm tall, from (100, 50).
struct Calligrapher : Player {
    explicit Calligrapher(const InputOptions& options = {}) : Player(options) {
        ShapeSet set;
        for (const char* name : {"O", "H", "L"})
            set.add(name, test::letter(name));
        set.add("line", test::Figure{test::letter("H")[0]});
        input->set_shapes(set);
    }

    Calligrapher& stroke(const test::Path& path) {
        const auto on_glass = [](Point point) {
            return Millimetres{100 + 4 * point.x, 50 + 4 * point.y};
        };
        wait(150ms).down(0, on_glass(path[0]));
        for (const Point point : std::span(path).subspan(1))
            move({{0, on_glass(point) - fingers[0]}}, path.size() > 9 ? 15ms : 150ms);
        up(0);
        return *this;
    }

    Calligrapher& draw(const char* name) {
        for (const test::Path& path : test::letter(name))
            stroke(path);
        return *this;
    }

    void listen(std::string_view name, const BindOptions& options = {}, const char* tag = "") {
        input
            ->bind_shape(
                name,
                [this, tag](const ShapeEvent& shape) {
                    heard.push_back(tag + std::string(shape.name));
                    last = shape;
                },
                options)
            .detach();
    }

    std::vector<std::string> heard;
    ShapeEvent last;
};

TEST(Shapes, FireInTheGamesCoordinatesAtAnyFrameRate) {
    for (const bool merge : {false, true}) {
        Calligrapher player({.merge_updates = merge});
        player.input->set_viewport(
            {.size = {600, 100}, .origin = Origin::bottom_left, .fit = Fit::stretch});
        player.listen("O");
        player.listen("H");
        player.draw("L").draw("H").draw("O").frame();
        EXPECT_THAT(player.heard, ElementsAre("H", "O"));
        EXPECT_THAT(player.last.position, IsAt(240, 65));
        EXPECT_THAT(player.last.start, IsAt(240, 75));
        EXPECT_THAT(player.last.bounds.origin, IsAt(200, 55));
        EXPECT_THAT(player.last.bounds.size, IsAt(80, 20));
    }
}

TEST(Shapes, OneThatWaitsFiresWithNoFurtherTouch) {
    Calligrapher player;
    player.listen("");
    player.stroke(test::letter("H")[0]).wait(400ms).frame();
    EXPECT_THAT(player.heard, IsEmpty());
    pollfd readable{player.input->fd(), POLLIN, 0};
    EXPECT_EQ(poll(&readable, 1, 30'000), 1);
    player.wait(150ms).frame();
    EXPECT_THAT(player.heard, ElementsAre("line"));
}

TEST(Shapes, ObeyPausingIgnoringZonesAndClaims) {
    Calligrapher player;
    player.frame_time = 16ms;
    player.input->set_zones({{"far", {{250, 0}, {50, 50}}}});
    player.listen("H");
    player.listen("H", {.when_paused = true}, "paused ");
    player.listen("H", {.zone = "far"}, "far ");

    const test::Figure h = test::letter("H");
    player.input->set_paused(true);
    player.stroke(h[0]);
    player.input->set_paused(false);
    player.stroke(h[1]).stroke(h[2]).wait(1s);
    EXPECT_THAT(std::exchange(player.heard, {}), ElementsAre("paused H"));

    player.stroke(h[0]).stroke(h[1]);
    player.input->set_ignoring(true);
    player.input->set_ignoring(false);
    player.stroke(h[2]).wait(1s);
    {
        const Registration claimant =
            player.input->on_touch(On::any, [](auto&) {}, {.claims = true});
        player.draw("H").wait(1s);
    }
    EXPECT_THAT(player.heard, IsEmpty());
    player.draw("H").wait(1s);
    EXPECT_THAT(player.heard, ElementsAre("H", "paused H"));
}

TEST(Shapes, ACallbackMayThrowReplaceTheShapesOrDestroyTheInput) {
    Calligrapher player;
    const auto first = player.input->bind_shape("O", [&](const ShapeEvent& shape) {
        player.input->set_shapes({});
        throw std::runtime_error(std::string(shape.name));
    });
    player.listen("O");
    const auto third = player.input->bind_shape("O", [&](auto&) { player.input.reset(); });
    player.listen("O", {}, "never ");
    player.draw("O");
    EXPECT_THROW(player.frame(), std::runtime_error);
    player.input->dispatch();
    EXPECT_THAT(player.heard, ElementsAre("O"));
    EXPECT_FALSE(first);
}

TEST(Shapes, AnUnknownNameIsRefused) {
    EXPECT_THROW(Calligrapher().listen("square"), std::invalid_argument);
}

TEST(Shapes, AreBoundInC) {
    const gestured_input_options options{.local = true};
    gestured_input* const input = gestured_input_new(&options);
    gestured_shapes* const shapes = gestured_shapes_new();
    gestured_shapes_add_ready(shapes, "circle");
    ASSERT_EQ(gestured_input_set_shapes(input, shapes), 0);
    gestured_shapes_free(shapes);

    std::string heard;
    const auto note = [](const gestured_shape_event* shape, void* text) {
        *static_cast<std::string*>(text) += shape->name + std::to_string(shape->strokes);
        EXPECT_NEAR(shape->bounds.height, 0.2, 0.01);
        EXPECT_GT(shape->score, 0.9);
    };
    EXPECT_EQ(gestured_input_bind_shape(input, "square", note, &heard, nullptr), nullptr);
    gestured_registration* const binding =
        gestured_input_bind_shape(input, "circle", note, &heard, nullptr);
    std::int64_t now_us = 0;
    const test::Path circle = test::arc({150, 100}, 20, 0, 360);
    for (const Point point : circle) {
        const int what = now_us == 0 ? GESTURED_FEED_DOWN : GESTURED_FEED_MOVE;
        gestured_input_feed(input, what, 0, point.x / 300, point.y / 200, now_us += 15'000);
    }
    gestured_input_feed(input, GESTURED_FEED_UP, 0, 0.5, 0.4, now_us);
    gestured_input_advance(input, now_us + 100'000);
    gestured_input_dispatch(input);
    EXPECT_EQ(heard, "circle1");
    gestured_input_free(input);
    gestured_registration_free(binding);
}

} // namespace
} // namespace gestured::testing
