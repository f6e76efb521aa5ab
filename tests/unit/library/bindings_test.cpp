#include "tests/unit/library/player.hpp"

namespace gestured::testing {
namespace {

TEST(Bindings, EachGetsItsGestureFingersAndPhase) {
    Player player;
    Heard tap;
    Heard started;
    Heard two_fingers;
    Heard any;
    player.bind(tap, Type::tap, 1, On::released);
    player.bind(started, Type::swipe, 1, On::started);
    player.bind(two_fingers, Type::swipe, 2, On::updated | On::released);
    player.bind(any, Type::swipe, any_fingers, On::released);

    player.tap({50, 50}).swipe({100, 100}, {50, 0});
    player.down(0, {100, 100}).down(1, {120, 100}).move({{0, {0, 40}}, {1, {0, 40}}});
    player.up(0).up(1).frame();

    EXPECT_THAT(tap.story(), ElementsAre("tap end"));
    EXPECT_THAT(started.story(), ElementsAre("swipe begin"));
    EXPECT_THAT(any.story(), ElementsAre("swipe end", "swipe end"));
    ASSERT_THAT(two_fingers.story(), ElementsAre("swipe update", "swipe end"));
    const InputEvent& end = two_fingers.events.back();
    EXPECT_THAT(end.points[0], IsAt(100, 140));
    EXPECT_THAT(end.points[1], IsAt(120, 140));
    EXPECT_EQ(end.direction, Direction::down);
}

TEST(Bindings, TheyFireInTheOrderTheyWereMade) {
    Player player;
    std::string order;
    const auto add = [&](char name, std::uint32_t fingers, On phases, const BindOptions& options) {
        const auto note = [&order, name](const InputEvent&) { order += name; };
        player.input->bind(Type::tap, fingers, phases, note, options).detach();
    };
    add('a', 1, On::released, {.zone = ""});
    add('b', any_fingers, On::pressed, {.when_paused = true});
    add('c', 1, On::any, {});
    add('d', any_fingers, On::released, {});
    player.tap({50, 50}).frame();
    EXPECT_EQ(order, "abcd");
}

TEST(Bindings, AHoldIsDownFromItsPressToItsRelease) {
    Player player;
    Heard hold;
    player.bind(hold, Type::hold, 1, On::pressed | On::released);

    EXPECT_FALSE(player.down(0, {50, 50}).wait(399ms).frame().input->is_down(Type::hold));
    EXPECT_TRUE(player.wait(1ms).frame().input->is_down(Type::hold));
    EXPECT_TRUE(player.wait(1100ms).frame().input->is_down(Type::hold, 1, ""));
    EXPECT_FALSE(player.input->is_down(Type::hold, 2));
    EXPECT_FALSE(player.input->is_down(Type::hold, 1, "stick"));
    EXPECT_FALSE(player.up(0).frame().input->is_down(Type::hold));

    ASSERT_THAT(hold.story(), ElementsAre("hold begin", "hold end"));
    EXPECT_DOUBLE_EQ(hold.events[1].seconds_held(), 1.5);
    EXPECT_FALSE(hold.events[1].cancelled());
}

TEST(Bindings, ReleasedFiresOnACancelAndSaysSo) {
    Player player;
    Heard released;
    player.bind(released, Type::hold, 1, On::released);
    player.down(0, {50, 50}).wait(500ms).palm(0).frame();
    ASSERT_EQ(released.events.size(), 1U);
    EXPECT_TRUE(released.events[0].cancelled());
}

TEST(Bindings, OneMadeDuringAGestureWaitsForTheNext) {
    Player player;
    Heard late;
    player.down(0, {50, 50}).move({{0, {20, 0}}}).frame().bind(late, Type::swipe);
    player.move({{0, {20, 0}}}).up(0).wait(500ms).frame();
    EXPECT_THAT(late.story(), IsEmpty());
    player.swipe({50, 50}, {20, 0}).frame();
    EXPECT_THAT(late.story(), ElementsAre("swipe begin", "swipe update", "swipe end"));
}

TEST(Bindings, OneThatCouldNeverFireIsRefused) {
    Player player;
    Heard heard;
    EXPECT_THROW(player.bind(heard, Type::tap, 1, On::updated), std::invalid_argument);
    EXPECT_THROW(player.bind(heard, Type::pinch, 1), std::invalid_argument);
    EXPECT_THROW(player.bind(heard, Type::swipe, 11), std::invalid_argument);
    EXPECT_THROW(player.bind(heard, Type::touch), std::invalid_argument);
    EXPECT_THROW(player.bind(heard, Type::hold, 1, On{}), std::invalid_argument);
    EXPECT_THROW((void)player.input->bind(Type::tap, 1, On::any, nullptr), std::invalid_argument);
}

TEST(Pause, OnlyMarkedCallbacksRunAndTheOthersGetACancel) {
    Player player;
    Heard game;
    Heard menu;
    Heard touches;
    player.bind(game, Type::swipe);
    player.bind(menu, Type::swipe, 1, On::any, {.when_paused = true});
    player.on_touch(touches);

    player.down(0, {50, 50}).move({{0, {20, 0}}}).frame().input->set_paused(true);
    player.move({{0, {20, 0}}}).up(0).wait(500ms).swipe({50, 50}, {20, 0}).frame();

    EXPECT_THAT(game.story(), ElementsAre("swipe begin", "swipe update", "swipe cancel"));
    EXPECT_THAT(touches.story(), ElementsAre("touch begin", "touch update", "touch cancel"));
    EXPECT_THAT(menu.story(), ElementsAre("swipe begin", "swipe update", "swipe end", "swipe begin",
                                          "swipe update", "swipe end"));
    EXPECT_EQ(player.polled.only(Type::swipe).story(), menu.story());
}

TEST(Pause, WhatBeganDuringItStaysUnheardAfterIt) {
    Player player;
    Heard game;
    player.bind(game, Type::swipe);
    player.input->set_paused(true);
    player.swipe({50, 50}, {20, 0}).down(0, {50, 50}).move({{0, {20, 0}}});
    player.input->set_paused(false);
    player.move({{0, {20, 0}}}).up(0).frame();
    EXPECT_THAT(game.story(), IsEmpty());
}

TEST(Pause, FromACallbackItAppliesToTheRestOfTheFrame) {
    Player player;
    Heard game;
    player.bind(game, Type::swipe, 1, On::released);
    const auto toggle = player.input->bind(
        Type::tap, 1, On::released,
        [&](const InputEvent&) { player.input->set_paused(!player.input->paused()); },
        {.when_paused = true});

    player.tap({50, 50}).swipe({50, 50}, {20, 0}).tap({50, 50}).swipe({50, 50}, {0, 20}).frame();
    ASSERT_EQ(game.events.size(), 1U);
    EXPECT_EQ(game.events[0].direction, Direction::down);
}

TEST(Ignoring, CancelsEverythingAndLetsNothingThrough) {
    Player player;
    Heard hold;
    player.bind(hold, Type::hold, 1, On::any, {.when_paused = true});
    player.down(0, {50, 50}).wait(500ms).frame().input->set_ignoring(true);
    player.wait(100ms).frame();
    EXPECT_FALSE(player.input->touching());
    EXPECT_FALSE(player.input->is_down(Type::hold));
    EXPECT_FALSE(player.input->is_down(Type::touch));
    player.up(0).wait(500ms).tap({50, 50}).frame();

    ASSERT_THAT(hold.story(), ElementsAre("hold begin", "hold cancel"));
    EXPECT_EQ(hold.events[1].duration, 600ms);
    EXPECT_THAT(player.polled.story(),
                ElementsAre("touch begin", "hold begin", "hold cancel", "touch cancel"));
}

TEST(Ignoring, AGameThatSleptGetsNoBacklogAndNoFingerFromBefore) {
    Player player;
    player.input->set_ignoring(true);
    player.tap({50, 50}).down(0, {80, 80}).wait(20ms).input->set_ignoring(false);
    EXPECT_THAT(player.wait(40ms).up(0).wait(500ms).frame().polled.story(), IsEmpty());
    EXPECT_THAT(player.tap({50, 50}).frame().polled.story(),
                ElementsAre("touch begin", "tap end", "touch end"));
}

TEST(Warnings, ABindingThatItsZoneCannotServeIsToldOnce) {
    Player player;
    Heard heard;
    std::vector<std::string> lines;
    player.input->on_warning([&](std::string_view line) { lines.emplace_back(line); });
    for (int round = 0; round < 2; ++round) {
        for (const char* zone : {"map", "mpa", ""})
            player.bind(heard, Type::tap, 1, On::any, {.zone = zone});
        player.bind(heard, Type::swipe, 1, On::any, {.zone = "map"});
        player.input->set_zones({{"map", {{0, 0}, {50, 50}}, {Type::tap}}});
        player.frame();
    }
    using ::testing::ContainsRegex;
    EXPECT_THAT(lines, ElementsAre(ContainsRegex("swipe.*map.*types"), ContainsRegex("tap.*mpa")));
}

TEST(Warnings, TellOfAZoneThatGoesFromUnderABinding) {
    Player player;
    Heard heard;
    std::vector<std::string> lines;
    player.input->on_warning([&](std::string_view line) { lines.emplace_back(line); });
    player.input->set_zones({{"map", {{0, 0}, {50, 50}}}, {"menu", {{50, 0}, {50, 50}}}});
    player.bind(heard, Type::tap, 1, On::any, {.zone = "map"});
    auto menu = player.input->bind(Type::tap, 1, On::any, heard.callback(), {.zone = "menu"});
    player.frame().input->set_zones({});
    menu.reset();
    player.frame();
    EXPECT_THAT(lines, ElementsAre(::testing::HasSubstr("map")));
}

TEST(Warnings, GoToStandardErrorByDefault) {
    Player player;
    Heard heard;
    player.bind(heard, Type::tap, 1, On::any, {.zone = "nowhere"});
    ::testing::internal::CaptureStderr();
    player.frame();
    EXPECT_THAT(::testing::internal::GetCapturedStderr(), ::testing::HasSubstr("nowhere"));
}

} // namespace
} // namespace gestured::testing
