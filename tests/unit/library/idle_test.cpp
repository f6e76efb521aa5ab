#include "tests/unit/library/player.hpp"

namespace gestured::testing {
namespace {

TEST(FedIdleness, IsToldOnceAndEndedByATouch) {
    Player player({.idle_seconds = 10});
    Heard heard;
    player.input->bind(Type::idle, any_fingers, On::released, heard.callback()).detach();
    player.input->bind(Type::active, any_fingers, On::pressed, heard.callback()).detach();
    const auto pass = [&](Duration time) {
        player.input->advance(player.now += time);
        player.input->dispatch();
    };
    pass(0s);
    pass(9s);
    EXPECT_THAT(heard.story(), IsEmpty());
    pass(1s);
    pass(100s);
    player.down(0, {50, 50}).up(0);
    pass(4s);
    player.down(0, {50, 50}).up(0);
    pass(9s);
    EXPECT_THAT(heard.story(), ElementsAre("idle end", "active end"));
    pass(1s);
    EXPECT_EQ(heard.events.size(), 3);
    EXPECT_EQ(heard.events.back().duration, 10s);
}

TEST(FedIdleness, MustBeAskedFor) {
    Player player;
    EXPECT_THROW((void)player.input->bind(Type::idle, any_fingers, On::any, Heard().callback()),
                 std::invalid_argument);
    EXPECT_THROW(Player({.idle_seconds = 4}), std::invalid_argument);
    player.input->advance(player.now += 1h);
    EXPECT_THAT(player.input->poll(), IsEmpty());
}

} // namespace
} // namespace gestured::testing
