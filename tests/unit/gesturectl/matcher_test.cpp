#include "protocol/model/shortcut.hpp"
#include "tests/unit/gesturectl/events.hpp"
#include "tests/unit/gesturectl/firing.hpp"

#include <gmock/gmock.h>

namespace gestured::ctl::test {
namespace {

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
    EXPECT_EQ(firing.matcher.deadline(), 2765ms);
    EXPECT_EQ(firing.at(2765ms), "1");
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

Event tap_across(double x, Time time, std::uint32_t count = 1) {
    Event tap = tap_event(time, count);
    tap.has_position = true;
    tap.start = {x, 0.5};
    return tap;
}

TEST(Matcher, ANewCountOnTheSpotReleasesTheTapThatWaits) {
    Firing firing({single_tap, double_tap});
    EXPECT_EQ(firing.on(tap_across(0.5, 0ms)), "");
    EXPECT_EQ(firing.on(tap_across(0.55, 100ms)), "1");
    EXPECT_EQ(firing.last.time, 0ms);
    EXPECT_EQ(firing.at(9s), "1");
}

TEST(Matcher, AnotherPersonsTapDoesNotSplitADoubleTapWithoutPositionsEither) {
    Firing firing({single_tap, double_tap});
    EXPECT_EQ(firing.on(tap_event(0ms, 1, 3)), "");
    EXPECT_EQ(firing.on(tap_event(100ms, 1, 3)), "");
    EXPECT_EQ(firing.on(tap_event(200ms, 2, 3)), "2");
    EXPECT_EQ(firing.at(9s), "1");
}

TEST(Matcher, ASlowDoubleTapIsWaitedForByTheDaemonsThresholds) {
    for (const bool hears_touches : {false, true}) {
        Firing firing({single_tap, double_tap}, hears_touches);
        firing.device.settings.hold_ms = 1500ms;
        firing.device.settings.multi_tap_ms = 800ms;
        EXPECT_EQ(firing.on(tap_across(0.1, 0ms)), "");
        if (hears_touches)
            firing.on(touch_event(Phase::begin, 790ms));
        EXPECT_EQ(firing.on(tap_across(0.9, 900ms)), "");
        EXPECT_EQ(firing.on(tap_across(0.1, 2280ms, 2)), "2");
        EXPECT_EQ(firing.at(9s), "1");
        EXPECT_EQ(firing.last.start.x, 0.9);
    }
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

TEST(Matcher, AHoldCountsFromItsLastFinger) {
    Firing firing({long_hold});
    Event hold = hold_event(Phase::begin, 10400ms);
    hold.fingers = 2;
    EXPECT_EQ(firing.on(hold), "");
    EXPECT_EQ(firing.at(12999ms), "");
    EXPECT_EQ(firing.at(13s), "l");
}

TEST(Matcher, SavingTheFileKeepsAHoldATapAndARepeat) {
    const std::vector list{any_hold, long_hold, single_tap, double_tap, louder};
    Firing firing(list);
    Event swipe = swipe_event(Phase::begin, Direction::up, {0, -16});
    swipe.id = 2;
    EXPECT_EQ(firing.on(swipe), "+");
    EXPECT_EQ(firing.on(hold_event(Phase::begin, 400ms)), "h");
    EXPECT_EQ(firing.on(tap_event(500ms)), "");

    firing.save({list.rbegin(), list.rend()});
    swipe.phase = Phase::update;
    swipe.travel.y = -20;
    EXPECT_EQ(firing.on(swipe), "+");
    EXPECT_EQ(firing.at(9s), "1l");
}

TEST(Matcher, WhatWaitsGoesByTheSavedFile) {
    Firing firing({long_hold, single_tap, double_tap});
    firing.on(hold_event(Phase::begin, 400ms));
    firing.on(tap_event(500ms));
    firing.save({{"m", {.type = Type::hold, .hold_ms = 2000}}});
    EXPECT_EQ(firing.at(1999ms), "");
    EXPECT_EQ(firing.at(9s), "m");
}

TEST(Matcher, AFinalBindingStopsOnlyLaterOnesAndOnlyIfItFires) {
    Firing firing({any_tap, as_final({"f", {.fingers = 3}}), single_tap});
    EXPECT_EQ(firing.on(tap_event(0ms, 1, 3)), "tf");
    EXPECT_EQ(firing.on(tap_event(1s, 1, 2)), "t1");

    Firing gives_way({as_final(any_tap), double_tap});
    EXPECT_EQ(gives_way.on(tap_event(0ms, 2)), "2");
}

TEST(Matcher, AFinalHoldStopsALongerOneButNotAShorter) {
    const auto fired = [](std::vector<Binding> list) {
        Firing firing(std::move(list));
        const std::string at_once = firing.on(hold_event(Phase::begin, 400ms));
        return at_once + firing.at(9s);
    };
    EXPECT_EQ(fired({as_final(any_hold), long_hold}), "h");
    EXPECT_EQ(fired({as_final(long_hold), any_hold}), "hl");
}

TEST(Matcher, AFinalRepeatStopsLaterBindingsButNotItsOpposite) {
    const Binding any_swipe{"s", {.type = Type::swipe}};
    Firing firing({as_final(louder), softer, {"x", louder.on, 5}, any_swipe});
    EXPECT_EQ(firing.on(swipe_event(Phase::begin, Direction::up, {0, -30})), "+++");
    EXPECT_EQ(firing.on(swipe_event(Phase::end, Direction::up, {0, -20})), "-");
    firing.on(swipe_event(Phase::begin, Direction::left, {-3, 0}));
    EXPECT_EQ(firing.on(swipe_event(Phase::end, Direction::left, {-30, 0})), "s");
}

TEST(Matcher, ASwipeMustGoShortcutMmUnlessItsBindingSaysHowFar) {
    Firing firing(
        {{"s", {.type = Type::swipe}}, {"m", {.type = Type::swipe, .min_distance_mm = 3}}});
    EXPECT_EQ(firing.on(swipe_event(Phase::end, Direction::up, {0, -3.5})), "m");
    EXPECT_EQ(firing.on(swipe_event(Phase::end, Direction::up, {0, -15})), "sm");
    firing.device.settings.shortcut_mm = 25;
    EXPECT_EQ(firing.on(swipe_event(Phase::end, Direction::up, {0, -20})), "m");
}

TEST(Matcher, WhatCouldBeAShortcutFiresOnlyIfItIsOne) {
    Firing firing(
        {{"s", {.type = Type::swipe}}, {"e", {.type = Type::swipe, .edge = Edge::bottom}}});
    Event crooked = swipe_event(Phase::end, Direction::up, {0, -40});
    crooked.edge = Edge::bottom;
    EXPECT_EQ(firing.on(crooked), "s");
    Event apart = swipe_event(Phase::end, Direction::up, {0, -40});
    apart.fingers = 2;
    EXPECT_EQ(firing.on(apart), "");
    crooked.shortcut = apart.shortcut = true;
    EXPECT_EQ(firing.on(crooked), "se");
    EXPECT_EQ(firing.on(apart), "s");
}

TEST(Matcher, APinchIsRoundedForEveryoneAsForAShortcut) {
    Firing firing({{"o", {.type = Type::pinch, .pinch = Spread::out}},
                   {"r", {.type = Type::pinch, .twist = Twist::clockwise}}});
    for (int percent = 50; percent < 400; percent += 7) {
        for (int angle = -90; angle < 90; angle += 4) {
            const Event exact = pinch_event(percent / 100.0, angle);
            Event rounded = exact;
            coarsen(rounded);
            EXPECT_EQ(firing.on(exact), firing.on(rounded)) << percent << ' ' << angle;
        }
    }
}

TEST(Matcher, GesturesAtOnceDoNotDisturbEachOther) {
    Firing firing({long_hold, louder, softer, any_tap});
    const auto swipe = [&](std::uint64_t id, Phase phase, double y) {
        Event event = swipe_event(phase, Direction::up, {0, y});
        event.id = id;
        return firing.on(event);
    };
    firing.on(hold_event(Phase::begin, 400ms));
    EXPECT_EQ(swipe(2, Phase::begin, -12), "+");
    EXPECT_EQ(swipe(3, Phase::begin, 8), "");
    EXPECT_EQ(firing.on(tap_event(500ms)), "t");
    EXPECT_EQ(swipe(3, Phase::update, 21), "--");
    EXPECT_EQ(swipe(3, Phase::cancel, 21), "");
    EXPECT_EQ(swipe(2, Phase::end, -20), "+");
    Event other_hold = hold_event(Phase::end, 1s);
    other_hold.id = 4;
    firing.on(other_hold);
    EXPECT_EQ(firing.at(3s), "l");
}

TEST(Matcher, NothingRepeatsWhileABoundHandMayStillBeLanding) {
    Firing firing({louder, {"3", {.type = Type::swipe, .fingers = 3}}});
    EXPECT_EQ(firing.on(swipe_event(Phase::begin, Direction::up, {0, -12})), "");
    Event later = swipe_event(Phase::update, Direction::up, {0, -25});
    later.duration = 250ms;
    EXPECT_EQ(firing.on(later), "++");
}

TEST(Matcher, NothingRepeatsWhileTheTouchMayYetBeATap) {
    Firing firing({{"+", louder.on, 2}, any_tap});
    EXPECT_EQ(firing.on(swipe_event(Phase::begin, Direction::up, {0, -4.5})), "");
    EXPECT_EQ(firing.on(swipe_event(Phase::cancel, Direction::up, {0, -4.5})), "");
    EXPECT_EQ(firing.on(tap_event(0ms)), "t");

    EXPECT_EQ(firing.on(swipe_event(Phase::begin, Direction::up, {0, -4.5})), "");
    EXPECT_EQ(firing.on(swipe_event(Phase::update, Direction::up, {0, -6})), "+++");
    EXPECT_EQ(firing.on(swipe_event(Phase::end, Direction::up, {0, -6})), "");

    Event slow = swipe_event(Phase::begin, Direction::up, {0, -4.5});
    slow.duration = 1s;
    EXPECT_EQ(firing.on(slow), "++");
}

TEST(Matcher, APinchRepeatsByItsSpreadAndByItsArc) {
    Firing firing({{"o", {.type = Type::pinch, .pinch = Spread::out}, 10},
                   {"i", {.type = Type::pinch, .pinch = Spread::in}, 10},
                   {"r", {.type = Type::pinch, .twist = Twist::clockwise}, 10}});
    const auto pinch = [&](Phase phase, double span_mm, double angle_deg = 0) {
        Event event = pinch_event(span_mm / 60, angle_deg);
        event.phase = phase;
        event.has_position = true;
        event.position = {0.5, 0.5};
        event.points = {{{0.5 - span_mm / 600, 0.5}, {0.5 + span_mm / 600, 0.5}}};
        return firing.on(event);
    };
    EXPECT_EQ(pinch(Phase::begin, 63), "");
    EXPECT_EQ(pinch(Phase::update, 95), "ooo");
    EXPECT_EQ(pinch(Phase::update, 60), "iii");
    EXPECT_EQ(pinch(Phase::update, 60, 20), "rr");
    EXPECT_EQ(pinch(Phase::end, 60, -20), "");
}

TEST(Matcher, APinchOnATouchpadRepeatsToo) {
    Firing firing({{"o", {.type = Type::pinch, .pinch = Spread::out}, 10}});
    Event pinch = pinch_event(2, 0);
    pinch.phase = Phase::begin;
    EXPECT_EQ(firing.on(pinch), "oooo");
}

const Binding dim{"d", {.type = Type::idle, .seconds = 60}};
const Binding blank{"b", {.type = Type::idle, .seconds = 120}};
const Binding wake{"w", {.type = Type::active}};
const Event idle{.type = Type::idle, .time = 70s, .duration = 60s};

TEST(Matcher, LongerIdlenessIsTimedFromTheShortest) {
    Firing firing({blank, dim, wake});
    EXPECT_EQ(firing.on(idle), "d");
    EXPECT_EQ(firing.matcher.deadline(), 130s);
    firing.save({dim, blank, wake});
    EXPECT_EQ(firing.at(130s), "b");
    EXPECT_EQ(firing.last.duration, 120s);
    EXPECT_EQ(firing.matcher.deadline(), std::nullopt);
    EXPECT_EQ(firing.on({.type = Type::active, .time = 200s}), "w");
}

TEST(Matcher, IdlenessEndsWithATouchOrWhenOneCouldGoUnheard) {
    Firing firing({blank, dim});
    firing.on(idle);
    firing.on({.type = Type::active, .time = 100s});
    EXPECT_EQ(firing.matcher.deadline(), std::nullopt);

    firing.on(idle);
    firing.save({any_tap});
    firing.save({blank, dim});
    EXPECT_EQ(firing.at(1h), "");
}

} // namespace
} // namespace gestured::ctl::test
