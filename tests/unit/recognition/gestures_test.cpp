#include "tests/unit/recognition/script.hpp"

namespace gestured::test {
namespace {

TEST(Hold, BeginsFromTheTimerAfterTheLastLanding) {
    Script s;
    s.down({{0, {50, 50}}}).wait(100ms).down({{1, {70, 50}}, {2, {90, 50}}});
    EXPECT_EQ(s.recognizer.deadline(), s.now + 400ms);
    s.wait(900ms);
    EXPECT_EQ(s.last().duration, 500ms);
    s.up({0}).wait(15ms).up({1}).wait(15ms).up({2});
    EXPECT_EQ(s.recognizer.deadline(), std::nullopt);
    EXPECT_THAT(s.finish(), ElementsAre("hold 3 begin", "hold 3 end"));
}

TEST(Hold, MayRollAndThenBecomesADrag) {
    Script s;
    s.down({{0, {50, 50}}}).wait(500ms).drag({{0, {3.9, 0}}}, 100ms);
    EXPECT_EQ(describe(s.last()), "hold 1 update");
    s.drag({{0, {30, 0}}}, 200ms).up({0});
    EXPECT_THAT(s.finish(),
                ElementsAre("hold 1 begin", "hold 1 cancel", "swipe 1 begin", "swipe 1 end"));
    EXPECT_TRUE(s.last().after_hold);
    EXPECT_NEAR(s.last().travel.x, 33.9, 1e-9);
}

TEST(Hold, BecomesAPinch) {
    Script s;
    s.down({{0, {50, 50}}, {1, {90, 50}}}).wait(500ms);
    s.drag({{0, {-20, 0}}, {1, {20, 0}}}, 200ms).up({0, 1});
    EXPECT_THAT(s.finish(),
                ElementsAre("hold 2 begin", "hold 2 cancel", "pinch 2 begin", "pinch 2 end"));
    EXPECT_TRUE(s.last().after_hold);
}

TEST(Swipe, HasNoDirectionOnceItHasComeBack) {
    Script s;
    s.down({{0, {100, 100}}}).drag({{0, {0, -40}}}, 200ms).drag({{0, {0, 19}}}, 100ms);
    EXPECT_EQ(s.last().direction, Direction::up);
    s.drag({{0, {0, 2}}}, 10ms).up({0});
    EXPECT_EQ(s.last().direction, Direction::none);
}

TEST(Swipe, ComesFromAnEdgeOnlyPromptlyAndInward) {
    const auto edge_of = [](Millimetres from, Duration rest, Millimetres travel) {
        return Script().down({{0, from}}).wait(rest).drag({{0, travel}}, 100ms).up({0}).last().edge;
    };
    EXPECT_EQ(edge_of({8, 100}, 0ms, {40, 0}), Edge::left);
    EXPECT_EQ(edge_of({295, 100}, 150ms, {-40, 20}), Edge::right);
    EXPECT_EQ(edge_of({3, 3}, 0ms, {10, 40}), Edge::top);
    EXPECT_EQ(edge_of({100, 199}, 0ms, {0, -40}), Edge::bottom);
    EXPECT_EQ(edge_of({2, 100}, 180ms, {10, 0}), Edge::left);
    EXPECT_EQ(edge_of({9, 100}, 0ms, {40, 0}), Edge::none);
    EXPECT_EQ(edge_of({6, 100}, 350ms, {40, 0}), Edge::none);
    EXPECT_EQ(edge_of({6, 100}, 0ms, {4, 40}), Edge::none);
}

TEST(Swipe, VelocityWorksFromThreeSamplesAndDecaysToZero) {
    const auto speed_at_lift = [](Duration drag, Duration pause) {
        Script s;
        s.down({{0, {50, 50}}}).drag({{0, {0.6 * static_cast<double>(drag / 1ms), 0}}}, drag);
        return s.wait(pause).up({0}).last().velocity.x;
    };
    EXPECT_NEAR(speed_at_lift(20ms, 10ms), 600, 1e-6);
    EXPECT_NEAR(speed_at_lift(300ms, 30ms), 600, 1e-6);
    EXPECT_THAT(speed_at_lift(300ms, 70ms), testing::AllOf(testing::Gt(0), testing::Lt(200)));
    EXPECT_EQ(speed_at_lift(300ms, 200ms), 0);
}

TEST(Swipe, VelocityFollowsTheLastMomentsButNotAPadThatPeelsOff) {
    const auto speed_after = [](Millimetres last, Duration duration) {
        Script s;
        s.down({{0, {50, 50}}}).drag({{0, {40, 0}}}, 200ms).drag({{0, last}}, duration);
        return s.up({0}).last().velocity.x;
    };
    EXPECT_NEAR(speed_after({24, 0}, 30ms), 800, 50);
    EXPECT_EQ(speed_after({-1.5, 0}, 10ms), 0);
    EXPECT_NEAR(speed_after({-20, 0}, 100ms), -200, 10);
}

TEST(Swipe, AFingerThatLandsOnTheMoveGivesASecondTimeToFollow) {
    Script s;
    s.down({{0, {100, 50}}}).drag({{0, {-3, 0}}}, 10ms).wait(5ms).down({{1, {120, 50}}});
    s.drag({{0, {-20, 0}}, {1, {20, 0}}}, 100ms).up({0, 1}).wait(1s);
    s.down({{0, {100, 50}}}).drag({{0, {-3, 0}}}, 10ms).wait(100ms);
    EXPECT_EQ(s.last().duration, 20ms);
    EXPECT_THAT(s.finish(), ElementsAre("pinch 2 begin", "pinch 2 end", "swipe 1 begin"));
}

TEST(Swipe, TheFrameOfTheLiftChangesNeitherItsKindNorItsVelocity) {
    Script s;
    s.down({{0, {50, 50}}, {1, {65, 50}}}).drag({{0, {30, 0}}, {1, {30, 0}}}, 30ms).wait(10ms);
    const Contact last[] = {{Contact::Change::lifted, 0, {}},
                            {Contact::Change::moved, 1, {135, 50}}};
    s.recognizer.feed({s.now, last});
    EXPECT_THAT(s.wait(10ms).up({1}).finish(), ElementsAre("swipe 2 begin", "swipe 2 end"));
    EXPECT_NEAR(s.last().velocity.x, 1000, 1e-6);
}

TEST(Swipe, AFlickCountsAFingerThatHadNoTimeToFollow) {
    Script s;
    s.down({{0, {50, 50}}, {1, {65, 50}}}).drag({{0, {0, 20}}}, 20ms).wait(5ms).up({1}).up({0});
    EXPECT_THAT(s.finish(), ElementsAre("swipe 2 begin", "swipe 2 end"));
}

TEST(Swipe, OnlyTheFinalCountEnds) {
    Script s;
    s.down({{0, {50, 50}}}).drag({{0, {0, 10}}}, 100ms).down({{1, {70, 60}}});
    s.drag({{0, {0, 40}}, {1, {0, 40}}}, 200ms).up({1}).wait(20ms).up({0});
    EXPECT_THAT(s.finish(),
                ElementsAre("swipe 1 begin", "swipe 1 cancel", "swipe 2 begin", "swipe 2 end"));
}

TEST(Swipe, AFingerThatSticksAtFirstDoesNotMakeAPinch) {
    Script s;
    s.down({{0, {50, 100}}, {1, {110, 100}}}).drag({{0, {0, -7}}}, 140ms);
    s.drag({{0, {0, -40}}, {1, {0, -40}}}, 600ms).up({0, 1});
    EXPECT_THAT(s.finish(), ElementsAre("swipe 2 begin", "swipe 2 end"));
}

TEST(Pinch, NeedsLessThanTheSlopWhenOpposed) {
    Script s;
    s.down({{0, {50, 50}}, {1, {50, 150}}}).drag({{0, {0, 1.5}}, {1, {0, -1.5}}}, 100ms);
    s.wait(400ms).up({0, 1});
    EXPECT_THAT(s.finish(), ElementsAre("pinch 2 begin", "pinch 2 end"));
    EXPECT_NEAR(s.last().scale, 0.97, 1e-9);
}

TEST(Pinch, ItsAngleIsClockwiseAndDoesNotWrap) {
    Script s;
    const Millimetres middle{150, 100};
    s.down({{0, middle + Millimetres{30, 0}}, {1, middle - Millimetres{30, 0}}});
    for (int degrees = 5; degrees <= 450; degrees += 5) {
        const Millimetres arm{30 * std::cos(degrees * M_PI / 180),
                              30 * std::sin(degrees * M_PI / 180)};
        s.wait(10ms).to({{0, middle + arm}, {1, middle - arm}});
    }
    EXPECT_THAT(s.up({0, 1}).finish(), ElementsAre("pinch 2 begin", "pinch 2 end"));
    EXPECT_NEAR(s.last().angle_deg, 450, 1e-6);
}

TEST(Pinch, TakesOverFromALongPan) {
    Script s;
    s.down({{0, {20, 100}}, {1, {60, 100}}}).drag({{0, {150, 0}}, {1, {150, 0}}}, 500ms);
    s.drag({{0, {-20, 0}}, {1, {20, 0}}}, 300ms)
        .drag({{0, {0, 50}}, {1, {0, 50}}}, 200ms)
        .up({0, 1});
    EXPECT_THAT(s.finish(),
                ElementsAre("swipe 2 begin", "swipe 2 cancel", "pinch 2 begin", "pinch 2 end"));
    EXPECT_NEAR(s.last().scale, 2, 1e-9);
    EXPECT_NEAR(length(s.last().travel - Millimetres{150, 50}), 0, 1e-9);
}

TEST(Pinch, PansAndZoomsAtOnce) {
    Script s;
    s.down({{0, {50, 100}}, {1, {90, 100}}})
        .drag({{0, {-12, 40}}, {1, {12, 40}}}, 400ms)
        .up({0, 1});
    EXPECT_EQ(s.finish().back(), "pinch 2 end");
    EXPECT_NEAR(s.last().scale, 1.6, 1e-9);
}

TEST(Pinch, MayCreepInDuringAPan) {
    const auto outcome = [](Millimetres first, Millimetres second) {
        Script s;
        s.down({{0, {100, 100}}, {1, {130, 100}}}).drag({{0, first}, {1, second}}, 1s);
        return s.up({0, 1}).finish().back();
    };
    EXPECT_EQ(outcome({82, 0}, {118, 0}), "pinch 2 end");
    EXPECT_EQ(outcome({107, -13}, {93, 13}), "pinch 2 end");
    EXPECT_EQ(outcome({97, -5}, {103, 5}), "swipe 2 end");
}

TEST(Pinch, StartsFromAnyGap) {
    Script s;
    s.down({{0, {50, 100}}, {1, {210, 100}}}).drag({{1, {0, 40}}}, 600ms).up({0, 1}).wait(1s);
    s.down({{0, {150, 100}}, {1, {150, 100}}})
        .drag({{0, {-20, 0}}, {1, {20, 0}}}, 200ms)
        .up({0, 1});
    EXPECT_THAT(s.finish(),
                ElementsAre("pinch 2 begin", "pinch 2 end", "pinch 2 begin", "pinch 2 end"));
}

TEST(Pinch, GivesWayToASwipeWhileItIsSmall) {
    Script s;
    s.down({{0, {50, 50}}, {1, {90, 50}}}).drag({{0, {-2, 0}}, {1, {2, 0}}}, 50ms);
    s.drag({{0, {0, 60}}, {1, {0, 60}}}, 300ms).up({0, 1});
    EXPECT_THAT(s.finish(),
                ElementsAre("pinch 2 begin", "pinch 2 cancel", "swipe 2 begin", "swipe 2 end"));
}

TEST(Leftovers, MaySwipeButNeverTapOrHold) {
    Script s;
    const auto pinch = [&]() -> Script& {
        s.down({{0, {50, 50}}, {1, {90, 50}}}).drag({{0, {-9, 0}}, {1, {9, 0}}}, 100ms);
        return s.up({0});
    };
    pinch().drag({{1, {20, 0}}}, 140ms).wait(1s).up({1}).wait(1s);
    pinch().wait(200ms).drag({{1, {0, 30}}}, 100ms).up({1});
    EXPECT_THAT(s.finish(), ElementsAre("pinch 2 begin", "pinch 2 end", "pinch 2 begin",
                                        "pinch 2 end", "swipe 1 begin", "swipe 1 end"));
    EXPECT_NEAR(length(s.last().travel - Millimetres{0, 30}), 0, 1e-9);
}

TEST(Leftovers, SlippingOffIsNoGesture) {
    Script s;
    s.down({{0, {50, 50}}, {1, {90, 50}}, {2, {130, 50}}}).wait(1s).up({0}).wait(1s);
    s.drag({{1, {0, 8}}}, 30ms).wait(10ms).up({1, 2});
    EXPECT_THAT(s.finish(), ElementsAre("hold 3 begin", "hold 3 end"));
}

TEST(Palm, CancelsAndLeavesNothingBehind) {
    Script s;
    s.down({{0, {50, 50}}}).drag({{0, {20, 0}}}, 80ms).palm(0).wait(1s).tap({90, 90}, 1);
    EXPECT_THAT(s.finish(), ElementsAre("swipe 1 begin", "swipe 1 cancel", "tap 1"));
}

TEST(Crowd, TenFingersGestureAndElevenOnlyTouch) {
    for (const std::uint16_t count : {10, 11}) {
        Script s({.types = {Type::swipe, Type::touch}});
        Script::Places places;
        Script::Places travels;
        for (std::uint16_t slot = 0; slot < count; ++slot) {
            places[slot] = {20.0 + 20 * slot, 50};
            travels[slot] = {0, 50};
        }
        s.down(places).drag(travels, 100ms).send(Contact::Change::lifted, places);
        EXPECT_EQ(std::ranges::count(s.finish(), "touch 1 end"), count);
        EXPECT_EQ(std::ranges::count(s.finish(), "swipe 10 end"), count == 10);
    }
}

} // namespace
} // namespace gestured::test
