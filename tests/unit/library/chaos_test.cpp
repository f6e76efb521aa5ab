#include "tests/unit/library/player.hpp"

#include <list>
#include <random>
#include <set>

namespace gestured::testing {
namespace {

/// Checks that what one listener hears is paired.
struct Ledger {
    void hear(const InputEvent& event) {
        if (event.phase == Phase::begin)
            EXPECT_TRUE(open.insert(event.id).second);
        else if (event.phase == Phase::update)
            EXPECT_TRUE(open.contains(event.id));
        else
            EXPECT_EQ(open.erase(event.id), event.type == Type::tap ? 0U : 1U);
    }

    std::set<std::uint64_t> open;
    Registration registration;
};

/// A game that does everything it may, at random, between frames and from its callbacks.
class Chaos {
public:
    explicit Chaos(unsigned seed) : random_(seed), player_({.merge_updates = seed % 2 == 0}) {}

    /// Returns how many events the callbacks heard.
    int run() {
        for (int step = 0; step < 600; ++step) {
            move_a_finger();
            if (pick(6) == 0)
                meddle();
            if (pick(4) == 0)
                frame();
        }
        for (int finger = 0; finger < 4; ++finger)
            player_.up(finger);
        frame();
        player_.frame();
        for (const InputEvent& event : player_.polled.events)
            poller_.hear(event);

        EXPECT_THAT(poller_.open, IsEmpty());
        for (const Ledger& ledger : ledgers_)
            EXPECT_TRUE(ledger.open.empty() || !ledger.registration);
        EXPECT_FALSE(player_.input->touching());
        return heard_;
    }

private:
    int pick(int count) { return static_cast<int>(random_() % count); }
    Point anywhere() { return {1.0 * pick(300), 1.0 * pick(200)}; }

    void move_a_finger() {
        const int finger = pick(4);
        player_.wait(pick(12) == 0 ? 450ms : 10ms);
        switch (pick(16)) {
        case 0: player_.down(finger, {100.0 + pick(100), 50.0 + pick(100)}); break;
        case 1:
        case 2:
        case 3: player_.up(finger); break;
        case 4: player_.palm(pick(8)); break;
        default: player_.move({{finger, {pick(9) - 3.0, pick(9) - 4.0}}}, 5ms);
        }
    }

    void frame() {
        if (pick(4) == 0)
            player_.input->dispatch();
        else
            player_.frame();
    }

    void meddle() {
        Input& input = *player_.input;
        switch (pick(10)) {
        case 0: input.set_paused(pick(3) == 0); break;
        case 1: input.set_ignoring(pick(5) == 0); break;
        case 2: input.claim(); break;
        case 3: input.set_zones({{"zone", {anywhere(), {80, 80}}}}); break;
        case 4: input.set_viewport({.screen = {300, 200}, .size = {200.0 + pick(200), 200}}); break;
        case 5:
            if (!ledgers_.empty())
                std::next(ledgers_.begin(), pick(static_cast<int>(ledgers_.size())))
                    ->registration.reset();
            break;
        default:
            if (ledgers_.size() < 40)
                listen(ledgers_.emplace_back());
        }
    }

    void listen(Ledger& ledger) {
        const auto hear = [this, &ledger](const InputEvent& event) {
            ++heard_;
            ledger.hear(event);
            if (pick(20) == 0)
                meddle();
        };
        const auto type = static_cast<Type>(pick(5));
        const bool when_paused = pick(2) == 0;
        ledger.registration =
            type == Type::touch
                ? player_.input->on_touch(On::any, hear,
                                          {.priority = pick(3), .when_paused = when_paused})
                : player_.input->bind(type, any_fingers, On::any, hear,
                                      {.when_paused = when_paused});
    }

    std::mt19937 random_;
    Player player_;
    Ledger poller_;
    std::list<Ledger> ledgers_;
    int heard_ = 0;
};

TEST(Chaos, WhoeverSawABeginGetsItsEndAndNobodyElseAnything) {
    int heard = 0;
    for (unsigned seed = 0; seed < 200 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        heard += Chaos(seed).run();
    }
    EXPECT_GT(heard, 20'000);
}

} // namespace
} // namespace gestured::testing
