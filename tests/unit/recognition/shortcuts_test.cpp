// What a subscriber without positions may hear.
#include "tests/unit/recognition/script.hpp"

#include <random>

namespace gestured::test {
namespace {

TEST(Shortcuts, CannotSpellOutTyping) {
    Script s({.positions = false});
    const Script::Places two{{0, {100, 100}}, {1, {140, 100}}};
    s.tap({50, 50}).wait(1s).down(two).wait(80ms).up({0, 1}).wait(1s);
    s.down({{0, {50, 50}}}).wait(1s).drag({{0, {50, 0}}}, 100ms).up({0}).wait(1s);
    EXPECT_THAT(s.output.events, IsEmpty());

    s.down({{0, {2, 50}}}).drag({{0, {50, 0}}}, 100ms).up({0}).wait(1s).tap({50, 50}).wait(1s);
    s.down(two).down({{2, {120, 120}}}).wait(80ms).up({0, 1, 2}).wait(1s);
    s.down(two).wait(1s).drag({{0, {-17, 3}}, {1, {17, -3}}}, 200ms).up({0, 1});
    EXPECT_THAT(s.finish(), ElementsAre("swipe 1 end", "tap 3", "hold 2 begin", "hold 2 cancel",
                                        "pinch 2 end"));

    std::vector<std::uint64_t> ids;
    for (const Event& event : s.output.events) {
        ids.push_back(event.id);
        // Not only unflagged: the stream carries every field.
        const Event bare{.type = event.type,
                         .phase = event.phase,
                         .direction = event.direction,
                         .edge = event.edge,
                         .after_hold = event.after_hold,
                         .shortcut = true,
                         .id = event.id,
                         .device = 1,
                         .fingers = event.fingers,
                         .count = event.count,
                         .time = event.time,
                         .duration = event.duration,
                         .scale = event.scale,
                         .angle_deg = event.angle_deg};
        EXPECT_EQ(event, bare);
    }
    EXPECT_THAT(ids, ElementsAre(1, 2, 3, 3, 4));
    EXPECT_EQ(s.last().scale, 2);
    EXPECT_EQ(s.last().angle_deg, 0);
}

TEST(Shortcuts, NeedTravelAndFingersThatLandedTogether) {
    const auto heard = [](Duration apart, Millimetres first, Millimetres second) {
        Script s({.positions = false});
        s.down({{0, {100, 100}}}).wait(apart).down({{1, {140, 100}}});
        return s.drag({{0, first}, {1, second}}, 300ms).up({0, 1}).finish();
    };
    EXPECT_THAT(heard(100ms, {0, 16}, {0, 16}), ElementsAre("swipe 2 end"));
    EXPECT_THAT(heard(100ms, {0, 14}, {0, 14}), IsEmpty());
    EXPECT_THAT(heard(200ms, {0, 50}, {0, 50}), IsEmpty());
    EXPECT_THAT(heard(0ms, {-8, 0}, {8, 0}), ElementsAre("pinch 2 end"));
    EXPECT_THAT(heard(0ms, {-7, 0}, {7, 0}), IsEmpty());
    EXPECT_THAT(heard(0ms, {2, -9}, {-2, 9}), ElementsAre("pinch 2 end"));
    EXPECT_THAT(heard(200ms, {0, 0}, {50, 0}), IsEmpty());
}

TEST(Shortcuts, AnEdgeSwipeIsLongAndFairlyStraight) {
    const auto heard = [](Millimetres first, Millimetres then) {
        Script s({.positions = false});
        return s.down({{0, {2, 100}}})
            .drag({{0, first}}, 100ms)
            .drag({{0, then}}, 100ms)
            .up({0})
            .finish();
    };
    EXPECT_THAT(heard({20, 0}, {20, 12}), ElementsAre("swipe 1 end"));
    EXPECT_THAT(heard({7, 0}, {7, 0}), IsEmpty());
    EXPECT_THAT(heard({20, 0}, {0, 20}), IsEmpty());
}

class Person {
public:
    explicit Person(unsigned seed) : random_(seed) {}

    double between(double low, double high) {
        return std::uniform_real_distribution(low, high)(random_);
    }
    Duration ms(double low, double high) { return 10ms * std::llround(between(low, high) / 10); }

private:
    std::mt19937 random_;
};

TEST(Shortcuts, TypingGivesNone) {
    for (unsigned seed = 0; seed < 300; ++seed) {
        Person person(seed);
        Script s({.positions = false});
        // Two thumbs in turn, down to the screen's edge. Keys overlap, and slide by up to 4.5 mm.
        std::map<Time, std::vector<Contact>> frames;
        Time landing{};
        std::array<Time, 2> free_at{};
        for (std::uint16_t key = 0; key < 60; ++key) {
            const std::uint16_t thumb = key % 2;
            landing = std::max(landing + person.ms(40, 250), free_at.at(thumb));
            const Duration down = person.ms(40, 180);
            const Millimetres place{person.between(1, 148) + 150 * thumb, person.between(130, 199)};
            const Millimetres slide{person.between(-2, 2), person.between(-4, 0)};
            for (Duration t{}; t < down; t += 10ms)
                frames[landing + t].push_back(
                    {t == 0ms ? Contact::Change::landed : Contact::Change::moved, thumb,
                     place + slide * (1.0 * t / down)});
            frames[landing + down].push_back({Contact::Change::lifted, thumb});
            free_at.at(thumb) = landing + down + 60ms;
        }
        s.from_panel();
        const Time start = s.now;
        for (const auto& [time, contacts] : frames)
            s.wait(start + time - s.now).feed(contacts);
        ASSERT_THAT(s.finish(), IsEmpty()) << "seed " << seed;
    }
}

TEST(Shortcuts, UnlockPatternsBesideAThumbGiveNone) {
    for (unsigned seed = 0; seed < 1000; ++seed) {
        Person person(seed);
        const auto dot = [&] {
            return Millimetres{120 + 25 * std::floor(person.between(0, 3)),
                               70 + 25 * std::floor(person.between(0, 3))};
        };
        Script s({.positions = false});
        s.from_panel().down({{0, {person.between(1, 30), person.between(20, 180)}}});
        Millimetres at = dot();
        s.wait(person.ms(160, 2000)).down({{1, at}}).wait(person.ms(0, 500));
        for (int i = 0; i < 4; ++i) {
            const Millimetres next = dot();
            const Millimetres roll{person.between(-2, 2), person.between(-2, 2)};
            s.drag({{0, roll}, {1, next - std::exchange(at, next)}}, person.ms(80, 300));
        }
        ASSERT_THAT(s.up({1}).wait(person.ms(0, 500)).up({0}).finish(), IsEmpty()) << seed;
    }
}

} // namespace
} // namespace gestured::test
