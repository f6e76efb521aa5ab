#include "tests/unit/library/player.hpp"

#include <gestured/input.h>

#include <pthread.h>

#include <cerrno>
#include <cstddef>
#include <cstring>

namespace gestured::testing {
namespace {

using ::testing::HasSubstr;

struct CApi : ::testing::Test {
    CApi() {
        const gestured_input_options options{.local = true, .merge_updates = true};
        input = gestured_input_new(&options);
    }
    ~CApi() override { gestured_input_free(input); }

    void feed(int what, double x, double y, std::int64_t time_ms) const {
        ASSERT_EQ(gestured_input_feed(input, what, 0, x, y, time_ms * 1000), 0);
    }
    void tap(double x, double y, std::int64_t time_ms) const {
        feed(GESTURED_FEED_DOWN, x, y, time_ms);
        feed(GESTURED_FEED_UP, x, y, time_ms + 25);
    }
    static void count(const gestured_event* /*event*/, void* calls) { ++*static_cast<int*>(calls); }

    gestured_input* input;
    const gestured_event* events = nullptr;
};

TEST_F(CApi, PollsEventsInTheGamesCoordinates) {
    const gestured_viewport viewport{.screen = {600, 400}, .bottom_left = true};
    const gestured_zone zone{"low", {0, 0, 600, 200}, GESTURED_TYPE_BIT(GESTURED_SWIPE)};
    ASSERT_EQ(gestured_input_set_viewport(input, &viewport), 0);
    ASSERT_EQ(gestured_input_set_zones(input, &zone, 1), 0);
    feed(GESTURED_FEED_DOWN, 0.5, 0.75, 0);
    for (int step = 1; step <= 10; ++step)
        feed(GESTURED_FEED_MOVE, 0.5, 0.75 - 0.05 * step, 10L * step);

    ASSERT_EQ(gestured_input_poll(input, &events), 4);
    const gestured_event& swipe = events[3];
    EXPECT_STREQ(gestured_type_name(swipe.type), "swipe");
    EXPECT_STREQ(gestured_phase_name(swipe.phase), "update");
    EXPECT_STREQ(gestured_direction_name(swipe.direction), "up");
    EXPECT_STREQ(gestured_edge_name(swipe.edge), "none");
    EXPECT_STREQ(swipe.zone, "low");
    EXPECT_EQ(swipe.duration_us, 100'000);
    EXPECT_THAT(swipe.start, IsAt(300, 100));
    EXPECT_THAT(swipe.points[0], IsAt(300, 300));
    EXPECT_THAT(swipe.travel_mm, IsAt(0, -100));
    EXPECT_NEAR(events[1].change.travel.y + swipe.change.travel.y, 200, tolerance);

    gestured_finger finger{};
    EXPECT_EQ(gestured_input_fingers(input, &finger, 1), 1U);
    EXPECT_EQ(finger.id, swipe.touches[0]);
    EXPECT_TRUE(gestured_input_touching(input));
    EXPECT_THAT(gestured_input_location(input), IsAt(300, 300));
    EXPECT_TRUE(gestured_input_is_down(input, GESTURED_SWIPE, 1, "low"));
    EXPECT_FALSE(gestured_input_is_down(input, GESTURED_SWIPE, 1, ""));
    EXPECT_STREQ(gestured_state_name(gestured_input_state(input)), "active");
}

TEST_F(CApi, BindsClaimsPausesAndIgnores) {
    int taps = 0;
    int presses = 0;
    const gestured_rect area{0, 0, 0.5, 0.5};
    const gestured_touch_options options{.claims = true, .when_paused = true, .area = &area};
    auto* binding =
        gestured_input_bind(input, GESTURED_TAP, 1, GESTURED_ON_RELEASED, count, &taps, nullptr);
    auto* recipient = gestured_input_on_touch(input, GESTURED_ON_UP, count, &presses, &options);
    const auto tap_both = [&](std::int64_t time_ms) {
        tap(0.25, 0.25, time_ms);
        tap(0.75, 0.75, time_ms + 500);
        EXPECT_EQ(gestured_input_dispatch(input), 0);
        return std::pair(taps, presses);
    };

    EXPECT_EQ(tap_both(0), std::pair(1, 1));
    gestured_input_set_paused(input, true);
    EXPECT_TRUE(gestured_input_paused(input));
    EXPECT_EQ(tap_both(1000), std::pair(1, 2));
    gestured_input_set_ignoring(input, true);
    EXPECT_TRUE(gestured_input_ignoring(input));
    EXPECT_EQ(tap_both(2000), std::pair(1, 2));
    gestured_registration_free(binding);
    gestured_registration_free(recipient);
}

TEST_F(CApi, ACallbackFreesTheInputAndTheRegistrationOutlivesIt) {
    const auto free_input = [](const gestured_event*, void* owner) {
        gestured_input_free(std::exchange(*static_cast<gestured_input**>(owner), nullptr));
    };
    auto* handle = gestured_input_bind(input, GESTURED_TAP, 1, GESTURED_ON_ANY, free_input,
                                       static_cast<void*>(&input), nullptr);
    tap(0.5, 0.5, 0);
    EXPECT_EQ(gestured_input_poll(input, &events), 0);
    EXPECT_EQ(input, nullptr);
    gestured_registration_free(handle);
}

#define SAME_PLACE(member) (offsetof(gestured_event, member) == offsetof(InputEvent, member))
static_assert(SAME_PLACE(type) && SAME_PLACE(phase) && SAME_PLACE(direction) && SAME_PLACE(edge) &&
              SAME_PLACE(after_hold) && SAME_PLACE(has_position) && SAME_PLACE(id) &&
              SAME_PLACE(device) && SAME_PLACE(fingers) && SAME_PLACE(index) && SAME_PLACE(count) &&
              SAME_PLACE(position) && SAME_PLACE(start) && SAME_PLACE(velocity) &&
              SAME_PLACE(travel_mm) && SAME_PLACE(velocity_mm_s) && SAME_PLACE(scale) &&
              SAME_PLACE(angle_deg) && SAME_PLACE(change.zoom) && SAME_PLACE(zone) &&
              SAME_PLACE(points) && SAME_PLACE(touches));

TEST_F(CApi, EventsComeAtTheStrideOfAnOlderOrNewerHeader) {
    std::int64_t time_ms = 0;
    for (const std::size_t size : {offsetof(gestured_event, zone), sizeof *events + 16}) {
        tap(0.25, 0.5, time_ms += 1000);
        ASSERT_EQ(gestured_input_poll_sized(input, &events, size), 3);
        const char* const second = reinterpret_cast<const char*>(events) + size;
        gestured_event event{};
        std::memcpy(&event, second, std::min(size, sizeof event));
        EXPECT_EQ(event.type, GESTURED_TAP);
        EXPECT_THAT(event.position, IsAt(0.25, 0.5));
        for (std::size_t i = sizeof event; i < size; ++i)
            EXPECT_EQ(second[i], 0);
    }
}

TEST_F(CApi, OptionsOfAnOlderOrNewerHeaderAreTakenUnlessTheySetSomethingUnknown) {
    struct {
        gestured_viewport known{.screen = {600, 400}, .size = {60, 60}, .stretch = true};
        double later = 0;
    } newer;
    gestured_rect picture{};
    const std::size_t older = offsetof(gestured_viewport, bottom_left);
    ASSERT_EQ(gestured_viewport_picture_sized(&newer.known, &picture, older), 0);
    EXPECT_EQ(picture.width, 400);
    ASSERT_EQ(gestured_viewport_picture_sized(&newer.known, &picture, sizeof newer), 0);
    EXPECT_EQ(picture.width, 600);
    newer.later = 1;
    EXPECT_EQ(gestured_viewport_picture_sized(&newer.known, &picture, sizeof newer), -EINVAL);
    EXPECT_THAT(gestured_last_error(), HasSubstr("newer"));
}

/// Runs `work` in a thread whose cancellation is pending, and returns whether that ended it.
bool is_cancelled(std::function<void()> work) {
    const auto run = [](void* argument) -> void* {
        pthread_cancel(pthread_self());
        (*static_cast<std::function<void()>*>(argument))();
        return nullptr;
    };
    pthread_t thread{};
    void* result = nullptr;
    pthread_create(&thread, nullptr, run, &work);
    pthread_join(thread, &result);
    return result == PTHREAD_CANCELED;
}

TEST_F(CApi, AThreadMayBeCancelledWhileItWaitsOrIsCalledBack) {
    EXPECT_TRUE(is_cancelled([&] { gestured_input_wait(input, -1); }));

    const auto cancellation_point = [](const gestured_event*, void*) { pthread_testcancel(); };
    auto* handle = gestured_input_on_touch(input, GESTURED_ON_UP, cancellation_point, {}, {});
    tap(0.5, 0.5, 0);
    EXPECT_TRUE(is_cancelled([&] { gestured_input_dispatch(input); }));
    gestured_registration_free(handle);
    EXPECT_FALSE(is_cancelled([&] { gestured_input_free(std::exchange(input, nullptr)); }));
}

TEST_F(CApi, ReadsThresholdsAndHearsWarnings) {
    double value = 0;
    EXPECT_EQ(gestured_input_threshold(input, 0, "hold_ms", &value), 0);
    EXPECT_EQ(value, 400);
    EXPECT_EQ(gestured_input_threshold(input, 0, "hold", &value), -EINVAL);
    EXPECT_EQ(gestured_input_threshold(input, 3, "hold_ms", &value), -EINVAL);
    EXPECT_EQ(gestured_input_devices(input, nullptr, 0), 0U);
    EXPECT_FALSE(gestured_input_hears_touchscreen(input));

    std::string warning;
    const auto keep = [](const char* line, void* text) { *static_cast<std::string*>(text) = line; };
    gestured_input_on_warning(input, keep, &warning);
    const gestured_bind_options options{.zone = "nowhere"};
    auto* binding =
        gestured_input_bind(input, GESTURED_TAP, 1, GESTURED_ON_ANY, count, nullptr, &options);
    gestured_input_dispatch(input);
    gestured_registration_free(binding);
    EXPECT_THAT(warning, HasSubstr("nowhere"));
}

TEST_F(CApi, NoExceptionCrossesIt) {
    const auto fail = [](const gestured_event*, void*) { throw 7; };
    auto* handle = gestured_input_on_touch(input, GESTURED_ON_DOWN, fail, nullptr, nullptr);
    tap(0.5, 0.5, 0);
    EXPECT_EQ(gestured_input_dispatch(input), -EIO);
    gestured_registration_free(handle);
}

TEST_F(CApi, BadArgumentsFailWithAMessage) {
    const gestured_threshold threshold{"slop", 4};
    const gestured_input_options options{
        .local = true, .thresholds = &threshold, .threshold_count = 1};
    EXPECT_EQ(gestured_input_new(&options), nullptr);
    EXPECT_EQ(errno, EINVAL);
    EXPECT_THAT(gestured_last_error(), HasSubstr("slop"));

    EXPECT_EQ(gestured_input_bind(input, 256, 1, GESTURED_ON_ANY, count, nullptr, nullptr),
              nullptr);
    EXPECT_EQ(gestured_input_on_touch(input, GESTURED_ON_ANY, nullptr, nullptr, nullptr), nullptr);
    EXPECT_EQ(gestured_input_feed(input, 9, 0, 0, 0, GESTURED_NOW), -EINVAL);
    EXPECT_EQ(gestured_input_poll(input, nullptr), -EINVAL);
    EXPECT_EQ(gestured_input_set_zones(input, nullptr, 1), -EINVAL);
    const std::vector<gestured_zone> zones(1000, {"zone", {0, 0, 1, 1}});
    EXPECT_EQ(gestured_input_set_zones(input, zones.data(), zones.size()), -EINVAL);
    EXPECT_THAT(gestured_last_error(), HasSubstr("at most 60"));

    EXPECT_EQ(gestured_input_dispatch(nullptr), -EINVAL);
    EXPECT_FALSE(gestured_input_touching(nullptr));
    EXPECT_STREQ(gestured_type_name(-1), "");
    gestured_registration_free(nullptr);
}

} // namespace
} // namespace gestured::testing
