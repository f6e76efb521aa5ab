#include "tests/unit/sweep/support.hpp"

namespace oracle {
namespace {

World ring_of(const std::vector<double>& degrees) {
    World world;
    for (const double each : degrees)
        world.add(world.size() + 1, Sphere{on_circle(each, 1.6), 0.05});
    return world;
}

TEST(Swing, FollowsTheArcAndNotTheChord) {
    const World world =
        world_of({Sphere{on_circle(45, 1.6), 0.05}, Sphere{on_circle(45, 0.38), 0.05}});
    const auto hits = one_step(world, along_x, along_y);
    ASSERT_THAT(ids(hits), ElementsAre(1));
    const double angle = 45 - std::asin(0.08 / 1.6) * 180 / pi;
    EXPECT_NEAR(hits[0].t, angle / 90, 1e-5);
    EXPECT_THAT(hits[0].normal, IsAt(on_circle(angle - 90)));
}

TEST(Swing, HitsEachTargetOnceUntilItBeginsAgain) {
    const World world = ring_of({70, 20, 45});
    Swing swing({.radius = 0.03});
    swing.begin(along_x);
    EXPECT_THAT(ids(swing.advance(world, along_y)), ElementsAre(2, 3, 1));
    EXPECT_THAT(swing.advance(world, along_x), IsEmpty());
    swing.begin(along_y);
    EXPECT_THAT(ids(swing.advance(world, along_x)), ElementsAre(1, 3, 2));
}

TEST(Swing, EarliestOnlyLeavesTheOthersForLater) {
    const World world = ring_of({70, 20, 45});
    Swing swing({.radius = 0.03, .earliest_only = true});
    swing.begin(along_x);
    EXPECT_THAT(ids(swing.advance(world, along_y)), ElementsAre(2));
    EXPECT_THAT(ids(swing.advance(world, along_x)), ElementsAre(1));
}

TEST(Swing, ReportsAnyNumberOfHits) {
    std::vector<double> degrees(1000);
    for (std::size_t i = 0; i < degrees.size(); ++i)
        degrees[i] = 5 + 0.08 * static_cast<double>(i);
    const auto all = ids(one_step(ring_of(degrees), along_x, along_y));
    EXPECT_EQ(all.size(), 1000);
    EXPECT_TRUE(std::is_sorted(all.begin(), all.end()));
}

TEST(Swing, TakesAMaskAndIdsToIgnore) {
    World world = ring_of({20, 45, 70});
    world.set_layers(2, 0b110);
    const std::array<Id, 1> attacker{1};
    EXPECT_THAT(ids(one_step(world, along_x, along_y, {}, {.mask = 0b100})), ElementsAre(2));
    EXPECT_THAT(ids(one_step(world, along_x, along_y, {}, {1, attacker})), ElementsAre(3));
}

TEST(Swing, TheAxisSettlesWhichWayItWent) {
    const World world = ring_of({45, 135, 225, 315});
    const auto by = [&](Pose to, const Turn& turn) {
        to.turn = turn;
        return ids(one_step(world, along_x, to));
    };
    const Pose opposite{-along_x.hilt, -along_x.tip};
    EXPECT_THAT(by(along_y, {.axis = z_axis}), ElementsAre(1));
    EXPECT_THAT(by(along_y, {.axis = z_axis * -5}), ElementsAre(4, 3, 2));
    EXPECT_THAT(by(opposite, {.axis = z_axis}), ElementsAre(1, 2));
    EXPECT_THAT(by(opposite, {.axis = -z_axis}), ElementsAre(4, 3));
    EXPECT_THAT(by(along_x, {.axis = z_axis, .angle_deg = -360}), ElementsAre(4, 3, 2, 1));
    EXPECT_THAT(by({{0.5, -1e-4, 0}, {1.7, -1e-4, 0}}, {.axis = z_axis}), IsEmpty());
    EXPECT_THAT(ids(one_step(world, along_x, opposite)), ElementsAre(1, 2));
}

TEST(Swing, BladesThatAreStillSlideGrowOrHaveNoLength) {
    const World world = world_of({Box{{3, 0, 0}, {0.5, 0.5, 0.5}}});
    const auto time = [&](const Pose& from, const Pose& to) {
        const auto hits = one_step(world, from, to, {.radius = 0.1});
        return hits.empty() ? -1 : hits[0].t;
    };
    EXPECT_EQ(time(along_x, along_x), -1);
    EXPECT_EQ(time({}, {}), -1);
    EXPECT_NEAR(time(along_x, {{7.5, 0, 0}, {8.7, 0, 0}}), 0.1, 1e-5);
    EXPECT_NEAR(time(along_x, {along_x.hilt, {3.1, 0, 0}}), 0.5, 1e-5);
    EXPECT_NEAR(time({}, {{}, {4.8, 0, 0}}), 0.5, 1e-5);
    EXPECT_NEAR(time({}, {{24, 0, 0}, {24, 0, 0}}), 0.1, 1e-5);
}

TEST(Swing, StartsInsideEachShape) {
    const std::vector<Shape> shapes{Sphere{{1, 0, 0}, 0.3}, Capsule{{0.8, 0, 0}, {1, 0, 0}, 0.1},
                                    Box{{1, 0, 0}, {5, 5, 5}}};
    const auto hits = one_step(world_of(shapes), along_x, along_x);
    ASSERT_THAT(ids(hits), ElementsAre(1, 2, 3));
    for (const Hit& hit : hits) {
        EXPECT_EQ(hit.t, 0);
        EXPECT_NEAR(distance(shapes[hit.target - 1], hit.point + hit.normal), 1, tolerance);
    }
}

TEST(Swing, AFastTargetCannotCrossAStillBlade) {
    World world = world_of({Sphere{{1, -50, 0}, 0.07}});
    world.move_by(1, {0, 30, 0});
    world.move_by(1, {0, 70, 0});
    const auto hits = one_step(world, along_x, along_x);
    ASSERT_EQ(hits.size(), 1);
    EXPECT_NEAR(hits[0].t, 0.499, 1e-6);
    EXPECT_THAT(hits[0].point, is_at(1, -0.03));

    world.next_step();
    EXPECT_THAT(one_step(world, along_x, along_x), IsEmpty());
    world.teleport(1, Sphere{{1, -50, 0}, 0.07});
    EXPECT_THAT(one_step(world, along_x, along_x), IsEmpty());
}

/// These stay near contact for the whole step, which would exhaust any limit on iterations.
TEST(Swing, SlidingAlongASurfaceNeitherInventsNorDropsAHit) {
    const double clear = 0.03 + tolerance;
    const World world = world_of({Box{{0, 0, -1 - clear}, {9, 9, 1}}, Sphere{{}, 0.5 - clear},
                                  Capsule{-z_axis, z_axis, 0.5 - clear}});
    Pose round = along_x;
    round.turn = {.axis = z_axis, .angle_deg = max_turn_deg};
    EXPECT_THAT(one_step(world, along_x, round), IsEmpty());

    round.hilt.z = round.tip.z = -1.05 * tolerance;
    const auto hits = one_step(world, along_x, round);
    ASSERT_THAT(ids(hits), ElementsAre(1));
    const double gap = tolerance + round.tip.z * hits[0].t;
    EXPECT_GT(gap, 0);
    EXPECT_LT(gap, 1.1e-5);
}

TEST(Swing, BadNumbersAreRefusedAndTheSwingGoesOn) {
    const World world = ring_of({45});
    EXPECT_THAT(refusal([] { Swing({.radius = -1}); }), HasSubstr("radius is -1"));
    EXPECT_THAT(refusal([] { Swing({.trace = Trace{-2}}); }), HasSubstr("trace_amount"));
    Swing swing({});
    EXPECT_THAT(refusal([&] { swing.advance(world, along_y); }), HasSubstr("not begun"));
    swing.begin(along_x);
    EXPECT_THAT(refusal([&] { swing.advance(world, {{}, {NAN, 0, 0}}); }), HasSubstr("the tip"));
    EXPECT_THAT(refusal([&] { swing.advance(world, {{}, {}, Turn{}}); }), HasSubstr("the axis"));
    EXPECT_THAT(ids(swing.advance(world, along_y)), ElementsAre(1));
}

TEST(Swing, DrawsTheArcAndTheImpact) {
    Swing swing({});
    swing.begin(along_x);
    const Hit hit = swing.advance(ring_of({45}), along_y)[0];
    bool passes_the_middle = false, shows_the_hit = false;
    swing.draw([&](const Line& line) {
        if (line.kind == Line::Kind::impact)
            shows_the_hit |= line.from == hit.point;
        else
            EXPECT_LT(std::abs(std::abs(norm(line.to) - 1.1) - 0.6), tolerance);
        passes_the_middle |= norm(line.to - on_circle(45, 1.7)) < 0.1;
    });
    EXPECT_TRUE(passes_the_middle);
    EXPECT_TRUE(shows_the_hit);
}

} // namespace
} // namespace oracle
