#include "tests/unit/recognition/script.hpp"

namespace gestured::test {
namespace {

TEST(RestingFinger, IsSetAsideWhileOthersGesture) {
    Script s;
    s.down({{0, {50, 50}}}).wait(1s).tap({90, 50}, 1).wait(100ms).tap({90, 50}, 1).wait(1s);
    s.down({{1, {90, 50}}}).wait(30ms).up({1}).wait(1s);
    s.down({{1, {90, 50}}}).wait(30ms).down({{2, {110, 50}}}).wait(90ms).up({1, 2}).wait(1s);
    s.down({{1, {90, 50}}}).drag({{1, {60, 0}}}, 200ms).up({1}).wait(1s);
    s.down({{1, {90, 50}}}).wait(1s).up({1}).wait(1s).up({0});
    EXPECT_THAT(s.finish(),
                ElementsAre("hold 1 begin", "tap 1", "tap 1 x2", "tap 1", "tap 2", "swipe 1 begin",
                            "swipe 1 end", "hold 1 begin", "hold 1 end", "hold 1 end"));
}

TEST(RestingFinger, StaysAsideThoughItCreeps) {
    Script s;
    s.down({{0, {50, 50}}}).wait(1s).drag({{0, {3, 0}}}, 100ms).down({{1, {120, 50}}});
    s.drag({{1, {60, 0}}}, 400ms).up({1});
    EXPECT_THAT(s.completed(), ElementsAre("swipe 1 end"));
}

TEST(RestingFinger, IsSetAsideSoonerAtAnEdge) {
    const auto outcome = [](Millimetres first) {
        Script s;
        s.down({{0, first}}).wait(200ms).down({{1, {120, 50}}}).drag({{1, {60, 0}}}, 150ms);
        return s.up({1}).completed();
    };
    EXPECT_THAT(outcome({3, 50}), ElementsAre("swipe 1 end"));
    EXPECT_THAT(outcome({50, 50}), ElementsAre("pinch 2 end"));
}

TEST(RestingFinger, JoinsLaterOnesByMovingWithThem) {
    Script s;
    s.down({{0, {100, 50}}}).wait(1s).down({{1, {130, 50}}});
    s.drag({{0, {-15, 0}}, {1, {15, 0}}}, 300ms).up({0, 1});
    EXPECT_THAT(s.completed(), ElementsAre("pinch 2 end"));
    EXPECT_NEAR(s.last().scale, 2, 1e-9);
}

TEST(RestingFinger, StaysAsideWhenItShiftsItsGripOrRollsAcrossTheOthersWay) {
    for (const auto& [thumb, roll] :
         {std::pair<Millimetres, Millimetres>{{3, 100}, {3.5, 0}}, {{50, 100}, {0, 3.5}}}) {
        Script s({.positions = false});
        s.down({{0, thumb}}).wait(2s).down({{1, {200, 50}}, {2, {200, 70}}});
        s.drag({{0, roll}, {1, {-5, 0}}, {2, {-5, 0}}}, 50ms)
            .drag({{1, {-70, 0}}, {2, {-70, 0}}}, 200ms);
        EXPECT_THAT(s.up({1, 2}).completed(), ElementsAre("swipe 2 end"));
    }
}

TEST(RestingFinger, ThatLandsOnTheEdgeDuringADragLeavesItAlone) {
    Script s;
    s.down({{0, {100, 50}}}).drag({{0, {20, 0}}}, 200ms).down({{1, {2, 100}}});
    s.drag({{0, {80, 0}}}, 800ms).up({0});
    EXPECT_THAT(s.completed(), ElementsAre("swipe 1 end"));
}

TEST(RestingFinger, CountsIfTheSettingSaysSo) {
    Script s({.gestures = {{"resting_ms", 60000}}});
    s.down({{0, {50, 50}}}).wait(1s).down({{1, {70, 50}}}).wait(1s).up({0, 1});
    EXPECT_THAT(s.finish(),
                ElementsAre("hold 1 begin", "hold 1 cancel", "hold 2 begin", "hold 2 end"));
}

TEST(People, OutOfReachGestureAtOnceWithTheirOwnIds) {
    Script s({.gestures = {{"reach_mm", 100}}});
    s.down({{0, {20, 50}}, {1, {280, 50}}}).drag({{0, {0, 50}}, {1, {-30, 0}}}, 200ms).up({0});
    const Event first = s.last();
    s.drag({{1, {-30, 0}}}, 200ms).up({1});
    EXPECT_THAT(s.finish(),
                ElementsAre("swipe 1 begin", "swipe 1 begin", "swipe 1 end", "swipe 1 end"));
    EXPECT_EQ(first.direction, Direction::down);
    EXPECT_NE(first.id, s.last().id);
    EXPECT_NEAR(s.last().travel.x, -60, 1e-9);
}

TEST(LaterFinger, ABrushNeverCancelsADragOrAPinch) {
    for (const Duration at : {100ms, 200ms, 600ms})
        for (const Duration lasting : {20ms, 90ms, 170ms})
            for (const bool pinches : {false, true}) {
                Script s;
                const auto go = [&](Duration time) -> Script& {
                    const Millimetres travel{0.1 * static_cast<double>(time / 1ms), 0};
                    return pinches ? s.drag({{0, travel}, {1, travel * -1}}, time)
                                   : s.drag({{0, travel}}, time);
                };
                s.from_panel().down({{0, {160, 50}}});
                if (pinches)
                    s.down({{1, {140, 50}}});
                go(at).down({{2, {150, 90}}});
                go(lasting).up({2});
                go(100ms).up({0, 1}).wait(1s);
                EXPECT_EQ(std::ranges::count(s.output.events, Phase::cancel, &Event::phase), 0);
                EXPECT_EQ(describe(s.last()), pinches ? "pinch 2 end" : "swipe 1 end");
            }
}

TEST(LaterFinger, TapsBesideALongDragHoweverSlowly) {
    Script s;
    s.down({{0, {100, 50}}}).drag({{0, {30, 0}}}, 500ms).down({{1, {50, 50}}});
    s.drag({{0, {30, 0}}}, 390ms).up({1}).wait(10ms).up({0});
    EXPECT_THAT(s.finish(), ElementsAre("swipe 1 begin", "tap 1", "swipe 1 end"));
}

TEST(LaterFinger, ThatStaysAndMovesStartsRecognitionAgain) {
    Script s;
    s.down({{0, {100, 50}}}).drag({{0, {30, 0}}}, 600ms).down({{1, {100, 50}}});
    s.drag({{0, {15, 0}}, {1, {-15, 0}}}, 300ms).up({0, 1});
    EXPECT_THAT(s.finish(),
                ElementsAre("swipe 1 begin", "swipe 1 cancel", "pinch 2 begin", "pinch 2 end"));
    EXPECT_NEAR(s.last().scale, 2, 1e-9);
}

TEST(LaterFinger, KeepsTheVelocityTrue) {
    Script s;
    s.down({{0, {20, 50}}}).drag({{0, {40, 0}}}, 200ms).down({{1, {60, 70}}});
    s.drag({{0, {60, 0}}, {1, {60, 0}}}, 300ms).up({0}).drag({{1, {60, 0}}}, 300ms).up({1});
    EXPECT_THAT(s.completed(), ElementsAre("swipe 2 end", "swipe 1 end"));
    for (const Event& event : s.output.events)
        EXPECT_NEAR(event.velocity.x, 200, 1e-6) << describe(event);
}

TEST(LaterFinger, AnchorsAQuickPinch) {
    Script s;
    s.down({{0, {100, 100}}}).wait(200ms).down({{1, {130, 100}}}).wait(80ms);
    s.drag({{0, {-40, 0}}}, 250ms).up({1}).wait(10ms).up({0});
    EXPECT_THAT(s.finish(), ElementsAre("pinch 2 begin", "pinch 2 end"));
}

TEST(LaterFinger, ABlipNeverCompletesASwipeWithOneFingerTooMany) {
    for (const Duration blip_at : {0ms, 10ms, 100ms}) {
        Script s;
        const auto slide = [&](Duration time) -> Script& {
            const Millimetres travel{0, 0.2 * static_cast<double>(time / 1ms)};
            return s.drag({{0, travel}, {1, travel}, {2, travel}}, time);
        };
        s.down({{0, {100, 50}}, {1, {120, 50}}, {2, {140, 50}}});
        slide(blip_at).down({{3, {160, 60}}});
        slide(30ms).up({3});
        slide(300ms).up({0, 1, 2});
        EXPECT_EQ(std::ranges::count(s.output.events, Phase::end, &Event::phase), 1);
        EXPECT_EQ(s.finish().back(), "swipe 3 end");
    }
}

TEST(LaterFinger, AStrayDisturbsNothing) {
    const auto swipe = [](bool stray) {
        Script s;
        s.down({{0, {50, 50}}}).drag({{0, {30, 0}}}, 200ms);
        if (stray)
            s.down({{1, {200, 150}}});
        s.drag({{0, {10, 0}}}, 50ms).up({1}).drag({{0, {30, 0}}}, 200ms);
        if (stray)
            s.down({{1, {200, 150}}});
        return s.up({0}).wait(30ms).up({1}).output.events;
    };
    EXPECT_EQ(swipe(true), swipe(false));
}

TEST(LaterFinger, AnEarlyBlipDoesNotSpoilAHoldOrSwipe) {
    Script s;
    s.down({{0, {50, 50}}}).wait(40ms).down({{1, {70, 50}}}).wait(30ms).up({1}).wait(1s).up({0});
    s.wait(1s).down({{0, {50, 50}}}).wait(40ms).down({{1, {70, 50}}}).wait(30ms).up({1});
    s.drag({{0, {30, 0}}}, 100ms).up({0});
    EXPECT_THAT(s.finish(),
                ElementsAre("hold 1 begin", "hold 1 end", "swipe 1 begin", "swipe 1 end"));
}

TEST(LaterFinger, GhostsFarFromAFingerThatIsLandingAreNoTaps) {
    for (const Duration after : {0ms, 40ms}) {
        Script s;
        s.down({{0, {5, 20}}}).wait(after).down({{1, {3, 190}}}).wait(20ms).up({1}).wait(20ms);
        s.down({{1, {3, 150}}}).wait(30ms).up({1}).drag({{0, {60, 0}}}, 300ms).up({0});
        EXPECT_THAT(s.finish(), ElementsAre("swipe 1 begin", "swipe 1 end"));
        EXPECT_EQ(s.last().edge, Edge::left);
    }
}

TEST(Exclude, TakesAFingerOutAndLeavesTheOthersGesture) {
    Script s({.types = {Type::tap, Type::swipe, Type::pinch, Type::touch}});
    s.down({{0, {50, 50}}, {1, {90, 50}}}).recognizer.exclude(s.now, s.last().id);
    s.drag({{0, {-30, 0}}}, 200ms).up({0}).up({1});
    EXPECT_THAT(s.completed(), ElementsAre("swipe 1 end", "touch 1 end", "touch 1 end"));
}

} // namespace
} // namespace gestured::test
