#include "tests/unit/library/player.hpp"

namespace gestured::testing {
namespace {

TEST(Lifetime, DestroyingTheHandleUnregistersAndFreesTheCallback) {
    Player player;
    const auto calls = std::make_shared<int>();
    {
        const auto handle =
            player.input->on_touch(On::any, [calls](const InputEvent&) { ++*calls; });
        player.down(0, {50, 50}).frame();
    }
    EXPECT_EQ(calls.use_count(), 1);
    player.up(0).frame();
    EXPECT_EQ(*calls, 1);
}

TEST(Lifetime, AHandleOutlivesTheInputAndKeepsNothingAlive) {
    Player player;
    const auto captured = std::make_shared<int>();
    auto handle = player.input->on_touch(On::any, [captured](const InputEvent&) {});
    player.down(0, {50, 50}).frame();
    EXPECT_TRUE(handle);
    player.input.reset();
    EXPECT_FALSE(handle);
    EXPECT_EQ(captured.use_count(), 1);
    handle.reset();
}

TEST(Lifetime, AssigningToAHandleUnregistersWhatItHeld) {
    Player player;
    Heard first;
    Heard second;
    auto handle = player.input->on_touch(On::down, first.callback());
    handle = player.input->on_touch(On::down, second.callback());
    player.tap({50, 50}).frame();
    EXPECT_THAT(first.story(), IsEmpty());
    EXPECT_THAT(second.story(), ElementsAre("touch begin"));
}

TEST(Lifetime, AnOwnerIsHeldOnlyDuringACallAndClaimsNothingOnceGone) {
    Player player;
    auto owner = std::make_shared<int>();
    int* const calls = owner.get();
    const std::weak_ptr<int> watcher = owner;
    const auto let_go = [&](const InputEvent&) {
        owner.reset();
        EXPECT_EQ(++*calls, 1);
    };
    const auto handle = player.input->on_touch(On::any, let_go, {.claims = true, .owner = owner});
    player.tap({50, 50}).tap({50, 50}).frame();
    EXPECT_TRUE(watcher.expired());
    EXPECT_FALSE(handle);
    EXPECT_EQ(player.polled.only(Type::tap).events.size(), 1U);
}

TEST(Lifetime, ACallbackDestroysItselfAndOneThatComesLater) {
    Player player;
    Heard later;
    std::vector<Registration> handles;
    const auto calls = std::make_shared<int>();
    handles.push_back(player.input->bind(Type::swipe, 1, On::any, [&, calls](const InputEvent&) {
        handles.clear();
        ++*calls;
    }));
    handles.push_back(player.input->bind(Type::swipe, 1, On::any, later.callback()));
    player.swipe({50, 50}, {50, 0}).frame();
    EXPECT_EQ(*calls, 1);
    EXPECT_EQ(calls.use_count(), 1);
    EXPECT_THAT(later.story(), IsEmpty());
}

TEST(Lifetime, ACallbackRegistersManyMore) {
    Player player;
    Heard added;
    const auto handle = player.input->bind(Type::tap, 1, On::released, [&](const InputEvent&) {
        for (int i = 0; i < 100; ++i)
            player.bind(added, Type::tap);
    });
    player.tap({50, 50}).tap({50, 50}).frame();
    EXPECT_EQ(added.events.size(), 100U);
}

TEST(Lifetime, ACallbackDestroysOrReplacesTheInput) {
    for (const bool replace : {false, true}) {
        Player player;
        Heard later;
        const auto handle = player.input->on_touch(On::down, [&](const InputEvent& touch) {
            if (replace)
                *player.input = Input({.source = InputSource::local});
            else
                player.input.reset();
            EXPECT_THAT(touch.position, IsAt(50, 50));
        });
        player.on_touch(later);
        player.tap({50, 50}).tap({50, 50}).frame();
        EXPECT_THAT(later.story(), IsEmpty());
        EXPECT_THAT(player.polled.story(), IsEmpty());
    }
}

TEST(Lifetime, ACallbackOwnsOtherHandlesAndTheInput) {
    auto input = std::make_shared<Input>(InputOptions{.source = InputSource::local});
    auto inner = std::make_shared<Registration>(input->on_touch(On::any, [](const InputEvent&) {}));
    auto outer = input->on_touch(On::any, [input, inner](const InputEvent&) {});
    const std::weak_ptr<Input> watcher = input;
    inner.reset();
    input.reset();
    outer.reset();
    EXPECT_TRUE(watcher.expired());
}

TEST(Lifetime, DispatchingFromACallbackDoesNothing) {
    Player player;
    const auto handle = player.input->on_touch(On::any, [&](const InputEvent&) {
        player.input->dispatch();
        EXPECT_THAT(player.input->poll(), IsEmpty());
    });
    player.tap({50, 50}).frame();
    EXPECT_THAT(player.polled.story(), ElementsAre("touch begin", "tap end", "touch end"));
}

TEST(Lifetime, RegistrationsMoveWithTheInput) {
    Player player;
    Heard taps;
    player.bind(taps, Type::tap);
    Input moved = std::move(*player.tap({50, 50}).input);
    player.input.reset();
    moved.dispatch();
    EXPECT_THAT(taps.story(), ElementsAre("tap end"));
}

TEST(Lifetime, AnExceptionFromACallbackLosesNothing) {
    Player player;
    Heard after;
    const auto handle = player.input->bind(Type::swipe, 1, On::started, [](const InputEvent&) {
        throw std::runtime_error("from the game");
    });
    player.bind(after, Type::swipe);
    player.swipe({50, 50}, {50, 0});
    EXPECT_THROW(player.frame(), std::runtime_error);
    EXPECT_THAT(after.story(), ElementsAre("swipe begin"));
    player.frame();
    EXPECT_THAT(after.story(), ElementsAre("swipe begin", "swipe update", "swipe end"));
    EXPECT_EQ(player.polled.only(Type::swipe).story(), after.story());
}

TEST(Owners, DetachedCallbacksAreFreedOnceTheirOwnersAreGone) {
    Player player;
    Heard taps;
    player.bind(taps, Type::tap);
    const auto captured = std::make_shared<int>();
    const auto bind_to = [&](const std::shared_ptr<int>& owner) {
        player.input->bind(Type::pinch, 2, On::any, [captured](auto&) {}, {.owner = owner})
            .detach();
    };

    for (int i = 0; i < 10'000; ++i)
        bind_to(std::make_shared<int>());
    EXPECT_LT(captured.use_count(), 100) << "though no frame has come";

    auto level = std::make_shared<int>();
    for (int i = 0; i < 10'000; ++i)
        bind_to(level);
    player.frame();
    EXPECT_GT(captured.use_count(), 10'000);
    level.reset();
    player.frame().tap({10, 10}).frame();
    EXPECT_EQ(captured.use_count(), 1);
    EXPECT_THAT(taps.story(), ElementsAre("tap end"));
}

} // namespace
} // namespace gestured::testing
