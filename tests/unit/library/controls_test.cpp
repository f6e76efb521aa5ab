#include "tests/unit/library/player.hpp"

#include <gestured/controls.h>
#include <gestured/controls.hpp>

namespace gestured::testing {
namespace {

using controls::Button;
using controls::Joystick;
using controls::Predictor;

constexpr Rect corner{{0, 100}, {100, 100}};

TEST(Button, ClicksWhenItsLastFingerLiftsInside) {
    Player player;
    Heard presses;
    Heard clicks;
    const Button button(*player.input, {corner, presses.callback(), clicks.callback()});
    player.down(0, {20, 150}).wait(20ms).down(1, {60, 150}).wait(50ms).up(0).frame();
    EXPECT_TRUE(button.down());
    EXPECT_EQ(presses.events.size(), 2U);
    EXPECT_THAT(clicks.events, IsEmpty());
    player.up(1).frame();
    EXPECT_FALSE(button.down());
    EXPECT_EQ(clicks.events.size(), 1U);

    player.swipe({50, 150}, {100, 0}).down(0, {50, 150}).wait(50ms).palm(0).tap({200, 50}).frame();
    EXPECT_EQ(presses.events.size(), 4U);
    EXPECT_EQ(clicks.events.size(), 1U);
    EXPECT_THAT(player.polled.story(), ElementsAre("touch begin", "tap end", "touch end"));
}

TEST(Button, MayBeDestroyedByItsOwnClick) {
    Player player;
    std::optional<Button> button;
    button.emplace(*player.input, controls::ButtonOptions{
                                      .area = corner, .on_click = [&](auto&) { button.reset(); }});
    player.tap({50, 150}).frame().tap({50, 150}).frame();
    EXPECT_FALSE(button);
    EXPECT_THAT(player.polled.only(Type::tap).story(), ElementsAre("tap end"));
}

TEST(Button, LeavesItsAreaToGesturesWhilePausedOrGone) {
    Player player;
    std::optional button = Button(*player.input, {.area = corner});
    player.frame().input->set_paused(true);
    player.tap({50, 150}).frame().input->set_paused(false);
    player.tap({50, 150}).frame();
    EXPECT_EQ(player.polled.only(Type::tap).events.size(), 1U);
    button.reset();
    player.tap({50, 150}).frame();
    EXPECT_EQ(player.polled.only(Type::tap).events.size(), 2U);
}

TEST(Joystick, TiltsFromItsDeadZoneToItsRadius) {
    Player player;
    const Joystick stick(*player.input, {.area = corner, .radius = 40, .dead_zone = 0.25});
    player.down(0, {55, 150}).frame();
    EXPECT_TRUE(stick.state().held);
    EXPECT_THAT(stick.tilt(), IsAt(0, 0));
    player.move({{0, {20, 0}}}).frame();
    EXPECT_THAT(stick.tilt(), IsAt(0.5, 0));
    player.move({{0, {65, -120}}}).frame();
    EXPECT_THAT(stick.tilt(), IsAt(0.6, -0.8));
    EXPECT_THAT(stick.state().knob, IsAt(74, 118));
    player.up(0).frame();
    EXPECT_FALSE(stick.state().held);
    EXPECT_THAT(stick.tilt(), IsAt(0, 0));
}

TEST(Joystick, AFloatingOneIsCentredWhereTheThumbLands) {
    Player player;
    const Joystick stick(*player.input,
                         {.area = corner, .radius = 20, .dead_zone = 0, .floating = true});
    player.down(0, {10, 110}).move({{0, {0, 10}}}).frame();
    EXPECT_THAT(stick.state().centre, IsAt(10, 110));
    EXPECT_THAT(stick.tilt(), IsAt(0, 0.5));
    player.input->set_paused(true);
    player.frame();
    EXPECT_THAT(stick.tilt(), IsAt(0, 0));
}

TEST(Joystick, NoOtherFingerDisturbsIt) {
    Player player;
    const Joystick stick(*player.input, {.area = corner});
    player.down(0, {50, 150}).move({{0, {50, 0}}});
    for (const Millimetres brush : {Millimetres{20, 120}, Millimetres{110, 150}}) {
        player.down(1, brush).move({{1, {0, 20}}}, 200ms).frame();
        EXPECT_THAT(stick.tilt(), IsAt(1, 0));
        player.up(1).wait(300ms).frame();
        EXPECT_THAT(stick.tilt(), IsAt(1, 0));
    }
}

TEST(Joystick, AThumbThatLandedOnItDuringAPauseJoinsNoGesture) {
    Player player;
    const Joystick stick(*player.input, {.area = corner});
    player.frame().input->set_paused(true);
    player.down(0, {50, 150}).wait(200ms).frame().input->set_paused(false);
    player.frame().down(1, {150, 150}).move({{0, {-20, 0}}, {1, {60, 0}}}).frame();
    EXPECT_TRUE(player.input->is_down(Type::swipe, 1));
    EXPECT_THAT(player.polled.only(Type::pinch).events, IsEmpty());
}

TEST(Controls, BadOptionsAreRefused) {
    Player player;
    EXPECT_THROW(Button(*player.input, {}), std::invalid_argument);
    EXPECT_THROW(Joystick(*player.input, {.area = corner, .dead_zone = 1}), std::invalid_argument);
    EXPECT_THROW(Joystick(*player.input, {.area = corner, .radius = NAN}), std::invalid_argument);
}

/// The error of a guess 16 ms ahead, after each report of a finger at `x(ms)`.
template <typename Path>
std::vector<double> errors_along(Path x, Duration report, int reports) {
    Player player;
    const Predictor predictor(*player.input);
    std::vector<double> errors;
    for (int i = 0; i < reports; ++i) {
        const auto ms = static_cast<double>(i * report / 1ms);
        player.feed(i == 0 ? Feed::down : Feed::move, 0, {x(ms), 100}).frame();
        const auto guess = predictor.position(player.input->fingers()[0].id, player.now, 16ms);
        errors.push_back(guess->x - x(ms + 16));
        player.wait(report);
    }
    return errors;
}

TEST(Predictor, IsExactForASteadyFingerAtAnyRate) {
    for (const Duration report : {1ms, 8ms, 17ms}) {
        const auto errors = errors_along([](double ms) { return 20 + ms / 4; }, report, 60);
        EXPECT_THAT(std::span(errors).subspan(1), ::testing::Each(::testing::DoubleNear(0, 1e-6)));
    }
}

TEST(Predictor, HardlyPassesAFingerThatEasesToAStop) {
    const auto eased = [](double ms) {
        return 20 + 50 * (1 - std::cos(std::min(ms / 400, 1.0) * M_PI));
    };
    const auto errors = errors_along(eased, 8ms, 60);
    EXPECT_LT(*std::max_element(errors.begin() + 48, errors.end()), 0.5);
    EXPECT_NEAR(errors.back(), 0, tolerance);
}

TEST(Predictor, StaysOnAFingerThatHasStoppedDead) {
    Player player;
    const Predictor predictor(*player.input);
    const Joystick claimant(*player.input, {.area = corner});
    player.down(0, {50, 150}).move({{0, {100, 0}}}).frame();
    const std::uint64_t id = player.input->fingers()[0].id;
    EXPECT_THAT(*predictor.position(id, player.now + 4ms, 16ms), IsAt(170, 150));
    EXPECT_THAT(*predictor.position(id, player.now, 1h), IsAt(200, 150));
    EXPECT_THAT(*predictor.position(id, player.now + 11ms, 16ms), IsAt(150, 150));
    player.up(0).frame();
    EXPECT_FALSE(predictor.position(id, player.now, 16ms));
}

TEST(ControlsInC, WorkAsInCppAndOutliveTheirInput) {
    const gestured_input_options local{.local = true};
    gestured_input* input = gestured_input_new(&local);
    int clicks = 0;
    const gestured_button_options button_options{
        .area = {0.8, 0.8, 0.2, 0.2},
        .on_click = [](const gestured_event*, void* count) { ++*static_cast<int*>(count); },
        .user_data = &clicks};
    const gestured_joystick_options stick_options{.area = {0, 0.8, 0.2, 0.2}, .dead_zone = -1};
    const gestured_camera2d_options camera_options{.inertia_us = -1};
    auto* button = gestured_button_new(input, &button_options);
    auto* stick = gestured_joystick_new(input, &stick_options);
    auto* camera = gestured_camera2d_new(input, &camera_options);
    auto* predictor = gestured_predictor_new(input);
    EXPECT_EQ(gestured_joystick_new(input, nullptr), nullptr);

    gestured_input_feed(input, GESTURED_FEED_DOWN, 0, 0.5, 0.5, 0);
    gestured_input_feed(input, GESTURED_FEED_DOWN, 1, 0.15, 0.9, 0);
    gestured_input_feed(input, GESTURED_FEED_DOWN, 2, 0.9, 0.9, 0);
    for (std::int64_t i = 1; i <= 10; ++i)
        gestured_input_feed(input, GESTURED_FEED_MOVE, 0, 0.5 + 0.01 * static_cast<double>(i), 0.5,
                            i * 10'000);
    gestured_input_dispatch(input);
    EXPECT_TRUE(gestured_button_down(button));
    gestured_joystick_state state{};
    EXPECT_EQ(gestured_joystick_read(stick, &state), 0);
    EXPECT_THAT(state.tilt, IsAt(0.5, 0));
    gestured_finger finger{};
    gestured_input_fingers(input, &finger, 1);
    gestured_point ahead{};
    EXPECT_TRUE(gestured_predictor_position(predictor, finger.id, gestured_input_now(input), 10'000,
                                            &ahead));
    EXPECT_THAT(ahead, IsAt(0.61, 0.5));

    gestured_input_feed(input, GESTURED_FEED_UP, 0, 0.6, 0.5, 100'000);
    gestured_input_feed(input, GESTURED_FEED_UP, 2, 0.9, 0.9, 100'000);
    gestured_input_dispatch(input);
    gestured_input_free(input);
    EXPECT_EQ(clicks, 1);
    gestured_camera2d_update(camera, 900'000);
    EXPECT_FALSE(gestured_camera2d_moving(camera));
    EXPECT_THAT(gestured_camera2d_to_view(camera, {0, 0}), IsAt(0.1, 0));
    gestured_camera2d_look_at(camera, {3, 4}, 2);
    EXPECT_EQ(gestured_camera2d_zoom(camera), 2);
    EXPECT_THAT(gestured_camera2d_to_world(camera, {1, 0.5}), IsAt(3.25, 4));

    gestured_button_free(button);
    gestured_joystick_free(stick);
    gestured_camera2d_free(camera);
    gestured_predictor_free(predictor);
}

} // namespace
} // namespace gestured::testing
