#include "tests/unit/library/player.hpp"

#include <poll.h>

namespace gestured::testing {
namespace {

bool readable(int fd) {
    pollfd watched{.fd = fd, .events = POLLIN};
    return ::poll(&watched, 1, 0) == 1;
}

TEST(Frames, ABriefTapBetweenTwoFramesArrivesWithItsOwnTimes) {
    Player player;
    player.frame().wait(30ms).down(0, {100, 50}).wait(25ms).up(0).wait(45ms).frame();

    EXPECT_THAT(player.polled.story(), ElementsAre("touch begin", "tap end", "touch end"));
    const InputEvent& tap = player.polled.events[1];
    EXPECT_EQ(tap.time, 1055ms);
    EXPECT_EQ(tap.duration, 25ms);
    EXPECT_THAT(tap.position, IsAt(100, 50));
    EXPECT_THAT(player.input->poll(), IsEmpty());
}

TEST(Frames, ChangesAddUpToTheSameAtAnyFrameRate) {
    for (const bool merge : {false, true}) {
        std::optional<double> first_updates_angle;
        for (const int fps : {2, 10, 20, 60, 144, 1000}) {
            SCOPED_TRACE(std::to_string(fps) + (merge ? " merged" : ""));
            Player player({.merge_updates = merge});
            player.frame_time = Duration(1s) / fps;
            player.down(0, {130, 100}).down(1, {170, 100});
            player.move({{0, {20, -40}}, {1, {-20, 40}}}, 300ms);
            player.move({{0, {30, 10}}, {1, {30, 10}}}, 300ms).up(0).up(1).frame();

            InputEvent::Change sum;
            double updates_angle = 0;
            for (const InputEvent& event : player.polled.only(Type::pinch).events) {
                sum.travel += event.change.travel;
                sum.travel_mm += event.change.travel_mm;
                sum.scale += event.change.scale;
                sum.zoom *= event.change.zoom;
                sum.angle_deg += event.change.angle_deg;
                updates_angle += event.phase == Phase::update ? event.change.angle_deg : 0;
            }
            EXPECT_THAT(sum.travel, IsAt(30, 10));
            EXPECT_THAT(sum.travel_mm, IsAt(30, 10));
            EXPECT_NEAR(sum.scale, 1, tolerance);
            EXPECT_NEAR(sum.zoom, 2, tolerance);
            EXPECT_NEAR(sum.angle_deg, 90, 1e-6);
            EXPECT_NEAR(updates_angle, first_updates_angle.value_or(updates_angle), tolerance);
            first_updates_angle = updates_angle;
        }
    }
}

TEST(Frames, MergingLeavesOneUpdateOfEachGestureAndTouch) {
    Player player({.merge_updates = true});
    player.swipe({100, 100}, {50, 0}).swipe({100, 100}, {0, 50}).frame();
    EXPECT_EQ(player.polled.only(Type::swipe).events.size(), 6U);
    EXPECT_EQ(player.polled.only(Type::touch).events.size(), 6U);
}

TEST(Frames, WhatWasPolledEndsInALaterPollEvenAcrossADispatch) {
    Player player;
    player.down(0, {100, 100}).frame().wait(50ms).up(0);
    player.input->dispatch();
    EXPECT_THAT(player.frame().polled.story(), ElementsAre("touch begin", "touch end"));
}

TEST(Frames, WhatBeganInADispatchIsNeverPolled) {
    Player player;
    player.down(0, {100, 100}).move({{0, {20, 0}}});
    player.input->dispatch();
    EXPECT_THAT(player.move({{0, {20, 0}}}).up(0).frame().polled.story(), IsEmpty());
}

TEST(Frames, TheDescriptorIsReadableJustWhileThereIsWork) {
    Player player;
    const int fd = player.input->fd();
    EXPECT_FALSE(readable(fd));
    player.down(0, {100, 100});
    player.input->wait();
    player.frame();
    EXPECT_FALSE(readable(fd));

    player.input->advance(player.now + 1s);
    player.input->wait();
    EXPECT_EQ(player.input->poll().size(), 1U);
    player.input->set_ignoring(true);
    player.input->wait();
    EXPECT_EQ(player.input->poll().size(), 2U);
    EXPECT_FALSE(readable(fd));
    EXPECT_EQ(player.input->fd(), fd);
}

TEST(Feeding, WithoutTimesAHoldBeginsByTheRealClock) {
    Input input({.source = InputSource::local, .thresholds = {{"hold_ms", 50}}});
    input.feed(Feed::down, 7, {0.5, 0.5});
    while (!input.is_down(Type::hold)) {
        input.wait();
        input.dispatch();
    }
    EXPECT_THAT(input.location(), IsAt(0.5, 0.5));
}

TEST(Feeding, AClickThatSeemsToTakeNoTimeIsATap) {
    Player player;
    player.tap({100, 100}, 0ms).frame();
    EXPECT_THAT(player.polled.story(), ElementsAre("touch begin", "tap end", "touch end"));
}

TEST(Feeding, AHoveringMouseAndAClickOutsideTheWindowAreNothing) {
    Player player;
    player.feed(Feed::move, 0, {10, 10}).up(0).swipe({-5, 100}, {50, 0}).frame();
    EXPECT_THAT(player.polled.story(), IsEmpty());
}

TEST(Feeding, ALiftElsewhereIsMovement) {
    Player player;
    player.down(0, {100, 100}).wait(50ms).feed(Feed::up, 0, {150, 100}).frame();
    EXPECT_THAT(player.polled.only(Type::tap).story(), IsEmpty());
    EXPECT_THAT(player.input->location(), IsAt(150, 100));
}

TEST(Feeding, AMissedLiftCancelsTheOldContact) {
    Player player;
    player.down(0, {100, 100}).wait(50ms).tap({200, 100}).frame();
    EXPECT_THAT(player.polled.only(Type::touch).story(),
                ElementsAre("touch begin", "touch cancel", "touch begin", "touch end"));
}

TEST(Feeding, BadContactsAreRefused) {
    Player player;
    EXPECT_THROW(player.down(0, {NAN, 0}), std::invalid_argument);
    EXPECT_THROW(player.input->advance(Time::max()), std::invalid_argument);
    for (int finger = 0; finger < 256; ++finger)
        player.down(finger, {1.0 * finger, 100});
    EXPECT_THROW(player.down(256, {0, 0}), std::invalid_argument);
    EXPECT_EQ(player.frame().input->fingers().size(), 256U);
}

TEST(Options, ThresholdsAreTheGamesOwn) {
    Player player({.thresholds = {{"slop_mm", 20}}});
    player.swipe({100, 100}, {10, 0}).frame();
    EXPECT_THAT(player.polled.only(Type::tap).story(), ElementsAre("tap end"));

    player.input->set_options({.source = InputSource::local});
    player.swipe({100, 100}, {10, 0}).frame();
    EXPECT_THAT(player.polled.only(Type::swipe).story(),
                ElementsAre("swipe begin", "swipe update", "swipe end"));
}

TEST(Options, AnotherWindowSizeCancelsWhatIsDown) {
    Player player;
    player.down(0, {100, 100}).frame();
    player.input->set_options({.source = InputSource::local, .window_mm = {150, 100}});
    EXPECT_THAT(player.up(0).frame().polled.story(), ElementsAre("touch begin", "touch cancel"));
}

TEST(Options, BadOnesAreRefusedAndChangeNothing) {
    Player player;
    const InputOptions before = player.input->options();
    EXPECT_THAT([&] { player.input->set_options({.thresholds = {{"slop", 4}}}); },
                ::testing::ThrowsMessage<std::invalid_argument>(::testing::HasSubstr("slop")));
    EXPECT_THROW(player.input->set_options({.window_mm = {0, 100}}), std::invalid_argument);
    EXPECT_EQ(player.input->options(), before);
    EXPECT_EQ(player.input->state(), ConnectionState::active);
}

} // namespace
} // namespace gestured::testing
