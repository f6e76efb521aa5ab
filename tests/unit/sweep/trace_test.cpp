#include "tests/unit/sweep/support.hpp"

namespace oracle {
namespace {

Blade sampled(int amount, double thickness) {
    return {.radius = 0.1, .trace = Trace{amount, thickness}};
}

TEST(SampledTrace, ThicknessIsAHalfExtent) {
    const Pose raised{{0.5, 2, 0}, {1.7, 2, 0}};
    for (const Shape& shape :
         std::vector<Shape>{Sphere{{1, 1, 0}, 0.2}, Box{{1, 1, 0}, {0.2, 0.2, 0.2}},
                            Capsule{{0.9, 1, 0}, {1.1, 1, 0}, 0.2}}) {
        const auto hits = one_step(
            world_of({shape, displaced(shape, {0, 0, 0.299}), displaced(shape, {0, 0, 0.301})}),
            along_x, raised, sampled(3, 0.1));
        ASSERT_THAT(ids(hits), testing::UnorderedElementsAre(1, 2));
        EXPECT_NEAR(hit_on(1, hits)->t, 0.35, 1e-5);
        EXPECT_NEAR(hit_on(1, hits)->point.y, 0.8, tolerance);
        EXPECT_THAT(hit_on(1, hits)->normal, is_at(0, -1));
    }
}

TEST(SampledTrace, LeavesNoGapsAlongTheBladeOrBetweenSteps) {
    Dice dice(5);
    const std::array poses{along_x, Pose{on_circle(50, 0.5), on_circle(50, 1.7)}, along_y};
    World world;
    for (Id id = 0; id < 2000; ++id) {
        const Pose &from = poses[id % 2], &to = poses[id % 2 + 1];
        const double along = dice.between(0, 1), t = dice.between(0, 1);
        const Vec3 point = (from.hilt * (1 - along) + from.tip * along) * (1 - t) +
                           (to.hilt * (1 - along) + to.tip * along) * t;
        world.add(id, id % 3 ? Shape(Sphere{point}) : Box{point});
    }
    for (const int amount : {0, 1, 6}) {
        Swing swing(sampled(amount, 0.001));
        swing.begin(poses[0]);
        const std::size_t first = swing.advance(world, poses[1]).size();
        EXPECT_EQ(first + swing.advance(world, poses[2]).size(), world.size());
    }
}

TEST(SampledTrace, PointsAndNormalsAreOnTheTarget) {
    Dice dice(6);
    std::vector<Shape> shapes;
    while (shapes.size() < 600)
        shapes.push_back(dice.shape(shapes.size(), dice.within(1.5)));
    const auto hits =
        one_step(world_of(shapes), along_x, {{0, 0.5, 0.2}, {0, 1.7, 0.6}}, sampled(2, 0.05));
    EXPECT_GT(hits.size(), 50);
    for (const Hit& hit : hits) {
        EXPECT_NEAR(distance(shapes[hit.target - 1], hit.point), 0, tolerance);
        EXPECT_NEAR(distance(shapes[hit.target - 1], hit.point + hit.normal), 1, tolerance);
    }
}

TEST(SampledTrace, MeetsATargetOnItsWay) {
    World world = world_of({Box{{1, -5, 0}, {0.1, 0.1, 0.1}}});
    world.move_by(1, {0, 10, 0});
    const auto hits = one_step(world, along_x, along_x, sampled(0, 0.1));
    ASSERT_EQ(hits.size(), 1);
    EXPECT_NEAR(hits[0].t, 0.48, 1e-5);
    EXPECT_NEAR(hits[0].point.y, -0.1, tolerance);
}

TEST(SampledTrace, MinusOneIsASphereFromHiltToTip) {
    const World world =
        world_of({Sphere{{0.15, 1.5, 0}, 0.1}, Sphere{on_circle(45), 0.1}, Sphere{{0, 1, 0}, 0.1}});
    const auto hits = one_step(world, along_x, along_y, sampled(-1, 0));
    ASSERT_THAT(ids(hits), ElementsAre(3, 1));
    EXPECT_EQ(hits[0].t, 1);
    EXPECT_THAT(hits[0].point, is_at(0, 0.9));
}

TEST(SampledTrace, DrawsOneBoxForEachPoint) {
    Swing swing(sampled(3, 0.05));
    swing.begin(along_x);
    swing.advance(World(), along_y);
    int lines = 0;
    swing.draw([&](const Line&) { ++lines; });
    EXPECT_EQ(lines, 5 * 12);
}

} // namespace
} // namespace oracle
