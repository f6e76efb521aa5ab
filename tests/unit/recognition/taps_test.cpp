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

TEST(Tap, IsDecidedAtTheLiftWhenThePadFlattens) {
    Script s;
    s.down({{0, {50, 50}}}).drag({{0, {0, 4.8}}}, 60ms).wait(200ms).drag({{0, {0, -4}}}, 60ms);
    s.up({0}).wait(100ms).down({{0, {50, 50}}}).drag({{0, {0, 4}}}, 60ms).wait(30ms).up({0});
    EXPECT_THAT(s.finish(), ElementsAre("swipe 1 begin", "swipe 1 cancel", "tap 1", "swipe 1 begin",
                                        "swipe 1 cancel", "tap 1 x2"));
}

TEST(Tap, IsNotAFlingASlowSlideOrALongerStroke) {
    const auto outcome = [](double mm, Duration duration, const Options& options = {}) {
        Script s(options);
        return s.down({{0, {50, 50}}}).drag({{0, {mm, 0}}}, duration).up({0}).completed();
    };
    EXPECT_THAT(outcome(4, 100ms), ElementsAre("tap 1"));
    EXPECT_THAT(outcome(4, 30ms), ElementsAre("swipe 1 end"));
    EXPECT_THAT(outcome(4, 300ms), ElementsAre("swipe 1 end"));
    EXPECT_THAT(outcome(5.2, 100ms), ElementsAre("swipe 1 end"));
    EXPECT_THAT(outcome(4, 100ms, {.gestures = {{"tap_mm", 0}}}), ElementsAre("swipe 1 end"));
    EXPECT_THAT(outcome(7, 100ms, {.gestures = {{"slop_mm", 8}}}), ElementsAre("tap 1"));
}

TEST(Tap, SeveralPadsMayFlattenAgainstEachOther) {
    Script s;
    s.down({{0, {50, 50}}, {1, {80, 50}}}).drag({{0, {-3, 0}}, {1, {2, 0}}}, 60ms).wait(60ms);
    s.up({0}).wait(20ms).up({1});
    EXPECT_THAT(s.finish(), ElementsAre("pinch 2 begin", "pinch 2 cancel", "tap 2"));
}

TEST(Tap, ASecondFingerCountsThoughTheFirstHadSlid) {
    for (const std::uint16_t first_up : {0, 1}) {
        Script s;
        s.down({{0, {50, 50}}}).drag({{0, {3, 0}}}, 40ms).down({{1, {80, 50}}}).wait(90ms);
        s.up({first_up}).wait(10ms).up({0, 1});
        EXPECT_THAT(s.completed(), ElementsAre("tap 2"));
    }
}

TEST(Tap, LiftsOnBothSidesOfTheHoldTimeGiveATapOrAHold) {
    for (Duration first = 300ms; first < 500ms; first += 7ms)
        for (const Duration spread : {0ms, 20ms, 60ms, 140ms}) {
            Script s;
            s.from_panel().down({{0, {50, 50}}, {1, {80, 50}}}).wait(first).up({0}).wait(spread);
            EXPECT_THAT(s.up({1}).completed(), ElementsAre(first < 400ms ? "tap 2" : "hold 2 end"))
                << first.count() << " " << spread.count();
        }
}

TEST(Tap, KeysThatAreRolledAreSeparate) {
    const auto outcome = [](Duration apart, const Options& options = {}) {
        Script s(options);
        s.down({{0, {50, 50}}}).wait(apart).down({{1, {80, 50}}}).wait(140ms - apart).up({0});
        return s.wait(apart).up({1}).completed();
    };
    EXPECT_THAT(outcome(59ms), ElementsAre("tap 2"));
    EXPECT_THAT(outcome(61ms), ElementsAre("tap 1", "tap 1"));
    EXPECT_THAT(outcome(130ms), ElementsAre("tap 1", "tap 1"));
    EXPECT_THAT(outcome(130ms, {.gestures = {{"overlap_ratio", 0.001}}}), ElementsAre("tap 2"));
}

TEST(Tap, AFingerThatStaysOnAfterAKeyHasItsOwnGesture) {
    Script s;
    s.down({{0, {50, 50}}}).wait(70ms).down({{1, {80, 50}}}).wait(20ms).up({0});
    s.drag({{1, {40, 0}}}, 200ms).up({1});
    EXPECT_THAT(s.finish(), ElementsAre("tap 1", "swipe 1 begin", "swipe 1 end"));
}

} // namespace
} // namespace gestured::test
