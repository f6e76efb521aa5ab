#include "daemon/engine/recognition/pad_recognizer.hpp"
#include "tests/unit/recognition/script.hpp"

namespace gestured::test {
namespace {

const Zone left_third{.name = "stick", .origin = {0, 0}, .size = {1.0 / 3, 1}};

TEST(Touches, SurroundTheirGestureAndShareItsIds) {
    Script s({.types = {Type::tap, Type::touch}});
    s.tap({50, 50});
    EXPECT_THAT(s.finish(), ElementsAre("touch 1 begin", "tap 1", "touch 1 end"));
    const auto& events = s.output.events;
    EXPECT_EQ(events[1].touches[0], events[0].id);
    EXPECT_EQ(events[2].id, events[0].id);
    EXPECT_NE(events[1].id, events[0].id);
}

TEST(Touches, CarryTheirTravelAndVelocity) {
    Script s({.types = {Type::touch}});
    s.down({{0, {50, 50}}}).drag({{0, {0, 30}}}, 100ms).up({0});
    EXPECT_TRUE(s.last().has_motion);
    EXPECT_NEAR(s.last().travel.y, 30, 1e-9);
    EXPECT_NEAR(s.last().velocity.y, 300, 1e-6);
}

TEST(Cancel, ClosesEverythingAndForgetsTheFingers) {
    Script s({.types = {Type::tap, Type::swipe, Type::touch}});
    s.down({{0, {50, 50}}}).drag({{0, {20, 0}}}, 50ms).recognizer.cancel(s.now);
    s.drag({{0, {20, 0}}}, 50ms).up({0});
    EXPECT_THAT(s.finish(),
                ElementsAre("touch 1 begin", "swipe 1 begin", "swipe 1 cancel", "touch 1 cancel"));
}

TEST(Zones, TwoThumbsAreAStickAndAButton) {
    Script s({.zones = {left_third}});
    s.down({{0, {50, 100}}, {1, {110, 100}}}).drag({{0, {-20, 0}}}, 80ms).up({1});
    s.drag({{0, {150, 0}}}, 200ms).up({0});
    EXPECT_THAT(s.finish(), ElementsAre("stick: swipe 1 begin", "tap 1", "stick: swipe 1 end"));
}

TEST(Zones, TheFirstOneWinsAndHasItsOwnTypes) {
    Script s({.types = {Type::swipe},
              .zones = {{"map", {0, 0}, {0.2, 0.2}, TypeSet{Type::tap}}, left_third}});
    s.down({{0, {30, 20}}}).drag({{0, {100, 0}}}, 100ms).up({0}).wait(1s);
    s.tap({30, 20}).wait(1s).tap({30, 100});
    EXPECT_THAT(s.finish(), ElementsAre("map: tap 1"));
}

TEST(Configure, FingersKeepWhatTheyLandedWith) {
    Script s({.zones = {left_third}});
    s.down({{0, {50, 100}}}).wait(10ms).recognizer.configure({}, {.gestures = {{"slop_mm", 20}}});
    s.drag({{0, {10, 0}}}, 50ms).up({0}).wait(1s);
    s.down({{0, {50, 100}}}).drag({{0, {10, 0}}}, 50ms).up({0});
    EXPECT_THAT(s.finish(), ElementsAre("stick: swipe 1 begin", "stick: swipe 1 end", "tap 1"));
}

TEST(Configure, NewFingersGetTheNewOptionsBesideARestingThumb) {
    Script s;
    s.down({{0, {150, 100}}}).wait(1s).recognizer.configure({}, {.rotation = Rotation::half});
    EXPECT_NEAR(s.tap({60, 100}, 1).last().position.x, 0.8, 1e-9);
    EXPECT_THAT(s.up({0}).finish(), ElementsAre("hold 1 begin", "tap 1", "hold 1 end"));
}

TEST(Rotation, EverythingFollowsTheViewer) {
    struct Case {
        Rotation rotation;
        ScreenPoint start;
        Millimetres travel;
        Direction direction;
        Edge edge;
    };
    for (const Case& c :
         {Case{Rotation::quarter, {0.75, 0.02}, {0, 60}, Direction::down, Edge::top},
          {Rotation::half, {0.98, 0.75}, {-60, 0}, Direction::left, Edge::right},
          {Rotation::three_quarters, {0.25, 0.98}, {0, -60}, Direction::up, Edge::bottom}}) {
        Script s({.rotation = c.rotation});
        const Event& end = s.down({{0, {6, 50}}}).drag({{0, {60, 0}}}, 100ms).up({0}).last();
        EXPECT_NEAR(length(end.start - c.start), 0, 1e-9);
        EXPECT_NEAR(length(end.travel - c.travel), 0, 1e-9);
        EXPECT_NEAR(end.velocity.y, c.travel.y * 10, 1e-6);
        EXPECT_EQ(end.direction, c.direction);
        EXPECT_EQ(end.edge, c.edge);
    }
}

TEST(Touchpad, ShortRestsAreNotHoldsAndSwipesGetDirectionAndVelocity) {
    Output output;
    PadRecognizer pad(output, 2, {});
    pad.feed({0ms, Type::swipe, Phase::update, 3, {5, 0}});
    pad.feed({10ms, Type::hold, Phase::begin, 2});
    pad.feed({100ms, Type::hold, Phase::end, 2});
    pad.feed({1000ms, Type::hold, Phase::begin, 3});
    pad.feed({1500ms, Type::hold, Phase::cancel, 3});
    pad.feed({1510ms, Type::swipe, Phase::begin, 3});
    pad.feed({1520ms, Type::swipe, Phase::update, 3, {0, -2}});
    pad.feed({1530ms, Type::swipe, Phase::update, 3, {0, -4}});
    pad.feed({1540ms, Type::swipe, Phase::end, 3, {0, -4}});

    EXPECT_THAT(outline(output.events),
                ElementsAre("hold 3 begin", "hold 3 cancel", "swipe 3 begin", "swipe 3 end"));
    const Event& end = output.events.back();
    EXPECT_TRUE(end.after_hold);
    EXPECT_FALSE(end.has_position);
    EXPECT_EQ(end.direction, Direction::up);
    EXPECT_NEAR(end.velocity.y, -200, 1e-6);
}

} // namespace
} // namespace gestured::test
