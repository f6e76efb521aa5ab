// For any input and any changes of claims. Stage's desktop throws at an invalid stream.

#include "tests/support/allocations.hpp"
#include "tests/unit/filter/stage.hpp"

#include <gtest/gtest.h>

#include <random>

namespace gestured::filter {
namespace {

constexpr unsigned seeds = 300;

class RandomHand {
public:
    RandomHand(unsigned seed, TouchProtocol protocol) : random_(seed), protocol_(protocol) {}

    int below(int limit) { return static_cast<int>(random_() % limit); }

    FilterConfig config() {
        return {.right_click = below(3) == 0,
                .hold_back = std::chrono::milliseconds(below(3) * 40),
                .retract = static_cast<Retraction>(below(3))};
    }

    std::vector<Claim> claims() {
        std::vector<Claim> claims(below(4));
        for (Claim& claim : claims) {
            claim = {static_cast<Type>(below(5)), static_cast<std::uint32_t>(below(5))};
            if (claim.type == Type::swipe)
                claim.edge = static_cast<Edge>(below(5));
            if (below(2) == 0)
                claim.area = {{below(3) / 4.0, below(3) / 4.0}, {0.5, 0.5}};
        }
        return claims;
    }

    /// Lands, moves, lifts, replaces or spoils a few fingers.
    void change(Stage& stage) {
        for (int changes = 1 + below(2); changes > 0; --changes) {
            const int slot = protocol_ == TouchProtocol::single_touch ? 0 : below(test_slots);
            const Spot finger = stage.fingers()[slot];
            const int what = below(20);
            if (finger.id < 0 ? what < 6 : what == 0)
                stage.down(slot, below(4) == 0 ? below(8) : below(300), below(200));
            else if (finger.id >= 0 && what < 7)
                stage.up(slot);
            else if (finger.id >= 0 && what == 7)
                stage.palm(slot);
            else if (finger.id >= 0)
                stage.move(slot, double(finger.at.x) / units_per_mm + below(5),
                           double(finger.at.y) / units_per_mm);
        }
    }

    int pause_ms() { return below(8) == 0 ? below(500) : below(25); }

private:
    std::mt19937 random_;
    TouchProtocol protocol_;
};

class AnyInput : public testing::TestWithParam<TouchProtocol> {};
INSTANTIATE_TEST_SUITE_P(Filter, AnyInput,
                         testing::Values(TouchProtocol::slots, TouchProtocol::anonymous,
                                         TouchProtocol::single_touch));

TEST_P(AnyInput, WithNoClaimTheOutputIsTheInput) {
    for (unsigned seed = 0; seed < seeds; ++seed) {
        RandomHand hand(seed, GetParam());
        Stage stage(GetParam());
        std::vector<RawEvent> input;
        for (int step = 0; step < 100; ++step) {
            hand.change(stage);
            const std::vector<RawEvent> frame = stage.frame();
            // A read may end anywhere.
            const std::size_t cut = hand.below(static_cast<int>(frame.size()));
            stage.relay.feed(std::span(frame).first(cut));
            stage.relay.feed(std::span(frame).subspan(cut));
            input.insert(input.end(), frame.begin(), frame.end());
            stage.wait(hand.pause_ms());
        }
        ASSERT_EQ(stage.output, input) << "seed " << seed;
        ASSERT_EQ(stage.writes, 100);
    }
}

TEST_P(AnyInput, TheDesktopHasOnlyRealFingersAndEachIsLifted) {
    int partly_shown = 0;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        RandomHand hand(seed, GetParam());
        Stage stage(GetParam(), hand.config());
        for (int step = 0; step < 200; ++step) {
            if (hand.below(20) == 0)
                stage.claim(hand.claims(), static_cast<Rotation>(90 * hand.below(4)));
            stage.dark = hand.below(10) == 0;
            hand.change(stage);
            stage.wait(hand.pause_ms());
            for (const Spot& shown : stage.desktop.slots())
                ASSERT_TRUE(shown.id < 0 ||
                            std::ranges::any_of(
                                stage.fingers(),
                                [&](Spot real) { return real.id >= 0 && real.at == shown.at; }));
            partly_shown +=
                stage.desktop.down() <
                std::ranges::count_if(stage.fingers(), [](Spot real) { return real.id >= 0; });
        }
        stage.up(0, 1, 2, 3, 4, 5).report();
        ASSERT_EQ(stage.desktop.down(), 0);
        ASSERT_FALSE(stage.relay.deadline());
        ASSERT_TRUE(std::ranges::is_sorted(stage.output, {}, &RawEvent::time));

        stage.dark = false;
        stage.claim({}).wait(1000).heard();
        stage.now = std::chrono::seconds(1000);
        ASSERT_EQ(stage.down(0, 3, 70).wait(10).up(0).heard(), "1000000 down 3,70; 1000010 up");
    }
    EXPECT_GT(partly_shown, 1000);
}

/// Keeps nothing, so that only the relay could allocate.
struct CountingDesktop final : Relay::Desktop {
    virtual ~CountingDesktop() = default;
    void write(std::span<const RawEvent> /*events*/) override { ++writes; }
    bool wake(RawPoint /*finger*/) override { return false; }
    void right_click(RawPoint /*finger*/) override {}
    int writes = 0;
};

TEST_P(AnyInput, NoFrameAllocates) {
    RandomHand hand(1, GetParam());
    Stage fingers(GetParam());
    CountingDesktop desktop;
    const Description panel = test_panel(GetParam());
    const Surface surface = surface_of(panel);
    Relay relay(desktop, panel,
                {Geometry(surface, choose_size(surface, {}, {}), {}), {}, {.right_click = true}},
                std::array{RawEvent{{}, EV_SYN, SYN_DROPPED}, RawEvent{}});
    relay.set_claims(
        {}, std::array{on_panel({.fingers = 3}, {}, {}), on_panel({.edge = Edge::left}, {}, {})});
    for (int step = 0; step < 5000; ++step) {
        hand.change(fingers);
        fingers.now += std::chrono::milliseconds(hand.pause_ms());
        const std::vector<RawEvent> frame = fingers.frame();
        const std::size_t before = allocation_count();
        relay.feed(frame);
        ASSERT_EQ(allocation_count(), before);
    }
    EXPECT_GT(desktop.writes, 100);
}

TEST(Overflow, TheCloneIsBroughtToHowThePanelStands) {
    Stage stage;
    stage.down(0, 10, 10).down(1, 20, 20).wait(10).heard();
    const RawEvent dropped{stage.now, EV_SYN, SYN_DROPPED};
    EXPECT_FALSE(
        stage.relay.feed(std::array{RawEvent{stage.now, EV_ABS, ABS_MT_POSITION_X, 5}, dropped}));
    std::vector<RawEvent> state = stage.up(0).move(1, 30, 20).frame();
    state.insert(state.begin(), dropped);
    stage.relay.restore(state);
    EXPECT_EQ(stage.heard(), "10 up; 10 move 30,20");
}

} // namespace
} // namespace gestured::filter
