#include "tests/unit/sweep/support.hpp"

#include <cerrno>

namespace oracle {
namespace {

class SweepInC : public testing::Test {
protected:
    void SetUp() override {
        const gestured_shape capsule{
            .kind = GESTURED_CAPSULE, .a = {1, 1, -1}, .b = {1, 1, 1}, .radius = 0.1};
        const gestured_shape box{
            .kind = GESTURED_BOX, .center = {5, 0, 0}, .half_extents = {1, 1, 1}};
        ASSERT_EQ(gestured_world_add(world, 1, &capsule, 1), 0);
        ASSERT_EQ(gestured_world_add(world, 2, &box, 2), 0);
    }
    void TearDown() override { gestured_world_free(world); }

    gestured_world* world = gestured_world_new();
    gestured_hit hit{};
};

TEST_F(SweepInC, Casts) {
    EXPECT_EQ(gestured_world_cast_ray(world, {}, {8, 0, 0}, nullptr, &hit, 1), 1);
    EXPECT_THAT(hit.point, is_at(4, 0));
    EXPECT_EQ(gestured_world_cast_sphere(world, {}, {8, 0, 0}, 1, nullptr, &hit, 1), 1);
    EXPECT_EQ(hit.target, 1);
    const gestured_filter second{.mask = 2};
    EXPECT_EQ(gestured_world_cast_capsule(world, {}, {0, 2, 0}, 0, {8, 0, 0}, &second, &hit, 1), 1);
    EXPECT_NEAR(hit.t, 0.5, 1e-5);

    const gestured_camera flat{{0.1, 0, 0, 0, 0, 0.1, 0, 0, 0, 0, -0.1, 0, 0, 0, 0, 1}};
    EXPECT_EQ(gestured_world_pick(world, &flat, {0.75, 0.5}, nullptr, &hit, 1), 1);
    EXPECT_THAT(hit.point, is_at(5, 0, 1));
    const std::array<gestured_picture_point, 2> swipe{{{0, 0.5}, {1, 0.5}}};
    EXPECT_EQ(gestured_world_slice(world, &flat, swipe.data(), 2, nullptr, &hit, 1), 1);
    EXPECT_NEAR(hit.t, 0.7, 1e-5);
    EXPECT_EQ(gestured_world_remove(world, 2), 0);
    EXPECT_EQ(gestured_world_slice(world, &flat, swipe.data(), 2, nullptr, &hit, 1), 0);
}

TEST_F(SweepInC, SwingsAndDraws) {
    const gestured_blade blade{.radius = 0.03};
    gestured_swing* swing = gestured_swing_new(&blade);
    const gestured_hit* hits = nullptr;
    EXPECT_EQ(gestured_world_move_by(world, 2, {-8, 0, 0}), 0);
    EXPECT_EQ(gestured_swing_begin(swing, along_x.hilt, along_x.tip), 0);
    EXPECT_EQ(
        gestured_swing_advance(swing, world, along_y.hilt, along_y.tip, nullptr, nullptr, &hits),
        2);
    int impacts = 0;
    const auto count = [](Vec3, Vec3, int kind, void* sum) {
        *static_cast<int*>(sum) += kind == GESTURED_LINE_IMPACT;
    };
    EXPECT_EQ(gestured_swing_draw(swing, count, &impacts), 0);
    EXPECT_EQ(impacts, 2 * 3);
    gestured_swing_free(swing);
}

TEST_F(SweepInC, WallsOwnersAndParries) {
    const std::array<Vec3, 3> corners{{{0, 0, -9}, {0, 0, 9}, {0, 9, 0}}};
    const std::array<std::uint32_t, 3> indices{0, 1, 2};
    gestured_mesh* mesh = gestured_mesh_new(corners.data(), 3, indices.data(), 1);
    gestured_hull* hull = gestured_hull_new(corners.data(), 3);
    const gestured_shape wall{.kind = GESTURED_MESH, .center = {0.3, 1, 0}, .mesh = mesh};
    const gestured_shape far_wall{.kind = GESTURED_HULL, .center = {-3, 0, 0}, .hull = hull};
    ASSERT_EQ(gestured_world_add(world, 3, &wall, 4), 0);
    ASSERT_EQ(gestured_world_add(world, 4, &far_wall, 4), 0);
    gestured_mesh_free(mesh);
    gestured_hull_free(hull);
    ASSERT_EQ(gestured_world_set_owner(world, 1, 77), 0);
    gestured_world* copy = gestured_world_new();
    ASSERT_EQ(gestured_world_copy(copy, world), 0);
    EXPECT_EQ(gestured_world_cast_ray(copy, {0, 1, 0}, {-9, 1, 0}, nullptr, &hit, 1), 1);
    EXPECT_THAT(hit.point, is_at(-3, 1));
    gestured_world_free(copy);

    const gestured_blade blade{.blocked_by = 4};
    gestured_swing *swing = gestured_swing_new(&blade), *guard = gestured_swing_new(&blade);
    gestured_swing_begin(swing, along_x.hilt, along_x.tip);
    const gestured_via via{0.9, on_circle(45, 0.5), on_circle(45, 1.7)};
    const Hit* hits = nullptr;
    ASSERT_EQ(gestured_swing_advance_via(swing, world, along_y.hilt, along_y.tip, nullptr, &via, 1,
                                         nullptr, &hits),
              2);
    EXPECT_EQ(hits[0].owner, 77);
    EXPECT_EQ(hits[1].triangle, 0);
    EXPECT_TRUE(gestured_swing_blocked(swing));
    Vec3 hilt{}, tip{};
    EXPECT_EQ(gestured_swing_pose_at(swing, 0.6, &hilt, &tip), 0);
    EXPECT_THAT(tip, IsAt(on_circle(30, 1.7)));
    gestured_swing_begin(guard, on_circle(30) - z_axis, on_circle(30) + z_axis);
    ASSERT_EQ(gestured_swing_meet(swing, guard, &hit), 1);
    EXPECT_NEAR(hit.t, 0.6, 1e-5);
    gestured_swing_free(swing);
    gestured_swing_free(guard);
}

TEST_F(SweepInC, AZeroedFilterMeansAllLayers) {
    const gestured_filter zeroed{};
    EXPECT_EQ(gestured_world_cast_ray(world, {}, {8, 0, 0}, &zeroed, &hit, 1), 1);
}

TEST_F(SweepInC, HitsHaveTheCallersStride) {
    struct Shorter {
        Id target;
        double t;
    };
    std::array<Shorter, 3> room{};
    ASSERT_EQ(gestured_world_cast_capsule_sized(world, {}, {}, 1, {8, 0, 0}, nullptr,
                                                reinterpret_cast<Hit*>(room.data()), 3, 0,
                                                sizeof(Shorter)),
              2);
    EXPECT_THAT((std::array{room[0].target, room[1].target, room[2].target}), ElementsAre(1, 2, 0));

    struct Longer {
        Hit hit;
        double unknown;
    };
    const gestured_blade blade{.radius = 1};
    gestured_swing* swing = gestured_swing_new(&blade);
    const Hit* hits = nullptr;
    gestured_swing_begin(swing, {}, {});
    ASSERT_EQ(gestured_swing_advance_via_sized(swing, world, {8, 0, 0}, {8, 0, 0}, nullptr, nullptr,
                                               0, nullptr, &hits, 0, 0, 0, sizeof(Longer)),
              2);
    EXPECT_EQ(reinterpret_cast<const Longer*>(hits)[1].hit.target, 2);
    EXPECT_EQ(reinterpret_cast<const Longer*>(hits)[1].unknown, 0);
    gestured_swing_free(swing);
}

TEST_F(SweepInC, FailuresAreErrnoAndAMessage) {
    const gestured_shape odd{.kind = 7};
    EXPECT_EQ(gestured_world_add(world, 3, &odd, 1), -EINVAL);
    EXPECT_STREQ(gestured_sweep_last_error(), "7 is not a kind of shape");
    EXPECT_EQ(gestured_world_move(world, 1, nullptr), -EINVAL);
    EXPECT_EQ(gestured_world_next_step(nullptr), -EINVAL);
    EXPECT_EQ(gestured_world_cast_ray(world, {}, {}, nullptr, nullptr, 1), -EINVAL);
    EXPECT_EQ(gestured_world_draw(world, nullptr, nullptr), -EINVAL);
    EXPECT_EQ(gestured_world_draw(
                  world, [](Vec3, Vec3, int, void*) { throw std::exception(); }, nullptr),
              -EIO);
    const gestured_blade negative{.radius = -1};
    EXPECT_EQ(gestured_swing_new(&negative), nullptr);
    EXPECT_EQ(errno, EINVAL);
    EXPECT_EQ(gestured_world_size(world), 2);
}

} // namespace
} // namespace oracle
