#include "tests/unit/library/player.hpp"

#include <gestured/controls.hpp>

namespace gestured::testing {
namespace {

struct Viewer : Player {
    explicit Viewer(controls::CameraOptions options = {}, Duration frame = 10ms)
        : camera(*input, std::move(options)) {
        frame_time = frame;
        after_frame = [this] { camera.update(input->now()); };
    }

    controls::Camera2D camera;
};

TEST(Camera, KeepsTheWorldUnderTheFingersWithinItsZoomLimits) {
    Viewer viewer({.max_zoom = 3});
    viewer.down(0, {100, 100}).move({{0, {40, 20}}}).wait(300ms).up(0).wait(1s);
    EXPECT_THAT(viewer.camera.to_world({140, 120}), IsAt(100, 100));

    viewer.down(0, {120, 120}).down(1, {160, 120}).move({{0, {-20, 10}}, {1, {20, 10}}}).frame();
    EXPECT_NEAR(viewer.camera.zoom(), 2, 1e-6);
    EXPECT_THAT(viewer.camera.to_world({140, 130}), IsAt(100, 100));
    viewer.move({{0, {-60, 0}}, {1, {60, 0}}}).frame();
    EXPECT_EQ(viewer.camera.zoom(), 3);
    EXPECT_THAT(viewer.camera.to_world({140, 130}), IsAt(100, 100));
}

TEST(Camera, DoesNotJumpWhenOneGestureTakesOverAnothersFingers) {
    Viewer viewer;
    viewer.down(0, {80, 100}).down(1, {120, 100}).move({{0, {60, 0}}, {1, {60, 0}}}, 400ms);
    viewer.move({{0, {-20, 0}}, {1, {20, 0}}}, 400ms).frame();
    EXPECT_NEAR(viewer.camera.zoom(), 2, 1e-6);
    EXPECT_NEAR(viewer.camera.to_world({160, 100}).x, 100, 0.01);

    Viewer joined;
    joined.down(0, {50, 100}).move({{0, {30, 0}}}, 300ms).down(1, {120, 100});
    joined.move({{0, {80, 0}}, {1, {80, 0}}}, 800ms).frame();
    EXPECT_NEAR(joined.camera.to_world({160, 100}).x, 50, 0.01);
}

TEST(Camera, MadeBeforeTheViewportStillMoves) {
    Player player;
    player.input->set_viewport({});
    const controls::Camera2D camera(*player.input, {.inertia = 0ms});
    player.input->set_viewport({.size = {300, 200}});
    player.swipe({50, 100}, {100, 0}).frame();
    EXPECT_THAT(camera.offset(), IsAt(100, 0));
}

TEST(Camera, StaysWhereItRestedWhenATouchBringsANewClock) {
    Viewer viewer;
    viewer.swipe({50, 100}, {100, 0}).wait(3s);
    const Point rest = viewer.camera.offset();
    viewer.now = 0s;
    viewer.next_frame = 10ms;
    viewer.tap({50, 50});
    EXPECT_THAT(viewer.camera.offset(), IsAt(rest.x, rest.y));
}

TEST(Camera, GlidesAfterAFlingAndComesToRest) {
    Viewer viewer({.inertia = 200ms});
    viewer.down(0, {50, 100}).move({{0, {100, 0}}}).up(0).wait(100ms);
    EXPECT_TRUE(viewer.camera.moving());
    viewer.wait(2s);
    EXPECT_FALSE(viewer.camera.moving());
    EXPECT_NEAR(viewer.camera.offset().x, 100 + 1000 * 0.2, 1);
}

TEST(Camera, ATouchStopsItButNotOneOnAButton) {
    Viewer viewer({.inertia = 200ms});
    const controls::Button button(*viewer.input, {.area = {{0, 0}, {30, 30}}});
    viewer.down(0, {50, 100}).move({{0, {100, 0}}}).up(0).wait(50ms);
    viewer.down(1, {10, 10}).wait(150ms).tap({200, 100});
    EXPECT_NEAR(viewer.camera.offset().x, 100 + 200 * (1 - std::exp(-1)), 0.5);
}

TEST(Camera, EndsInTheSamePlaceAtAnyFrameRate) {
    const auto play = [](Duration frame) {
        Viewer viewer({.bounds = Rect{{-500, -500}, {1200, 900}}, .edge_margin = 20}, frame);
        viewer.down(0, {50, 50}).move({{0, {60, 90}}}).up(0).wait(233ms).tap({150, 100});
        viewer.down(0, {120, 120}).down(1, {160, 120}).move({{0, {-9, 0}}, {1, {9, -4}}});
        viewer.up(0).up(1).wait(700ms).tap({290, 100}, 777ms);
        viewer.down(0, {150, 150}).move({{0, {-30, -50}}}).up(0).wait(300ms).frame();
        return viewer.camera.to_world({});
    };
    const Point expected = play(1ms);
    for (const Duration frame : {7ms, 33ms, 250ms})
        EXPECT_THAT(play(frame), IsAt(expected.x, expected.y));
}

TEST(Camera, StaysWithinItsBoundsOrCentresThem) {
    Viewer viewer({.bounds = Rect{{0, 0}, {600, 100}}});
    EXPECT_THAT(viewer.camera.offset(), IsAt(0, 50));
    viewer.swipe({250, 100}, {-200, 50}).wait(2s);
    EXPECT_THAT(viewer.camera.offset(), IsAt(-300, 50));
    EXPECT_FALSE(viewer.camera.moving());
    viewer.camera.look_at({0, 0}, 4);
    EXPECT_THAT(viewer.camera.to_world({0, 0}), IsAt(0, 0));
}

TEST(Camera, ScrollsForAHoldOrAPointerAtTheEdgeButNotOverAMinimap) {
    Viewer viewer({.edge_margin = 20, .edge_speed = 100, .no_scroll = {{{250, 0}, {50, 50}}}});
    viewer.tap({290, 100}).tap({295, 20}, 1s).swipe({260, 20}, {-100, 0});
    EXPECT_THAT(viewer.camera.offset(), IsAt(0, 0));
    viewer.tap({290, 100}, 1400ms);
    EXPECT_THAT(viewer.camera.offset(), IsAt(-50, 0));

    viewer.frame();
    viewer.camera.set_pointer(Point{150, -5});
    viewer.wait(500ms).frame();
    viewer.camera.set_pointer(Point{299, 1});
    viewer.wait(500ms).frame();
    EXPECT_THAT(viewer.camera.offset(), IsAt(-50, 50));
}

TEST(Camera, LeavesToTheGameWhatItDoesNotAccept) {
    Viewer viewer({.accepts = [](const InputEvent& first) { return first.start.x > 100; }});
    viewer.swipe({50, 100}, {100, 0});
    EXPECT_THAT(viewer.camera.offset(), IsAt(0, 0));
}

TEST(Camera, FollowsTheEarliestOfTwoPeople) {
    Viewer viewer({.inertia = 0ms});
    viewer.input->set_options({.source = InputSource::local, .thresholds = {{"reach_mm", 100}}});
    viewer.down(0, {20, 50}).move({{0, {0, 10}}}).down(1, {280, 50});
    viewer.move({{0, {0, 30}}, {1, {-40, 0}}}).up(0).up(1).wait(1s);
    EXPECT_THAT(viewer.camera.offset(), IsAt(0, 40));
}

TEST(Camera, GlidesOnWhenTheGamesClockGoesBack) {
    Viewer viewer({.inertia = 200ms});
    viewer.down(0, {50, 100}).move({{0, {100, 0}}}).up(0).wait(100ms).frame();
    const Point before = viewer.camera.offset();
    viewer.now = viewer.next_frame = 0s;
    viewer.frame();
    EXPECT_EQ(viewer.camera.offset(), before);
    viewer.wait(2s);
    EXPECT_NEAR(viewer.camera.offset().x, 300, 1);
}

TEST(Camera, BadOptionsAreRefusedAndChangeNothing) {
    Viewer viewer;
    EXPECT_THROW(viewer.camera.set_options({.min_zoom = 5}), std::invalid_argument);
    EXPECT_THROW(viewer.camera.set_options({.bounds = Rect{}}), std::invalid_argument);
    EXPECT_THROW(viewer.camera.look_at({NAN, 0}), std::invalid_argument);
    EXPECT_EQ(viewer.camera.zoom(), 1);
}

} // namespace
} // namespace gestured::testing
