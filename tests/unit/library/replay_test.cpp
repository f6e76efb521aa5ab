#include "tests/unit/library/player.hpp"

#include <gestured/controls.hpp>
#include <gestured/replay.h>
#include <gestured/replay.hpp>

#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <fstream>

namespace gestured::testing {
namespace {

namespace fs = std::filesystem;

struct Recording : ::testing::Test {
    ~Recording() override { fs::remove(path); }

    Heard replayed(Duration step) const {
        Input input({.source = InputSource::local});
        input.set_viewport({.size = {300, 200}});
        Heard heard;
        for (Replay replay(path); replay.play(input, step);)
            std::ranges::for_each(input.poll(), heard.callback());
        return heard;
    }

    const std::string path = ::testing::TempDir() + "replay-" + std::to_string(getpid());
    Player player;
};

TEST_F(Recording, GivesWhatWasFedAgainAtAnyFrameRate) {
    Recorder recorder(*player.input, path);
    player.tap({0, 0}, 0ms).tap({300, 200}, 600ms).swipe({50, 50}, {100, 33.3});
    player.down(0, {100, 100}).down(1, {150, 100}).move({{0, {-20, 5}}, {1, {30, 0}}});
    player.palm(1)
        .wait(30ms)
        .up(0)
        .wait(500ms)
        .down(1, {9, 9})
        .down(0, {80, 9})
        .wait(50ms)
        .up(1)
        .up(0);
    player.wait(500ms).frame();
    recorder.finish();
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);

    for (const Duration step : {Duration(1ms), Duration(100ms), Duration::max()}) {
        const Heard again = replayed(step);
        ASSERT_EQ(again.story(), player.polled.story());
        ASSERT_EQ(again.events.size(), player.polled.events.size());
        for (std::size_t i = 0; i < again.events.size(); ++i) {
            const InputEvent& first = player.polled.events[i];
            EXPECT_EQ(again.events[i].time, first.time - 1s);
            EXPECT_LT(length(again.events[i].position - first.position), 1e-3);
            EXPECT_LT(length(again.events[i].velocity - first.velocity), 0.1);
        }
    }
}

TEST_F(Recording, OutlastsARestartOfTheClockAndEndsWithACancel) {
    const Recorder recorder(*player.input, path);
    player.wait(10s).down(0, {50, 50}).wait(50ms).frame().now = 0s;
    player.tap({100, 100}, 600ms).down(0, {50, 50}).frame();
    EXPECT_THAT(replayed(16ms).story(),
                ElementsAre("touch begin", "touch cancel", "touch begin", "hold begin", "hold end",
                            "touch end", "touch begin", "touch cancel"));
}

TEST_F(Recording, KeepsAHoldThatBeganAfterTheLastContactAndTheSizeAtTheFirst) {
    const Recorder recorder(*player.input, path);
    player.input->set_options({.source = InputSource::local, .window_mm = {120, 80}});
    player.down(0, {50, 50}).wait(2s).frame();
    EXPECT_THAT(Replay(path).size(), IsAt(120, 80));
    EXPECT_THAT(replayed(16ms).story(),
                ElementsAre("touch begin", "hold begin", "hold cancel", "touch cancel"));
}

TEST_F(Recording, LetsAFingerBeClaimedEvenIfItIsAllPlayedInOneStep) {
    const Recorder recorder(*player.input, path);
    player.down(0, {40, 40}).down(1, {120, 100}).move({{0, {0, 30}}, {1, {80, 0}}}).up(1).frame();
    Player again;
    const controls::Joystick stick(*again.input, {.area = {{0, 0}, {90, 90}}});
    Heard swipes;
    again.bind(swipes, Type::swipe, 1);
    for (Replay replay(path); replay.play(*again.input, 1h);)
        again.input->dispatch();
    EXPECT_THAT(swipes.story(), ElementsAre("swipe begin", "swipe update", "swipe end"));
}

TEST_F(Recording, NeverReplacesAFileAndNamesOneThatIsNoRecording) {
    std::ofstream(path) << "a diary\n";
    EXPECT_THROW(Recorder(*player.input, path), std::system_error);
    EXPECT_EQ(fs::file_size(path), 8U);
    EXPECT_EQ(gestured_replay_new(path.c_str()), nullptr);
    EXPECT_THAT(gestured_last_error(), ::testing::HasSubstr(path));
}

TEST_F(Recording, KeepsItsWholeFramesWhenTheDiskIsFull) {
    Recorder recorder(*player.input, path);
    player.tap({50, 50}).frame();
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit full{fs::file_size(path) + 40, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &full);
    player.tap({90, 50}).frame();
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);

    EXPECT_THROW(recorder.finish(), std::system_error);
    EXPECT_THAT(replayed(1s).story(), ElementsAre("touch begin", "tap end", "touch end"));
}

TEST_F(Recording, InC) {
    const gestured_input_options local{.local = true, .window_mm = {120, 80}};
    gestured_input* input = gestured_input_new(&local);
    gestured_recorder* recorder = gestured_recorder_new(input, path.c_str());
    gestured_input_feed(input, GESTURED_FEED_DOWN, 0, 0.25, 0.5, 5'000'000);
    gestured_input_feed(input, GESTURED_FEED_UP, 0, 0.25, 0.5, 5'050'000);
    gestured_input_dispatch(input);
    EXPECT_EQ(gestured_recorder_finish(recorder), 0);

    gestured_replay* replay = gestured_replay_new(path.c_str());
    EXPECT_EQ(gestured_replay_length_us(replay), 50'000);
    EXPECT_THAT(gestured_replay_size_mm(replay), IsAt(120, 80));
    EXPECT_EQ(gestured_replay_play(replay, input, 0), -EINVAL);
    EXPECT_EQ(gestured_replay_play(replay, input, 2'000'000), 1);
    const gestured_event* events = nullptr;
    ASSERT_EQ(gestured_input_poll(input, &events), 3);
    EXPECT_THAT(events[1].position, IsAt(0.25, 0.5));
    EXPECT_EQ(gestured_replay_play(replay, input, 1'000'000), 0);
    gestured_replay_free(replay);
    gestured_input_free(input);
}

} // namespace
} // namespace gestured::testing
