// Several gestures at once, and fingers that are claimed beside others.

#include "tests/unit/library/player.hpp"

namespace gestured::testing {
namespace {

constexpr Rect fire{{0, 150}, {50, 50}};

/// Each gesture that was polled, by its id.
std::vector<Heard> gestures_of(const Player& player) {
    std::map<std::uint64_t, Heard> by_id;
    for (const InputEvent& event : player.polled.events)
        if (event.type != Type::touch)
            by_id[event.id].events.push_back(event);
    std::vector<Heard> gestures;
    gestures.reserve(by_id.size());
    for (auto& [id, heard] : by_id)
        gestures.push_back(heard);
    return gestures;
}

MATCHER_P2(IsWholeSwipeBy, x, y, "") {
    Point sum;
    for (const InputEvent& event : arg.events)
        sum += event.change.travel;
    *result_listener << ::testing::PrintToString(arg.story()) << " by " << sum.x << ", " << sum.y;
    return arg.story().front() == "swipe begin" && arg.story().back() == "swipe end" &&
           arg.events.back().fingers == 1 && length(sum - Point{1.0 * x, 1.0 * y}) < 1e-6;
}

MATCHER_P(EndsWith, line, "") {
    *result_listener << ::testing::PrintToString(arg.story());
    return arg.story().back() == line;
}

TEST(Together, TwoPeopleSwipeEachWithTheirOwnChange) {
    for (const bool merge : {false, true}) {
        Player player({.merge_updates = merge, .thresholds = {{"reach_mm", 100}}});
        player.frame_time = 33ms;
        Heard bound;
        player.bind(bound, Type::swipe, 1);
        player.down(0, {20, 50}).down(1, {280, 150}).move({{0, {0, 60}}, {1, {-40, 0}}});
        player.up(0).move({{1, {-20, 0}}}).frame();
        EXPECT_TRUE(player.input->is_down(Type::swipe, 1));
        player.up(1).wait(100ms);
        EXPECT_THAT(gestures_of(player),
                    ElementsAre(IsWholeSwipeBy(0, 60), IsWholeSwipeBy(-60, 0)));
        EXPECT_EQ(bound.events.size(), player.polled.only(Type::swipe).events.size());
    }
}

TEST(Together, ATapDuringADragLeavesItWhole) {
    Player player;
    player.down(0, {50, 50}).move({{0, {60, 0}}}, 300ms);
    player.down(1, {250, 150}).move({{0, {10, 0}}}, 80ms).up(1);
    player.move({{0, {30, 0}}}, 150ms).up(0).wait(100ms).frame();
    EXPECT_THAT(gestures_of(player), ElementsAre(IsWholeSwipeBy(100, 0), EndsWith("tap end")));
}

TEST(Together, ARestingThumbHoldsBesideASwipe) {
    Player player;
    player.down(0, {20, 180}).wait(800ms).down(1, {100, 100}).move({{1, {60, 0}}}).frame();
    EXPECT_TRUE(player.input->is_down(Type::hold) && player.input->is_down(Type::swipe));
    player.up(1).wait(200ms).up(0).wait(100ms).frame();
    EXPECT_THAT(gestures_of(player), ElementsAre(EndsWith("hold end"), IsWholeSwipeBy(60, 0)));
}

TEST(Together, ARolledTapCancelsItsSwipeAndIsATap) {
    Player player;
    player.down(0, {100, 100}).move({{0, {4, 0}}}, 40ms).move({{0, {-3, 0}}}, 40ms).wait(30ms);
    player.up(0).wait(100ms).frame();
    EXPECT_THAT(gestures_of(player), ElementsAre(EndsWith("swipe cancel"), EndsWith("tap end")));
    EXPECT_FALSE(player.input->is_down(Type::swipe));
}

TEST(Together, ATouchCarriesItsVelocityInTheGamesUnits) {
    Player player;
    player.input->set_viewport({.size = {600, 400}, .origin = Origin::bottom_left});
    player.down(0, {100, 100}).move({{0, {30, 20}}}).frame();
    const InputEvent touch = player.polled.only(Type::touch).events.back();
    EXPECT_NEAR(touch.velocity_mm_s.x, 300, 1);
    EXPECT_NEAR(touch.velocity.x, 600, 2);
    EXPECT_NEAR(touch.velocity.y, -400, 2);
    EXPECT_EQ(player.input->fingers()[0].velocity, touch.velocity);
}

/// The frame time, and whether the recipient claims in advance or from its callback.
struct Claimed : ::testing::TestWithParam<std::tuple<Duration, bool>> {
    Claimed() {
        const auto [frame_time, in_advance] = GetParam();
        player.frame_time = frame_time;
        const auto claim = [this](const InputEvent&) { player.input->claim(); };
        if (in_advance)
            player.input->on_touch(On::up, [](auto&) {}, {.area = fire, .claims = true}).detach();
        else
            player.input->on_touch(On::down, claim, {.area = fire}).detach();
    }

    Player player;
};

TEST_P(Claimed, AFingerLeavesTheOtherThumbsDragWhole) {
    player.down(0, {80, 150}).move({{0, {40, 0}}});
    player.down(1, {25, 175}).move({{0, {40, 0}}, {1, {-10, 0}}}, 400ms).up(1);
    player.move({{0, {40, 0}}}).up(0).wait(2s);
    EXPECT_THAT(gestures_of(player), ElementsAre(IsWholeSwipeBy(120, 0)));
}

TEST_P(Claimed, AFingerThatLandsWithAnotherDoesNotCount) {
    player.down(1, {45, 175}).down(0, {65, 175}).wait(60ms).up(0).wait(100ms);
    player.down(0, {80, 150}).move({{0, {50, 0}}}).up(0).wait(100ms).up(1).wait(2s);
    const auto gestures = gestures_of(player);
    ASSERT_THAT(gestures, ElementsAre(EndsWith("tap end"), IsWholeSwipeBy(50, 0)));
    EXPECT_EQ(gestures[0].events[0].fingers, 1U);
}

INSTANTIATE_TEST_SUITE_P(AtAnyFrameRate, Claimed,
                         ::testing::Combine(::testing::Values(5ms, 50ms, 1s), ::testing::Bool()));

} // namespace
} // namespace gestured::testing
