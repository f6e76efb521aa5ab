// What a game asks for around the geometry: owners, walls, poses on the way and copies.

#include "tests/unit/sweep/support.hpp"

namespace oracle {
namespace {

Pose turned_by(double degrees) {
    return {on_circle(degrees, 0.5), on_circle(degrees, 1.7)};
}

Sphere ball_at(double degrees) {
    return {on_circle(degrees, 1.1), 0.05};
}

/// Owner 0 has the bones 1 and 3, and owner 7 the bones 2 and 5. Target 4 has no owner.
World skeletons() {
    World world = world_of({ball_at(40), ball_at(30), ball_at(20), ball_at(50), ball_at(60)});
    for (const auto& [bone, owner] : {std::pair{1, 0}, {3, 0}, {2, 7}, {5, 7}})
        world.set_owner(bone, owner);
    return world;
}

TEST(Turns, ARecoilIsNoSpin) {
    const World world = world_of({ball_at(180), ball_at(-30)});
    const auto by = [&](double degrees) {
        Pose to = turned_by(degrees);
        to.turn = Turn{.axis = z_axis};
        return ids(one_step(world, along_x, to));
    };
    EXPECT_THAT(by(-1.15), IsEmpty());
    EXPECT_THAT(by(-89), ElementsAre(2));
    EXPECT_THAT(by(-91), ElementsAre(1));
}

TEST(Owners, AreHitOnceAtTheirEarliestBone) {
    const World world = skeletons();
    Swing swing({});
    swing.begin(along_x);
    const auto first = swing.advance(world, turned_by(45));
    ASSERT_THAT(ids(first), ElementsAre(3, 2));
    EXPECT_EQ(first[1].owner, 7);
    const auto second = swing.advance(world, along_y);
    ASSERT_THAT(ids(second), ElementsAre(4));
    EXPECT_EQ(second[0].owner, no_owner);

    const std::array<Id, 1> attacker{0};
    EXPECT_THAT(ids(one_step(world, along_x, along_y, {}, {.ignore_owners = attacker})),
                ElementsAre(2, 4));
}

TEST(Owners, TakeOnePlaceInTheRoomOfACastOrASlice) {
    World world;
    for (Id id = 300; id > 0; --id)
        world.add(id, Sphere{{static_cast<double>(id), 0, 0}, 0.1}, 1, id / 100);
    std::array<Hit, 3> room{};
    EXPECT_THAT(ids(world.cast_all(Cast::ray({}, {400, 0, 0}), room)), ElementsAre(1, 100, 200));
    const std::array<Vec3, 3> path{{{0, 0}, {150, 0}, {400, 0}}};
    EXPECT_THAT(ids(world.slice(path, 0, room)), ElementsAre(1, 100, 200));
}

TEST(Owners, CanBeForgotten) {
    const World world = skeletons();
    Swing swing({});
    swing.begin(along_x);
    swing.advance(world, along_y);
    swing.forget(4);
    swing.forget(3);
    EXPECT_THAT(ids(swing.advance(world, along_x)), ElementsAre(4, 1));
    swing.forget_owner(7);
    EXPECT_THAT(ids(swing.advance(world, along_y)), ElementsAre(2));
}

TEST(Owners, AreForgottenByAnyOfTheirBones) {
    const World world = skeletons();
    Swing swing({});
    swing.begin(along_x);
    swing.advance(world, along_y);
    swing.forget(5);
    swing.forget(99);
    EXPECT_THAT(ids(swing.advance(world, along_x)), ElementsAre(5));
    EXPECT_THAT(swing.advance(world, along_y), IsEmpty());
}

TEST(Owners, ATargetStaysHitWhenItsOwnerChanges) {
    for (const auto& [before, after] : {std::pair<Id, Id>{9, no_owner}, {no_owner, 9}, {8, 9}}) {
        World world;
        world.add(1, ball_at(45), 1, before);
        Swing swing({});
        swing.begin(along_x);
        EXPECT_THAT(ids(swing.advance(world, along_y)), ElementsAre(1));
        world.set_owner(1, after);
        EXPECT_THAT(swing.advance(world, along_x), IsEmpty());
        swing.forget_owner(9);
        EXPECT_THAT(ids(swing.advance(world, along_y)), ElementsAre(1));
    }
}

TEST(Blocking, TheWallIsTheLastHitAndTheBladeStaysThere) {
    World world = world_of({ball_at(20), ball_at(30), ball_at(70)});
    world.add(9, Box{{-1, 2, 0}, {1.5, 1, 1}}, 2);
    const std::array via{ViaPose{0.5, turned_by(45).hilt, turned_by(45).tip}};
    for (const std::size_t poses : {0, 1}) {
        Swing swing({.blocked_by = 2});
        swing.begin(along_x);
        const auto hits = swing.advance(
            world, {along_y.hilt, along_y.tip, {}, std::span(via).first(poses)}, {.mask = 1});
        ASSERT_THAT(ids(hits), ElementsAre(1, 2, 9));
        EXPECT_TRUE(hits[2].blocked && swing.blocked() && !hits[1].blocked);
        const double degrees = std::atan2(1, 0.5) * 180 / pi;
        EXPECT_NEAR(hits[2].t, degrees / 90, 1e-5);
        EXPECT_THAT(swing.pose_at(1).tip, IsAt(on_circle(degrees, 1.7)));
        EXPECT_THAT(swing.advance(world, turned_by(120)), IsEmpty());
        EXPECT_THAT(swing.pose_at(0.5).tip, IsAt(on_circle(degrees, 1.7)));
        swing.begin(along_x);
        EXPECT_FALSE(swing.blocked());
    }
    EXPECT_THAT(ids(one_step(world, along_x, along_y, {.earliest_only = true, .blocked_by = 2})),
                ElementsAre(1, 9));
}

TEST(Blocking, AShieldBlocksAfterItsOwnerWasHit) {
    World world = skeletons();
    world.set_layers(1, 2);
    EXPECT_THAT(ids(one_step(world, along_x, along_y, {.blocked_by = 2})), ElementsAre(3, 2, 1));
}

TEST(Blocking, AMeshIsReportedOnceToASphereTrace) {
    Dice dice(46);
    const Level level = bumpy_ground(8);
    World world;
    world.add(1, MeshInstance{TriangleMesh(level.vertices, level.triangles)}, 2);
    for (int round = 0; round < 2000; ++round) {
        const Pose pose{Vec3{2, 2, 2} + dice.within(1), Vec3{2, -2, 2} + dice.within(1)};
        ASSERT_EQ(one_step(world, pose, pose, {.trace = Trace{-1}, .blocked_by = 2}).size(), 1);
    }
}

TEST(Blocking, TheDrawingEndsAtTheWall) {
    World world;
    world.add(1, Box{{1, 1.1, 0}, {2, 0.1, 1}}, 2);
    const std::array via{ViaPose{0.5, {0, 2, 0}, {1, 2, 0}}};
    for (const int amount : {-1, 1}) {
        Swing swing({.trace = Trace{amount, 0.02}, .blocked_by = 2});
        const auto furthest = [&] {
            double y = 0;
            swing.draw([&](const Line& line) {
                if (line.kind == Line::Kind::sweep)
                    y = std::max({y, line.from.y, line.to.y});
            });
            return y;
        };
        swing.begin({{}, {1, 0, 0}});
        swing.advance(world,
                      amount < 0 ? Pose{{}, {0, 3, 0}} : Pose{{0, 3, 0}, {1, 3, 0}, {}, via});
        EXPECT_NEAR(furthest(), 1, tolerance);
        swing.advance(world, along_x);
        EXPECT_EQ(furthest(), 0);
    }
}

TEST(Hits, SayWhereOnTheBladeAndHowFast) {
    World world = world_of({Sphere{{-1, 1.4, 0}}});
    world.move_by(1, {2, 0, 0});
    const std::array via{ViaPose{0.25, turned_by(45).hilt, turned_by(45).tip},
                         ViaPose{0.75, turned_by(135).hilt, turned_by(135).tip}};
    const Hit hit =
        one_step(world, along_x, {turned_by(170).hilt, turned_by(170).tip, {}, via}, {}).at(0);
    EXPECT_NEAR(hit.t, 0.5, 1e-5);
    EXPECT_NEAR(hit.along, 0.75, 1e-5);
    EXPECT_THAT(hit.velocity, is_at(-1.4 * pi - 2, 0));
    EXPECT_EQ(hit.triangle, no_triangle);

    const Hit traced = one_step(world, along_y, along_y, {.trace = Trace{3, 0.01}}).at(0);
    EXPECT_EQ(traced.along, 0.75);
    EXPECT_THAT(traced.velocity, is_at(-2, 0));
}

TEST(Hits, VelocityCountsTheTurnOfTheTarget) {
    World world = world_of({Box{{}, {2, 0, 1}}});
    world.move(1, Box{{}, {2, 0, 1}, rotation(z_axis, 1)});
    const Vec3 point = on_circle(30, 1.5);
    EXPECT_THAT(one_step(world, {point, point}, {point, point}, {}).at(0).velocity,
                IsAt(on_circle(-60, 1.5)));
}

TEST(PosesOnTheWay, MeetATargetWhereItIsAtTheirTime) {
    // The blade is at the crossing early and waits elsewhere, or gets there late.
    World world = world_of({Sphere{on_circle(45) - z_axis * 0.9, 0.1}});
    world.move_by(1, z_axis);
    for (const Blade& blade : {Blade{}, Blade{.trace = Trace{3, 0.01}}}) {
        const auto through = [&](double t, const Pose& pose) {
            const std::array via{ViaPose{t, pose.hilt, pose.tip}};
            return one_step(world, along_x, {along_y.hilt, along_y.tip, {}, via}, blade).size();
        };
        EXPECT_EQ(through(0.2, along_y), 0);
        EXPECT_EQ(through(0.8, along_x), 1);
    }
}

TEST(PosesOnTheWay, AJumpIsAsFastAsIfItLastedAsLongAsTheLegBefore) {
    World world = world_of({Sphere{{1, 0.3, -0.1}, 0.2}});
    world.move_by(1, z_axis * 0.2);
    const auto at = [](double t, double y) { return ViaPose{t, {0, y, 0}, {2, y, 0}}; };
    for (const Blade& blade : {Blade{}, Blade{.trace = Trace{1, 0.01}}}) {
        const auto velocity = [&](const std::vector<ViaPose>& via) {
            return one_step(world, {{0, -1, 0}, {2, -1, 0}}, {{0, 1, 0}, {2, 1, 0}, {}, via}, blade)
                .at(0)
                .velocity;
        };
        EXPECT_THAT(velocity({at(0.25, 0), at(0.25, 0.5)}), is_at(0, 2, -0.2));
        EXPECT_THAT(velocity({at(0.25, 0), at(0.25 + 1e-12, 0.5)}), is_at(0, 2, -0.2));
        EXPECT_THAT(velocity({at(0, 0.5)}), is_at(0, 1.5, -0.2));
    }
}

TEST(PosesOnTheWay, HitStillTargetsAsSeparateStepsDo) {
    Dice dice(43);
    std::size_t count = 0;
    for (int round = 0; round < 400; ++round) {
        World world;
        while (world.size() < 200)
            world.add(world.size(), Sphere{dice.within(2), dice.between(0, 0.2)});
        std::array<ViaPose, 6> poses{ViaPose{0, {}, dice.direction() * 1.5}};
        for (std::size_t i = 1; i < poses.size(); ++i)
            poses[i] = {static_cast<double>(i) / 5, poses[i - 1].hilt + dice.within(0.3),
                        poses[i - 1].tip + dice.within(round % 2 ? 0.3 : 1.2)};
        const Pose first{poses[0].hilt, poses[0].tip};
        const auto together = one_step(
            world, first, {poses[5].hilt, poses[5].tip, {}, std::span(poses).subspan(1, 4)});
        Swing swing({.radius = 0.03});
        swing.begin(first);
        std::size_t apart = 0;
        for (const ViaPose& pose : std::span(poses).subspan(1))
            for (const Hit& hit : swing.advance(world, {pose.hilt, pose.tip})) {
                ASSERT_NEAR(hit_on(hit.target, together).value().t, pose.t - (1 - hit.t) / 5, 1e-3);
                ++apart;
            }
        ASSERT_EQ(together.size(), apart);
        count += apart;
    }
    EXPECT_GT(count, 500);
}

TEST(PosesOnTheWay, ShareATurnAndGiveThePoseAtAnyTime) {
    const auto truth = [](double t) {
        return Pose{on_circle(400 * t, 0.5) + z_axis * t,
                    on_circle(400 * t, 1.7) + Vec3{0, 0, t + 1}, Turn{{}, z_axis, z_axis}};
    };
    const std::array via{ViaPose{0.5, truth(0.5).hilt, truth(0.5).tip, truth(0.5).turn}};
    Swing swing({});
    swing.begin(truth(0));
    swing.advance(World(), {truth(1).hilt, truth(1).tip, truth(1).turn, via});
    for (const double t : {0.0, 0.3, 0.5, 0.9, 1.0})
        EXPECT_THAT(swing.pose_at(t).tip, IsAt(truth(t).tip));

    const std::array backwards{via[0], ViaPose{0.4}};
    EXPECT_THAT(refusal([&] { swing.advance(World(), {.via = backwards}); }),
                HasSubstr("is 0.4, but must be from 0.5 to 1"));
    EXPECT_THAT(swing.pose_at(0.3).tip, IsAt(truth(0.3).tip));
}

TEST(Copies, KeepTheStepAndGoTheirOwnWay) {
    World world = skeletons();
    Dice dice(42);
    world.add(6, HullInstance{ConvexHull(dice.ellipsoid(24)), {1, 1, -5}});
    world.move_by(6, {0, 0, 10});
    const auto expected = ids(one_step(world, along_x, along_y));
    ASSERT_EQ(expected.size(), 4);

    const World earlier = world;
    world.next_step();
    world.remove(6);
    while (world.size() < 100)
        world.add(world.size() + 10, ball_at(45));
    EXPECT_EQ(ids(one_step(earlier, along_x, along_y)), expected);
    world = earlier;
    EXPECT_EQ(ids(one_step(world, along_x, along_y)), expected);
    for (Id id = 10; id < 400; ++id)
        world.add(id, ball_at(180));
    for (Id id = 1; id < 400; ++id)
        ASSERT_EQ(world.contains(id), id <= 6 || id >= 10);
}

} // namespace
} // namespace oracle
