#include "tests/unit/library/player.hpp"

namespace gestured::testing {
namespace {

TEST(Viewport, WhatIsLeftOutFollowsFromTheRest) {
    EXPECT_THAT(Viewport{}.to_game({0.25, 0.75}), IsAt(0.25, 0.75));
    EXPECT_THAT((Viewport{.screen = {1920, 1080}}.to_game({0.5, 1})), IsAt(960, 1080));
    EXPECT_THAT((Viewport{.size = {16, 9}}.to_game({1, 1})), IsAt(16, 9));
}

TEST(Viewport, MapsALetterboxedWindowBothWays) {
    Viewport viewport{
        .screen = {2000, 1000}, .window = {{200, 100}, {800, 600}}, .size = {320, 180}};
    EXPECT_THAT(viewport.picture().origin, IsAt(0, 75));
    EXPECT_THAT(viewport.picture().size, IsAt(800, 450));
    EXPECT_THAT(viewport.to_game({0.1, 0.175}), IsAt(0, 0));
    EXPECT_THAT(viewport.to_screen({320, 180}), IsAt(0.5, 0.625));

    viewport.origin = Origin::bottom_left;
    EXPECT_THAT(viewport.to_game({0.1, 0.175}), IsAt(0, 180));
    EXPECT_THAT(viewport.to_screen({320, 0}), IsAt(0.5, 0.625));

    viewport.fit = Fit::stretch;
    EXPECT_THAT(viewport.to_game({0.1, 0.7}), IsAt(0, 0));
}

TEST(Viewport, FromTheBottomLeftTravelPointsUpAndWordsStayThePlayers) {
    Player player;
    player.input->set_viewport({.screen = {600, 400}, .origin = Origin::bottom_left});
    player.down(0, {100, 150}).move({{0, {10, -100}}}, 200ms).frame();

    const InputEvent swipe = player.polled.only(Type::swipe).events.back();
    EXPECT_THAT(swipe.start, IsAt(200, 100));
    EXPECT_THAT(swipe.position, IsAt(220, 300));
    EXPECT_THAT(swipe.change.travel, IsAt(0.5, 5));
    EXPECT_NEAR(swipe.velocity.x, 100, 0.01);
    EXPECT_NEAR(swipe.velocity.y, 1000, 0.01);
    EXPECT_THAT(swipe.travel_mm, IsAt(10, -100));
    EXPECT_EQ(swipe.direction, Direction::up);
}

TEST(Viewport, AFingerOnTheBarsIsNotTheGamesAndSpoilsNothing) {
    Player player;
    player.input->set_viewport({.window = {.size = {300, 200}}, .size = {100, 100}});
    player.tap({25, 100}).tap({275, 100}).swipe({25, 100}, {100, 0}).frame();
    EXPECT_THAT(player.polled.story(), IsEmpty());

    player.down(1, {25, 100}).swipe({150, 100}, {140, 0}).frame();
    EXPECT_FALSE(player.input->touching());
    const Heard swipe = player.polled.only(Type::swipe);
    ASSERT_THAT(swipe.story(), ElementsAre("swipe begin", "swipe update", "swipe end"));
    EXPECT_THAT(swipe.events.back().position, IsAt(120, 50));
    EXPECT_TRUE(swipe.events.back().zone.empty());
}

TEST(Viewport, ATouchThatWasRecognisedBeforeItShrankIsLeftOutToo) {
    Player player;
    player.tap({25, 100});
    player.input->set_viewport({.window = {.size = {300, 200}}, .size = {100, 100}});
    EXPECT_THAT(player.frame().polled.story(), IsEmpty());
}

TEST(Viewport, ANewOneIsNotMovement) {
    Player player;
    player.down(0, {100, 100}).move({{0, {20, 0}}}).frame();
    player.input->set_viewport({.size = {600, 400}});
    player.move({{0, {1, 0}}}, 5ms).frame();
    EXPECT_THAT(player.polled.events.back().change.travel, IsAt(2, 0));
}

TEST(Viewport, NonsenseIsRefused) {
    Player player;
    for (const Viewport& viewport :
         {Viewport{.screen = {0, 100}}, Viewport{.size = {-1, -1}}, Viewport{.size = {NAN, 1}},
          Viewport{.window = {{INFINITY, 0}, {1, 1}}}, Viewport{.screen = {1e300, 1e300}}})
        EXPECT_THROW(player.input->set_viewport(viewport), std::invalid_argument);
    EXPECT_EQ(player.input->viewport(), (Viewport{.size = {300, 200}}));
}

TEST(Zones, AMinimapNeverScrollsTheCamera) {
    Player player;
    player.input->set_zones({{"minimap", {{250, 0}, {50, 50}}, {Type::tap}}});
    player.swipe({260, 20}, {-100, 0}).tap({260, 20}).frame();
    EXPECT_THAT(player.polled.only(Type::swipe).story(), IsEmpty());
    ASSERT_EQ(player.polled.only(Type::tap).events.size(), 1U);
    EXPECT_EQ(player.polled.only(Type::tap).events[0].zone.view(), "minimap");
}

TEST(Zones, AJoystickWorksWhileTheOtherThumbTapsAndSwipes) {
    Player player;
    player.input->set_viewport({.size = {300, 200}, .origin = Origin::bottom_left});
    player.input->set_zones({{"stick", {{0, 0}, {100, 80}}}});
    Heard stick;
    Heard rest;
    player.bind(stick, Type::swipe, 1, On::any, {.zone = "stick"});
    for (const Type type : {Type::tap, Type::swipe, Type::pinch})
        player.bind(rest, type, any_fingers, On::released, {.zone = ""});

    player.down(1, {50, 160})
        .move({{1, {20, 0}}})
        .tap({130, 160})
        .swipe({130, 160}, {50, 0})
        .frame();
    EXPECT_TRUE(player.input->is_down(Type::swipe, 1, "stick"));
    player.move({{1, {0, -100}}}).up(1).frame();

    EXPECT_THAT(stick.story(), ElementsAre("swipe begin", "swipe update", "swipe end"));
    EXPECT_THAT(rest.story(), ElementsAre("tap end", "swipe end"));
}

TEST(Zones, AFingerKeepsTheOneItLandedIn) {
    Player player;
    player.input->set_zones(
        {{std::string("a name too long to be held in place"), {{0, 0}, {100, 100}}}});
    player.down(0, {50, 50}).input->set_zones({{"other", {{0, 0}, {100, 100}}}});
    player.wait(50ms).up(0).wait(500ms).tap({50, 50}).frame();
    const Heard taps = player.polled.only(Type::tap);
    ASSERT_EQ(taps.events.size(), 2U);
    EXPECT_EQ(taps.events[0].zone.view(), "a name too long to be held in place");
    EXPECT_EQ(taps.events[1].zone.view(), "other");
}

TEST(Zones, TheyFollowTheViewportAndStopAtItsEdge) {
    Player player;
    player.input->set_zones({{"left", {{-100, 0}, {150, 100}}}});
    player.input->set_viewport({.window = {.size = {300, 200}}, .size = {100, 100}});
    player.tap({25, 100}).tap({140, 190}).tap({160, 190}).frame();
    const Heard taps = player.polled.only(Type::tap);
    ASSERT_EQ(taps.events.size(), 2U);
    EXPECT_EQ(taps.events[0].zone.view(), "left");
    EXPECT_EQ(taps.events[1].zone.view(), "");
}

TEST(Zones, BadOnesAreRefusedAndTheLimitFitsAnyViewport) {
    Player player;
    const Rect area{{0, 0}, {10, 10}};
    EXPECT_THROW(player.input->set_zones({{"", area}}), std::invalid_argument);
    EXPECT_THROW(player.input->set_zones({{"a", area}, {"a", area}}), std::invalid_argument);
    EXPECT_THROW(player.input->set_zones({{"a", {{0, 0}, {10, -1}}}}), std::invalid_argument);

    std::vector<std::string> names(max_input_zones + 1);
    std::vector<InputZone> zones(names.size());
    for (std::size_t i = 0; i < zones.size(); ++i)
        zones[i] = {names[i] = std::to_string(i), area};
    EXPECT_THROW(player.input->set_zones(zones), std::invalid_argument);
    zones.pop_back();
    player.input->set_zones(zones);
    EXPECT_NO_THROW(player.input->set_viewport({.screen = {9, 9}, .window = {{3, 3}, {3, 3}}}));
}

} // namespace
} // namespace gestured::testing
