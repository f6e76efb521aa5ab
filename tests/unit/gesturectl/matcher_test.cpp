#include "client/gesturectl/bindings/matcher.hpp"
#include "tests/unit/gesturectl/events.hpp"

#include <gmock/gmock.h>

namespace gestured::ctl::test {
namespace {

/// Bindings are named by one letter, so that what fired reads as a word.
class Firing {
public:
    explicit Firing(std::vector<Binding> list, bool hears_touches = false)
        : matcher({.list = std::move(list)}, hears_touches,
                  [this](const Binding& binding, const Event& event) {
                      fired_ += binding.name;
                      last = event;
                  }) {}

    std::string on(const Event& event) {
        matcher.feed(event, "");
        return std::exchange(fired_, "");
    }

    std::string at(Time now) {
        matcher.advance(now);
        return std::exchange(fired_, "");
    }

    Matcher matcher;
    Event last;

private:
    std::string fired_;
};

const Binding any_tap{"t", {}};
const Binding single_tap{"1", {.count = 1}};
const Binding double_tap{"2", {.count = 2}};
const Binding triple_tap{"3", {.count = 3}};
const Binding any_hold{"h", {.type = Type::hold}};
const Binding long_hold{"l", {.type = Type::hold, .hold_ms = 3000}};
const Binding louder{"+", {.type = Type::swipe, .direction = Heading::up}, 10};
const Binding softer{"-", {.type = Type::swipe, .direction = Heading::down}, 10};

TEST(Matcher, ASwipeFiresAtItsEndAndNeverOnACancel) {
    Firing firing({{"s", {.type = Type::swipe}}});
    for (const Phase phase : {Phase::begin, Phase::update, Phase::cancel})
        EXPECT_EQ(firing.on(swipe_event(phase, Direction::up, {0, -40})), "");
    EXPECT_EQ(firing.on(swipe_event(Phase::end, Direction::up, {0, -40})), "s");
    EXPECT_EQ(firing.matcher.deadline(), std::nullopt);
}

TEST(Matcher, AStraightDirectionGivesWayToADiagonal) {
    Firing firing({{"r", {.type = Type::swipe, .direction = Heading::right}},
                   {"d", {.type = Type::swipe, .direction = Heading::up_right}},
                   {"s", {.type = Type::swipe}}});
    EXPECT_EQ(firing.on(swipe_event(Phase::end, Direction::right, {40, -35})), "ds");
    EXPECT_EQ(firing.on(swipe_event(Phase::end, Direction::right, {40, 35})), "rs");
}

TEST(Matcher, TapsFireAtOnceWhenNoHigherCountIsBoundForThem) {
    Firing firing({any_tap, single_tap, {"x", {.fingers = 3, .count = 2}}});
    EXPECT_EQ(firing.on(tap_event(0ms, 1)), "t1");
    EXPECT_EQ(firing.on(tap_event(200ms, 2)), "t");
}

TEST(Matcher, ASingleTapWaitsOutTheSlowestDoubleTap) {
    Firing firing({single_tap, double_tap});
    EXPECT_EQ(firing.on(tap_event(0ms, 1)), "");
    EXPECT_EQ(firing.on(tap_event(699ms, 2)), "2");
    EXPECT_EQ(firing.on(tap_event(2s, 1)), "");
    EXPECT_EQ(firing.matcher.deadline(), 2720ms);
    EXPECT_EQ(firing.at(2720ms), "1");
    EXPECT_EQ(firing.at(9s), "");
}

TEST(Matcher, WithTouchesATapWaitsOnlyWhileAnotherCanCome) {
    Firing firing({any_tap, double_tap}, true);
    EXPECT_EQ(firing.on(tap_event(0ms, 1)), "");
    EXPECT_EQ(firing.at(320ms), "t");

    EXPECT_EQ(firing.on(tap_event(1s, 1)), "");
    EXPECT_EQ(firing.on(touch_event(Phase::begin, 1290ms)), "");
    EXPECT_EQ(firing.on(tap_event(1680ms, 2)), "2");
    EXPECT_EQ(firing.at(9s), "");
}

TEST(Matcher, ATapElsewhereReleasesTheOneThatWaits) {
    Firing firing({single_tap, double_tap});
    EXPECT_EQ(firing.on(tap_event(0ms, 1)), "");
    EXPECT_EQ(firing.on(tap_event(100ms, 1)), "1");
    EXPECT_EQ(firing.last.time, 0ms);
    EXPECT_EQ(firing.at(9s), "1");
}

Event tap_across(double x, Time time, std::uint32_t count = 1) {
    Event tap = tap_event(time, count);
    tap.has_position = true;
    tap.start = {x, 0.5};
    return tap;
}

TEST(Matcher, AnotherHandsTapDoesNotSplitADoubleTap) {
    Firing firing({single_tap, double_tap}, true);
    EXPECT_EQ(firing.on(tap_across(0.1, 0ms)), "");
    EXPECT_EQ(firing.on(tap_across(0.9, 100ms)), "");
    EXPECT_EQ(firing.on(tap_across(0.12, 200ms, 2)), "2");
    EXPECT_EQ(firing.at(9s), "1");
    EXPECT_EQ(firing.last.start.x, 0.9);
}

TEST(Matcher, SingleTapsFarApartKeepTheirOrder) {
    Firing firing({single_tap, double_tap}, true);
    firing.on(tap_across(0.1, 0ms));
    firing.on(touch_event(Phase::begin, 100ms));
    firing.on(tap_across(0.9, 160ms));
    EXPECT_EQ(firing.at(9s), "11");
    EXPECT_EQ(firing.last.start.x, 0.9);
}

TEST(Matcher, ATripleTapFiresNeitherSingleNorDouble) {
    Firing firing({single_tap, double_tap, triple_tap});
    EXPECT_EQ(firing.on(tap_event(0ms, 1)), "");
    EXPECT_EQ(firing.on(tap_event(200ms, 2)), "");
    EXPECT_EQ(firing.on(tap_event(400ms, 3)), "3");
    EXPECT_EQ(firing.at(9s), "");
}

TEST(Matcher, AHoldFiresWhenItsTimeIsReached) {
    Firing firing({any_hold, long_hold});
    EXPECT_EQ(firing.on(hold_event(Phase::begin, 400ms)), "h");
    EXPECT_EQ(firing.on(hold_event(Phase::update, 1s)), "");
    EXPECT_EQ(firing.at(2999ms), "");
    EXPECT_EQ(firing.at(3s), "l");
    EXPECT_EQ(firing.last.duration, 3s);
    EXPECT_EQ(firing.on(hold_event(Phase::end, 4s)), "");
}

TEST(Matcher, AHoldGoesByTheTimesOfItsEvents) {
    for (const Phase phase : {Phase::end, Phase::cancel}) {
        for (const auto& [closed, expected] : {std::pair{2999ms, ""}, {3001ms, "l"}}) {
            Firing firing({long_hold});
            firing.on(hold_event(Phase::begin, 400ms));
            EXPECT_EQ(firing.on(hold_event(phase, closed)), expected);
            EXPECT_EQ(firing.at(9s), "");
        }
    }
}

TEST(Matcher, AStripFiresForEachStretchInEitherDirection) {
    Firing firing({louder, softer});
    const auto move_to = [&](double y, Phase phase = Phase::update) {
        return firing.on(swipe_event(phase, Direction::up, {0, y}));
    };
    EXPECT_EQ(move_to(-3, Phase::begin), "");
    EXPECT_EQ(move_to(-10), "+");
    EXPECT_EQ(move_to(-9.9), "");
    EXPECT_EQ(move_to(-10.1), "");
    EXPECT_EQ(move_to(-45), "+++");
    EXPECT_EQ(move_to(-20), "--");
    EXPECT_EQ(firing.last.direction, Direction::down);
    EXPECT_EQ(move_to(-20, Phase::end), "");
    EXPECT_EQ(move_to(-10, Phase::begin), "+");
    EXPECT_EQ(move_to(-90, Phase::cancel), "");
}

TEST(Matcher, AStripIgnoresDriftAcrossASidewaysSwipe) {
    Firing firing({louder});
    firing.on(swipe_event(Phase::begin, Direction::right, {}));
    for (int x = 1; x < 200; ++x)
        EXPECT_EQ(firing.on(swipe_event(Phase::update, Direction::right, {x * 1.0, x * -0.2})), "");
}

TEST(Matcher, OnlyBindingsThatFireTheSameWayGiveWayToADiagonal) {
    const Condition up{.type = Type::swipe, .direction = Heading::up};
    const Condition diagonal{.type = Type::swipe, .direction = Heading::up_right};
    const auto fired = [](std::vector<Binding> list) {
        Firing firing(std::move(list));
        const std::string moving = firing.on(swipe_event(Phase::begin, Direction::up, {15, -20}));
        return moving + firing.on(swipe_event(Phase::end, Direction::up, {15, -20}));
    };
    EXPECT_EQ(fired({louder, {"d", diagonal}}), "++d");
    EXPECT_EQ(fired({{"u", up}, {"/", diagonal, 10}}), "//u");
    EXPECT_EQ(fired({louder, {"/", diagonal, 10}}), "//");
}

TEST(Matcher, AStripStartsAtItsMinimumDistance) {
    Firing firing({{"+", {.type = Type::swipe, .min_distance_mm = 30}, 10}});
    EXPECT_EQ(firing.on(swipe_event(Phase::begin, Direction::up, {0, -45})), "++");
}

TEST(Matcher, AStripThatWasBoundInMidSwipeDoesNotCatchUp) {
    EXPECT_EQ(Firing({louder}).on(swipe_event(Phase::update, Direction::up, {0, -90})), "");
}

} // namespace
} // namespace gestured::ctl::test
