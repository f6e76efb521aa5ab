#include "tests/unit/recognition/script.hpp"

namespace gestured::test {
namespace {

TEST(Tap, IsSentOnTheFrameOfTheLastLift) {
    Script s;
    s.down({{0, {50, 100}}}).wait(110ms).down({{1, {70, 100}}}).wait(50ms).up({0}).wait(28ms);
    EXPECT_THAT(s.output.events, IsEmpty());
    s.up({1});
    EXPECT_EQ(s.last().time, s.now);
    EXPECT_EQ(s.last().duration, 188ms);
    EXPECT_EQ(s.last().position, (ScreenPoint{0.2, 0.5}));
    EXPECT_THAT(s.finish(), ElementsAre("tap 2"));
}

TEST(Tap, CountsWhileNearAndSoon) {
    Script s;
    s.tap({50, 50}).wait(300ms).tap({58, 50}).wait(100ms).tap({58, 58});
    s.wait(301ms).tap({58, 58}).wait(100ms).tap({58, 69}).wait(20ms).tap({58, 58});
    EXPECT_THAT(s.finish(),
                ElementsAre("tap 1", "tap 1 x2", "tap 1 x3", "tap 1", "tap 1", "tap 1"));
}

TEST(Tap, HandsFarApartTapAndCountOnTheirOwn) {
    Script s;
    for (int i = 0; i < 2; ++i) {
        s.down({{0, {20, 100}}, {1, {280, 100}}, {2, {260, 100}}}).wait(60ms).up({0});
        EXPECT_EQ(s.last().time, s.now);
        s.wait(20ms).up({1, 2}).wait(100ms);
    }
    EXPECT_THAT(s.finish(), ElementsAre("tap 1", "tap 2", "tap 1 x2", "tap 2 x2"));
}

TEST(Tap, OneFrameIsEnoughButAGhostIsNot) {
    Script s;
    s.down({{0, {50, 50}}}).wait(5ms).up({0}).wait(1s);
    s.down({{0, {50, 50}}}).wait(24ms).down({{1, {70, 50}}}).wait(2ms).up({1}).up({0});
    EXPECT_THAT(s.finish(), ElementsAre("tap 1"));
}

TEST(Tap, ALiftAndALandingInOneFrameAreTwoTaps) {
    Script s;
    s.down({{0, {50, 50}}}).wait(80ms);
    const Contact swap[] = {{Contact::Change::lifted, 0, {}},
                            {Contact::Change::landed, 0, {90, 50}}};
    s.recognizer.feed({s.now, swap});
    s.wait(80ms).up({0});
    EXPECT_THAT(s.finish(), ElementsAre("tap 1", "tap 1"));
}

TEST(Tap, ARelocationIsNotMovement) {
    Script s;
    s.down({{0, {150, 100}}}).wait(20ms).relocate({{0, {30, 100}}}).wait(40ms).up({0});
    EXPECT_THAT(s.finish(), ElementsAre("tap 1"));
    EXPECT_EQ(s.last().start, (ScreenPoint{0.1, 0.5}));
}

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

TEST(Swipe, TheFrameOfTheLiftChangesNeitherItsKindNorItsVelocity) {
    Script s;
    s.down({{0, {50, 50}}, {1, {65, 50}}}).drag({{0, {30, 0}}, {1, {30, 0}}}, 30ms).wait(10ms);
    const Contact last[] = {{Contact::Change::lifted, 0, {}},
                            {Contact::Change::moved, 1, {135, 50}}};
    s.recognizer.feed({s.now, last});
    EXPECT_THAT(s.finish(), ElementsAre("swipe 2 begin", "swipe 2 end"));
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
    s.down({{0, {50, 50}}, {1, {50, 150}}}).drag({{0, {0, 1.5}}, {1, {0, -1.5}}}, 100ms).up({0, 1});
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

TEST(LaterFinger, StartsRecognitionAgainWithHoldsIncluded) {
    Script s;
    s.down({{0, {50, 50}}}).wait(1s).down({{1, {70, 50}}}).wait(1s).up({0, 1});
    EXPECT_THAT(s.finish(),
                ElementsAre("hold 1 begin", "hold 1 cancel", "hold 2 begin", "hold 2 end"));
}

TEST(LaterFinger, TapsBesideARestingThumb) {
    Script s;
    s.down({{0, {50, 50}}}).wait(1s).tap({90, 50}, 1).wait(100ms).tap({90, 50}, 1).wait(1s);
    s.down({{1, {90, 50}}})
        .wait(30ms)
        .down({{2, {110, 50}}})
        .wait(90ms)
        .up({1, 2})
        .wait(1s)
        .up({0});
    EXPECT_THAT(s.finish(),
                ElementsAre("hold 1 begin", "hold 1 cancel", "tap 1", "tap 1 x2", "tap 2"));
}

TEST(LaterFinger, TapsBesideAMovingOneHoweverSlowly) {
    for (const Duration down_for : {100ms, 300ms}) {
        Script s;
        s.down({{0, {100, 50}}}).drag({{0, {30, 0}}}, 300ms).down({{1, {50, 50}}});
        s.drag({{0, {30, 0}}}, down_for).up({1}).wait(10ms).up({0});
        EXPECT_EQ(std::ranges::count(s.output.events, Phase::end, &Event::phase), 1);
        EXPECT_EQ(s.finish().back(), "tap 1");
    }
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

TEST(Trace, GivesTheMeasurementBesideTheThreshold) {
    Script s;
    s.output.trace.emplace();
    s.down({{0, {50, 50}}}).drag({{0, {3.1, 0}}}, 10ms);
    const Decision& decision = s.output.trace->at(0);
    EXPECT_EQ(decision.verdict, "swipe");
    EXPECT_THAT(decision.touches, ElementsAre(s.last().touches[0]));
    EXPECT_NEAR(decision.evidence.at(0).value, 3.1, 1e-9);
    EXPECT_EQ(decision.evidence.at(0).setting, "slop_mm");
    EXPECT_EQ(decision.evidence.at(0).limit, 2.5);
}

} // namespace
} // namespace gestured::test
