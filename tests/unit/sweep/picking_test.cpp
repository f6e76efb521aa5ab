#include "tests/unit/sweep/support.hpp"

namespace oracle {
namespace {

/// At (0, 0, 10), looking down z with a right angle of view. Clip depth is `scale z + offset` of
/// the eye's z.
Camera perspective(Depth depth, double scale, double offset) {
    return {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, scale, -1, 0, 0, offset - 10 * scale, 10}, depth};
}

/// Each has its near plane at 1, and the first two their far plane at 101.
const std::array cameras{perspective(Depth::minus_one_to_one, -1.02, -2.02),
                         perspective(Depth::zero_to_one, -1.01, -1.01),
                         perspective(Depth::minus_one_to_one, -1, -2),
                         perspective(Depth::one_to_zero, 0, 1)};

TEST(Picking, FindsWhatIsUnderTheFingerInEveryConvention) {
    const World world = world_of({Box{{5, 5, -1}, {1, 1, 1}}, Sphere{{10, 10, -10}, 1},
                                  Sphere{{0, 0, -5000}, 1}, Sphere{{0.25, 0.25, 9.5}, 0.1}});
    std::array<Hit, 4> room{};
    for (std::size_t i = 0; i < cameras.size(); ++i) {
        Camera camera = cameras[i];
        ASSERT_THAT(ids(world.pick_all(camera, {0.75, 0.25}, room)), ElementsAre(1, 2));
        EXPECT_THAT(room[0].point, is_at(5, 5, 0));
        EXPECT_EQ(world.pick(camera, {0.5, 0.5}).has_value(), i >= 2);
        EXPECT_FALSE(world.pick(camera, {0.75, 0.75}));
        camera.y_down = true;
        EXPECT_TRUE(world.pick(camera, {0.75, 0.75}));
        EXPECT_FALSE(World().pick(camera, {0.5, 0.5}));
    }
}

TEST(Picking, WorksInAFlatGameInPixels) {
    const Camera camera{{2.0 / 800, 0, 0, 0, 0, -2.0 / 600, 0, 0, 0, 0, -1, 0, -1, 1, 0, 1}};
    const World world = world_of({Sphere{{200, 150}, 30}, Box{{600, 450}, {20, 20, 0}}});
    EXPECT_EQ(world.pick(camera, {0.26, 0.25}).value().target, 1);
    EXPECT_EQ(world.pick(camera, {0.75, 0.76}).value().target, 2);
    EXPECT_FALSE(world.pick(camera, {0.5, 0.5}));
    EXPECT_THAT(world.cast(Cast::ray({0, 450}, {800, 450})).value().normal, is_at(-1, 0));
}

TEST(Picking, RefusesABadCamera) {
    EXPECT_THAT(refusal([] { World().pick({}, {}); }), HasSubstr("singular"));
    EXPECT_THAT(refusal([] { World().pick({{NAN}}, {}); }), HasSubstr("view_projection is nan"));
    EXPECT_THAT(refusal([] { World().pick(cameras[0], {INFINITY, 0}); }), HasSubstr("picture"));
}

TEST(Slicing, CutsAtEveryDepthInOrderAndOnce) {
    const World world = world_of({Sphere{{20, 0, -40}, 0.01}, Box{{-2, 0, 0}, {0.1, 0.1, 0.1}},
                                  Sphere{{0, 1, 0}, 0.9}, Sphere{{8, -4, 0}, 0.1}});
    const std::vector<PicturePoint> path{{0.1, 0.5}, {0.9, 0.5}, {0.9, 0.9}, {0.1, 0.1}};
    std::array<Hit, 8> room{};
    for (const Camera& camera : cameras) {
        ASSERT_THAT(ids(world.slice(camera, path, room)), ElementsAre(2, 1, 4, 3));
        EXPECT_NEAR(room[1].t, 0.75, 1e-3);
        EXPECT_NEAR(room[2].t, 1.5, 0.02);
    }
}

TEST(Slicing, FollowsAPathThroughTheWorld) {
    const World world = world_of({Sphere{{5, 5}, 1}, Sphere{{2, 0}, 0.5}});
    const std::vector<Vec3> path{{0, 0}, {5, 0}, {5, 10}, {0, -1}};
    std::array<Hit, 8> room{};
    ASSERT_THAT(ids(world.slice(path, 0.5, room)), ElementsAre(2, 1));
    EXPECT_NEAR(room[1].t, 1.35, 1e-5);
    EXPECT_THAT(ids(world.slice(path, 0.5, std::span(room).first(1))), ElementsAre(2));
    EXPECT_THAT(ids(world.slice(std::span(path).first(1), 2, room)), ElementsAre(2));
    EXPECT_THAT(world.slice({}, 2, room), IsEmpty());
}

} // namespace
} // namespace oracle
