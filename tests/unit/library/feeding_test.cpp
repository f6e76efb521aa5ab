// The times of fed contacts.

#include "tests/unit/library/player.hpp"

namespace gestured::testing {
namespace {

using ::testing::Contains;

TEST(GameClock, GoesOnFromWhereItWentBackTo) {
    for (const bool frame_first : {true, false}) {
        Player player;
        player.wait(60s).tap({50, 50}).frame();
        player.polled.events.clear();
        player.now = 0s;
        if (frame_first)
            player.frame();
        player.tap({100, 100}, 600ms).frame();
        EXPECT_THAT(player.polled.story(),
                    ElementsAre("touch begin", "hold begin", "hold end", "touch end"));
        EXPECT_EQ(player.polled.events.back().time, 600ms);
    }
}

TEST(GameClock, GoingBackCancelsWhatIsOpen) {
    Player player;
    player.down(0, {100, 100}).move({{0, {50, 0}}}).frame();
    player.polled.events.clear();
    player.now = 0s;
    player.frame().move({{0, {50, 0}}}).up(0).frame();
    EXPECT_THAT(player.polled.story(), ElementsAre("swipe cancel", "touch cancel"));
    EXPECT_EQ(player.input->now(), 100ms);
}

TEST(GameClock, AContactStampedBeforeItsFrameKeepsItsTimeAndCancelsNothing) {
    Player player;
    player.frame().down(0, {100, 100});
    for (int frame = 0; frame < 3; ++frame) {
        player.input->advance(player.now + 300ms);
        player.move({{0, {30, 0}}}, 300ms).frame();
    }
    const InputEvent end = player.up(0).frame().polled.only(Type::swipe).events.back();
    EXPECT_EQ(end.phase, Phase::end);
    EXPECT_NEAR(end.velocity_mm_s.x, 100, 1);
}

/// A flick at 600 mm/s, as a panel of 120 Hz reports it, all stamped alike.
void flick(Input& input, std::optional<Time> time) {
    input.feed(Feed::down, 0, {0.2, 0.5}, time);
    for (int i = 1; i <= 8; ++i)
        input.feed(Feed::move, 0, {0.2 + i * 5.0 / 300, 0.5}, time);
    input.feed(Feed::up, 0, {0.2 + 8 * 5.0 / 300, 0.5}, time);
}

TEST(Bursts, AFlickWithinOneFrameHasAVelocity) {
    for (const std::optional<Time> time : {std::optional<Time>(), std::optional<Time>(5s)}) {
        Input input({.source = InputSource::local});
        input.dispatch();
        flick(input, time);
        const Time fed = input.now();
        Heard heard;
        std::ranges::for_each(input.poll(), heard.callback());
        const InputEvent end = heard.only(Type::swipe).events.back();
        EXPECT_EQ(end.phase, Phase::end);
        EXPECT_NEAR(end.velocity_mm_s.x, 600, 30);
        EXPECT_LE(end.time, fed);
    }
}

TEST(Bursts, AFlingHasItsSpeedAtAnyFrameRateOnAnyPanel) {
    for (const Duration frame : {20ms, 40ms, 100ms})
        for (const Duration report : {4ms, 10ms})
            for (int last = -1; last < frame / report; ++last) {
                SCOPED_TRACE(std::to_string(frame.count()) + " " + std::to_string(report.count()) +
                             " " + std::to_string(last));
                Player player;
                // It lifts anywhere in a frame, even before its first report, and only frames have
                // times.
                const int reports = static_cast<int>(4 * frame / report) + last;
                for (int i = 0; i <= reports; ++i) {
                    const Time stamp = 1s + (i * report / frame + 1) * frame;
                    if (stamp != player.now)
                        player.frame().now = stamp;
                    player.feed(i == 0 ? Feed::down : Feed::move, 0,
                                {20 + 0.4 * static_cast<double>(i * report / 1ms), 100});
                }
                if (last < 0)
                    player.frame().now += frame;
                player.up(0).frame();
                EXPECT_NEAR(player.polled.only(Type::swipe).events.back().velocity_mm_s.x, 400, 40);
            }
}

TEST(Bursts, AFingerThatRestsBeforeItsLiftIsNotFlung) {
    Player player;
    player.down(0, {50, 100}).frame();
    for (int frame = 0; frame < 4; ++frame)
        player.wait(20ms)
            .feed(Feed::move, 0, {55.0 + 10 * frame, 100})
            .feed(Feed::move, 0, {60.0 + 10 * frame, 100})
            .frame();
    player.wait(200ms).up(0).frame();
    EXPECT_EQ(player.polled.only(Type::swipe).events.back().velocity_mm_s.x, 0);
}

TEST(Bursts, ExactTimesStayAsGiven) {
    Player player;
    player.down(0, {100, 100}).move({{0, {50, 0}}}, 15ms).up(0).frame();
    std::vector<Time> times;
    for (const InputEvent& touch : player.polled.only(Type::touch).events)
        times.push_back(touch.time - 1s);
    EXPECT_THAT(times, ElementsAre(0ms, 5ms, 10ms, 15ms, 15ms));
}

TEST(Thresholds, OfFedContactsAreTheDefaultsAndThenTheGames) {
    const Player player({.thresholds = {{"slop_mm", 7}}});
    EXPECT_THAT(player.input->thresholds(), Contains(std::pair("slop_mm", 7.0)));
    EXPECT_THAT(player.input->thresholds(), Contains(std::pair("hold_ms", 400.0)));
    EXPECT_THROW(player.input->thresholds(1), std::invalid_argument);
    EXPECT_THAT(player.input->devices(), IsEmpty());
}

} // namespace
} // namespace gestured::testing
