#include "client/gesturectl/bindings/binding.hpp"
#include "protocol/base/error.hpp"
#include "tests/unit/gesturectl/events.hpp"

#include <gmock/gmock.h>

#include <numbers>

namespace gestured::ctl::test {
namespace {

TEST(Condition, EachDiagonalCoversAnEighthOfTheCompass) {
    const std::pair<Heading, int> diagonals[] = {{Heading::down_right, 45},
                                                 {Heading::down_left, 135},
                                                 {Heading::up_left, 225},
                                                 {Heading::up_right, 315}};
    for (const auto& [heading, centre] : diagonals) {
        for (int degrees = 0; degrees < 360; ++degrees) {
            const double angle = degrees * std::numbers::pi / 180;
            const Event swipe = swipe_event(Phase::end, Direction::left,
                                            {50 * std::cos(angle), 50 * std::sin(angle)});
            EXPECT_EQ(matches({.type = Type::swipe, .direction = heading}, swipe, ""),
                      std::abs(degrees - centre) <= 22)
                << degrees;
        }
    }
}

TEST(Condition, ASwipeThatCameBackHasNoDiagonal) {
    EXPECT_FALSE(matches({.type = Type::swipe, .direction = Heading::down_right},
                         swipe_event(Phase::end, Direction::none, {3, 3}), ""));
}

TEST(Condition, SpreadAndTwistIgnoreEachOthersDrift) {
    const Condition out{.type = Type::pinch, .pinch = Spread::out};
    const Condition in{.type = Type::pinch, .pinch = Spread::in};
    const Condition right{.type = Type::pinch, .twist = Twist::clockwise};
    const Condition left{.type = Type::pinch, .twist = Twist::counterclockwise};
    const auto met = [&](double scale, double angle) {
        std::string letters;
        for (const auto& [letter, condition] :
             {std::pair{'o', out}, {'i', in}, {'r', right}, {'l', left}})
            if (matches(condition, pinch_event(scale, angle), ""))
                letters += letter;
        return letters;
    };
    EXPECT_EQ(met(1.05, 10), "");
    EXPECT_EQ(met(1.2, 0), "o");
    EXPECT_EQ(met(0.8, 0), "i");
    EXPECT_EQ(met(3, 25), "o");
    EXPECT_EQ(met(1.2, 90), "r");
    EXPECT_EQ(met(0.9, -30), "l");
    EXPECT_EQ(met(2, 45), "or");
}

TEST(Condition, AZoneHoldsItsBordersAndNeedsAPosition) {
    const Condition corner{.zone = Zone{.origin = {0.7, 0.7}, .size = {0.1 + 0.2, 0.3}}};
    Event tap = tap_event(0ms);
    tap.start = {1, 1};
    EXPECT_FALSE(matches(corner, tap, ""));
    tap.has_position = true;
    EXPECT_TRUE(matches(corner, tap, ""));
    tap.start = {0.69, 1};
    EXPECT_FALSE(matches(corner, tap, ""));
}

TEST(Condition, ADeviceIsANumberANameOrAPattern) {
    for (const char* device : {"1", "ELAN [rev 2]", "ELAN*"})
        EXPECT_TRUE(matches({.device = device}, tap_event(0ms), "ELAN [rev 2]")) << device;
    for (const char* device : {"2", "ELAN", "Goodix*"})
        EXPECT_FALSE(matches({.device = device}, tap_event(0ms), "ELAN [rev 2]")) << device;
}

TEST(Condition, OneThatCouldNeverBeMetIsRefused) {
    const Condition impossible[] = {
        {.type = Type::touch},
        {.fingers = 0},
        {.fingers = 11},
        {.type = Type::pinch, .fingers = 1},
        {.direction = Heading::up},
        {.type = Type::swipe, .count = 2},
        {.type = Type::swipe, .min_distance_mm = NAN},
        {.type = Type::hold, .hold_ms = 3},
        {.zone = Zone{.origin = {100, 0}, .size = {200, 200}}},
    };
    for (const Condition& condition : impossible)
        EXPECT_THROW(validate(condition), InvalidInput) << &condition - impossible;
}

TEST(Shortcuts, CoverWhatNeedsNeitherPositionNorTravel) {
    const std::pair<Binding, Coverage> cases[] = {
        {{.on = {.fingers = 3, .count = 2}}, Coverage::all},
        {{.on = {.fingers = 2}}, Coverage::none},
        {{.on = {}}, Coverage::some},
        {{.on = {.type = Type::hold, .fingers = 2, .hold_ms = 3000}}, Coverage::all},
        {{.on = {.type = Type::pinch, .twist = Twist::clockwise}}, Coverage::all},
        {{.on = {.type = Type::swipe, .edge = Edge::top}}, Coverage::all},
        {{.on = {.type = Type::swipe, .fingers = 1, .edge = Edge::none}}, Coverage::none},
        {{.on = {.type = Type::swipe, .fingers = 3, .direction = Heading::up_left}},
         Coverage::none},
        {{.on = {.type = Type::swipe, .fingers = 3, .min_distance_mm = 30}}, Coverage::none},
        {{.on = {.type = Type::swipe, .fingers = 3}, .repeat_mm = 5}, Coverage::none},
        {{.on = {.fingers = 3, .zone = Zone{}}}, Coverage::none},
    };
    for (const auto& each : cases)
        EXPECT_EQ(shortcut_coverage(each.first), each.second) << &each - cases;
}

TEST(Subscription, HasOnlyTheBoundTypesAndTouchesOnlyIfATapMustWait) {
    Bindings bindings{.list = {{.on = {.count = 2}}}};
    EXPECT_EQ(options_for(bindings, true), (Options{.types = {Type::tap}}));
    bindings.list.push_back({.on = {.count = 1}});
    EXPECT_EQ(options_for(bindings, true), (Options{.types = {Type::tap, Type::touch}}));
    EXPECT_EQ(options_for(bindings, false), (Options{.types = {Type::tap}, .positions = false}));
}

} // namespace
} // namespace gestured::ctl::test
