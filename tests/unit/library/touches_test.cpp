#include "tests/unit/library/player.hpp"

namespace gestured::testing {
namespace {

constexpr Rect button{{0, 0}, {50, 50}};

TEST(Recipients, HearInOrderOfPriority) {
    Player player;
    std::vector<int> order;
    for (const int priority : {0, 5, -3, 9}) {
        const auto note = [&order, priority](const InputEvent&) { order.push_back(priority); };
        player.input->on_touch(On::down, note, {.priority = priority}).detach();
    }
    player.tap({100, 100}).frame();
    EXPECT_THAT(order, ElementsAre(9, 5, 0, -3));
}

TEST(Recipients, GetOnlyThePhasesAndTheFingerThatTheyAskFor) {
    Player player;
    Heard moves;
    Heard second;
    player.on_touch(moves, {}, On::move);
    player.on_touch(second, {.finger = 1}, On::down | On::up);
    player.down(8, {50, 50}).down(9, {250, 50}).move({{9, {0, 10}}}).up(8).up(9).frame();

    EXPECT_THAT(moves.story(), ElementsAre("touch update"));
    ASSERT_THAT(second.story(), ElementsAre("touch begin", "touch end"));
    EXPECT_EQ(second.events[1].index, 1U);
    EXPECT_THAT(second.events[1].position, IsAt(250, 60));
}

TEST(Claims, AButtonDoesNotAlsoMoveTheHero) {
    Player player;
    Heard above;
    Heard pressed;
    Heard below;
    Heard hero;
    player.on_touch(below);
    player.on_touch(pressed, {.priority = 1, .area = button, .claims = true}, On::up);
    player.on_touch(above, {.priority = 2});
    for (const Type type : {Type::tap, Type::hold, Type::swipe})
        player.bind(hero, type);

    player.tap({20, 20}).tap({20, 20}, 600ms).swipe({20, 20}, {100, 0}).frame();
    EXPECT_EQ(pressed.events.size(), 3U);
    EXPECT_EQ(above.story().size(), 7U);
    EXPECT_THAT(below.story(), IsEmpty());
    EXPECT_THAT(hero.story(), IsEmpty());
    EXPECT_THAT(player.polled.story(), IsEmpty());

    player.tap({100, 100}).frame();
    EXPECT_EQ(pressed.events.size(), 3U);
    EXPECT_THAT(hero.story(), ElementsAre("tap end"));
}

TEST(Claims, OneMadeWhileMovingCancelsForThoseBelow) {
    Player player;
    Heard below;
    Heard swipe;
    Heard slider;
    player.on_touch(below);
    player.bind(swipe, Type::swipe);
    const auto claim_when_far = [&](const InputEvent& touch) {
        slider.events.push_back(touch);
        if (touch.position.x > 120)
            player.input->claim();
    };
    const auto registration = player.input->on_touch(On::any, claim_when_far, {.priority = 1});

    player.down(0, {100, 100}).move({{0, {50, 0}}}).frame();
    EXPECT_TRUE(player.input->touching());
    EXPECT_FALSE(player.input->is_down(Type::swipe));
    player.up(0).frame();

    EXPECT_THAT(slider.story(), ElementsAre("touch begin", "touch update", "touch end"));
    EXPECT_THAT(below.story(), ElementsAre("touch begin", "touch update", "touch cancel"));
    EXPECT_THAT(swipe.story(), ElementsAre("swipe begin", "swipe update", "swipe cancel"));
    EXPECT_EQ(player.polled.only(Type::touch).story(), below.story());
    EXPECT_EQ(player.polled.only(Type::swipe).story(), swipe.story());
}

TEST(Claims, OneMadeFromABindingOrOutsideACallbackDoesNothing) {
    Player player;
    Heard later;
    const auto first = player.input->bind(Type::swipe, 1, On::any,
                                          [&](const InputEvent&) { player.input->claim(); });
    player.bind(later, Type::swipe);
    player.on_touch(later, {}, On::up);
    player.input->claim();
    player.swipe({100, 100}, {50, 0}).frame();
    EXPECT_THAT(later.story(),
                ElementsAre("swipe begin", "swipe update", "swipe end", "touch end"));
}

TEST(Fingers, AnyCodeCanReadThem) {
    Player player;
    const Input& input = *player.input;
    EXPECT_FALSE(input.touching());

    player.down(5, {10, 20}).down(6, {200, 20}).move({{5, {5, 0}}}).frame();
    EXPECT_TRUE(input.touching());
    EXPECT_THAT(input.location(), IsAt(15, 20));

    player.up(5).wait(10ms).down(7, {100, 100}).frame();
    ASSERT_EQ(input.fingers().size(), 2U);
    EXPECT_EQ(input.fingers()[0].index, 1U);
    EXPECT_EQ(input.fingers()[1].index, 0U);
    EXPECT_THAT(input.location(), IsAt(200, 20));

    player.up(6).wait(10ms).up(7).frame();
    EXPECT_FALSE(input.touching());
    EXPECT_THAT(input.location(), IsAt(100, 100));
}

TEST(Fingers, APalmIsNotOne) {
    Player player;
    player.tap({10, 20}).down(1, {200, 150}).frame().wait(30ms).palm(1).frame();
    EXPECT_FALSE(player.input->touching());
    EXPECT_THAT(player.input->location(), IsAt(10, 20));
}

} // namespace
} // namespace gestured::testing
