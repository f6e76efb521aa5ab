#include "client/shapes/tracker.hpp"
#include "tests/support/drawings.hpp"

#include <gtest/gtest.h>

namespace gestured::test {
namespace {

using namespace std::chrono_literals;

/// Draws on a screen that is far from square, 4 mm to a letter's unit.
class Tracking : public testing::Test {
protected:
    static constexpr Millimetres screen{400, 100};

    void know(std::initializer_list<const char*> names, bool any_order = false) {
        ShapeSet set;
        for (const char* name : names)
            set.add(name, letter(name), any_order);
        set.add("line", Figure{{{0, 0}, {0, 10}}});
        tracker.set_shapes(set);
    }

    void draw(const Path& path, Event event = {.device = 1, .fingers = 1},
              Phase last = Phase::end) {
        event.type = path.size() == 1 ? Type::tap : Type::swipe;
        event.id = ++id_;
        event.has_position = true;
        event.start = {(100 + 4 * path[0].x) / screen.x, (20 + 4 * path[0].y) / screen.y};
        const Time landed = now += 200ms;
        for (std::size_t i = 0; i < path.size(); ++i) {
            event.phase = i + 1 == path.size() ? last : i == 0 ? Phase::begin : Phase::update;
            event.travel = Millimetres{path[i].x - path[0].x, path[i].y - path[0].y} * 4;
            event.time = now += 400ms / path.size();
            event.duration = now - landed;
            tracker.feed(event, screen, found);
        }
    }

    void draw_letter(const char* name) {
        for (const Path& path : letter(name))
            draw(path);
    }

    /// The names since the last call.
    std::string heard() {
        std::string names;
        for (const shapes::DrawnShape& shape : std::exchange(found, {}))
            names += shape.name + ' ';
        return names;
    }

    std::string heard_after_pause() {
        tracker.advance(now += shapes::stroke_pause, found);
        EXPECT_EQ(tracker.deadline(), std::nullopt);
        return heard();
    }

    shapes::Tracker tracker;
    std::vector<shapes::DrawnShape> found;
    Time now{};

private:
    std::uint64_t id_ = 0;
};

TEST_F(Tracking, AShapeThatStartsNoOtherFiresAtItsLift) {
    know({"O", "H"});
    draw_letter("O");
    ASSERT_EQ(found.size(), 1);
    EXPECT_LT(length(found[0].event.position - ScreenPoint{0.3, 0.4}), 1e-6);
    EXPECT_LT(length(found[0].bounds.size - ScreenPoint{0.1, 0.4}), 1e-6);
    draw_letter("H");
    EXPECT_EQ(found.back().event.duration, 1600ms);
    EXPECT_EQ(heard(), "O H ");
    EXPECT_EQ(heard_after_pause(), "");
}

TEST_F(Tracking, AShapeWaitsOnlyIfItCouldBeTheStartOfAnother) {
    know({"O", "T"});
    draw(letter("H")[0]);
    EXPECT_EQ(heard(), "line ");
    know({"H"});
    draw(letter("H")[0]);
    EXPECT_EQ(tracker.deadline(), now + shapes::stroke_pause);
    EXPECT_EQ(heard(), "");
    EXPECT_EQ(heard_after_pause(), "line ");
}

TEST_F(Tracking, WhatWaitedFiresFirstIfAnotherShapeFollows) {
    know({"H", "O"});
    draw(letter("H")[0]);
    draw_letter("O");
    EXPECT_EQ(heard(), "line O ");
}

TEST_F(Tracking, ScrollsAndTapsJustBeforeDoNotSpoilAShape) {
    know({"O", "X"}, true);
    for (int i = 0; i < 20; ++i) {
        draw({{30, 5}, {60, 5}});
        draw({{11, 11}});
    }
    draw_letter("O");
    ASSERT_EQ(found.size(), 1);
    EXPECT_EQ(found[0].strokes, 1);
    draw({{30, 5}, {60, 5}});
    draw_letter("X");
    EXPECT_EQ(heard(), "O X ");
}

TEST_F(Tracking, AShapeInAnyOrderMayTakeMoreStrokesThanItsExample) {
    know({"Z"}, true);
    for (const Path& path : Figure{{{0, 0}, {8, 0}}, {{0, 10}, {8, 10}}, {{0, 10}, {8, 0}}})
        draw(path);
    EXPECT_EQ(heard(), "Z ");
}

TEST_F(Tracking, StrokesApartInTimeDeviceOrZoneAreNotJoined) {
    know({"X"});
    const Figure x = letter("X");
    draw(x[0]);
    draw(x[1], {.device = 2, .fingers = 1});
    now += 1s;
    draw(x[0]);
    draw(x[1], {.device = 1, .fingers = 1, .zone = ZoneName("map")});
    now += 1s;
    draw(x[0]);
    now += 1s;
    draw(x[1]);
    EXPECT_EQ(heard_after_pause(), "");
}

TEST_F(Tracking, AStrokeThatLandsInTimeMayRestBeforeItMoves) {
    know({"X"});
    draw(letter("X")[0]);
    now += 450ms;
    tracker.feed({.type = Type::touch, .phase = Phase::begin, .device = 1, .time = now}, screen,
                 found);
    draw(letter("X")[1]);
    EXPECT_EQ(heard(), "X ");
}

TEST_F(Tracking, AnExampleOfManyStrokesKeepsOnlyItsOwnWaiting) {
    Figure bars;
    for (int i = 0; i < 8; ++i)
        bars.push_back({{0, 2.0 * i}, {10, 2.0 * i}});
    ShapeSet set;
    set.add("bars", bars, true);
    set.add("O", letter("O"));
    tracker.set_shapes(set);
    draw_letter("O");
    EXPECT_EQ(heard(), "O ");
    for (const Path& bar : bars)
        draw(bar);
    EXPECT_EQ(heard(), "bars ");
}

TEST_F(Tracking, OnlyAWholeStrokeOfOneFingerAndSomeSizeCounts) {
    know({"O"});
    draw(letter("O")[0], {.device = 1, .fingers = 2});
    draw(letter("O")[0], {.device = 1, .fingers = 1}, Phase::cancel);
    draw(arc({}, 1, 0, -360));
    EXPECT_EQ(heard_after_pause(), "");
}

TEST_F(Tracking, AnEndlessStrokeStaysWithinTheLimits) {
    know({"L"});
    Path path;
    for (int i = 0; i < 40'000; ++i)
        path.push_back({std::max(i - 25'000, 0) * 0.2, std::min(i, 25'000) * 0.2});
    draw(path);
    EXPECT_EQ(heard(), "L ");
}

} // namespace
} // namespace gestured::test
