// Queries that start in contact with a target, or just beside one.

#include "tests/unit/sweep/real_data.hpp"
#include "tests/unit/sweep/support.hpp"

namespace oracle {
namespace {

constexpr Filter leaving{.skip_initial_contacts = true};

Vec3 in_floats(const Vec3& v) {
    // Or else g++ 12 drops the rounding when it vectorises.
    const volatile auto x = static_cast<float>(v.x), y = static_cast<float>(v.y),
                        z = static_cast<float>(v.z);
    return {x, y, z};
}

Vec3 reflected(const Vec3& way, const Vec3& normal) {
    return way - normal * (2 * inner(way, normal));
}

/// A sphere, a capsule, a box, a hull or one triangle.
Shape convex_shape(Dice& dice, std::size_t kind, const Vec3& center) {
    if (kind % 5 < 3)
        return dice.shape(kind % 5, center);
    const std::vector<Vec3> points = dice.ellipsoid(24);
    if (kind % 5 == 3)
        return HullInstance{ConvexHull(points), center, dice.turn()};
    return MeshInstance{TriangleMesh(points, std::vector<TriangleIndices>{{0, 1, 2}}), center,
                        dice.turn()};
}

/// Squares of side 2 in the plane of a 2D game, each of two triangles.
World flat_squares(std::initializer_list<Vec3> corners) {
    Level level;
    for (const Vec3& corner : corners) {
        const auto first = static_cast<std::uint32_t>(level.vertices.size());
        level.vertices.insert(level.vertices.end(), {corner, corner + Vec3{2, 0},
                                                     corner + Vec3{2, 2}, corner + Vec3{0, 2}});
        level.triangles.insert(level.triangles.end(),
                               {{first, first + 1, first + 2}, {first, first + 2, first + 3}});
    }
    return world_of({MeshInstance{TriangleMesh(level.vertices, level.triangles)}});
}

TEST(StartingInside, AFlatBoxStaysInItsPlane) {
    for (const double thickness : {0.0, 0.5}) {
        const World world =
            world_of({Box{{100, 100}, {50, 20, thickness}, rotation(z_axis, pi / 2)}});
        const Hit cast = world.cast(Cast::sphere({110, 100}, {110, 300}, 2)).value();
        EXPECT_THAT(cast.normal, is_at(1, 0));
        EXPECT_THAT(cast.point, is_at(120, 100));
        for (const Blade& blade : {Blade{}, Blade{.trace = Trace{0, 1}}})
            EXPECT_EQ(one_step(world, {{95, 90}, {95, 110}}, {{95, 90}, {105, 110}}, blade)
                          .at(0)
                          .normal.z,
                      0);
    }
}

TEST(StartingInside, ThePointIsWhereTheBladeEntersOnEveryProcessor) {
    Dice dice(40);
    for (int round = 0; round < 600; ++round) {
        use_instruction_set(round % 6);
        const Quaternion turn = dice.turn();
        const Vec3 center = dice.within(10);
        const auto placed = [&](Vec3 local) { return center + rotate(turn, local); };
        std::vector<Vec3> corners;
        for (const int i : {0, 1, 2, 3, 4, 5, 6, 7})
            corners.push_back({i & 1 ? 1.0 : -1.0, i & 2 ? 1.0 : -1.0, i & 4 ? 1.0 : -1.0});
        for (const Shape& shape : {Shape(Box{center, {1, 1, 1}, turn}),
                                   Shape(HullInstance{ConvexHull(corners), center, turn})}) {
            const auto start = [&](Vec3 hilt, Vec3 tip) {
                return one_step(world_of({shape}), {placed(hilt), placed(tip)},
                                {placed(hilt), placed(tip)})
                    .at(0);
            };
            const Hit through = start({-2, 0.1, 0.3}, {2, 0.5, 0.3});
            ASSERT_THAT(through.point, IsAt(placed({-1, 0.2, 0.3})));
            ASSERT_NEAR(through.along, 0.25, 1e-6);
            ASSERT_THAT(start({0.2, 0.7, 0}, {0.9, -0.5, 0}).point, IsAt(placed({0.2, 1, 0})));
            if (std::holds_alternative<Box>(shape)) {
                ASSERT_THAT(start({-2, 1.01, 0}, {2, 1.01, 0}).point, IsAt(placed({-1, 1, 0})));
            }
        }
    }
    use_instruction_set(0);
}

TEST(Ricochets, LeaveWhatTheyStartOnAndHitTheRest) {
    Dice dice(41);
    for (std::size_t i = 0; i < 400; ++i) {
        const World world = world_of(
            {i % 4 == 3 ? HullInstance{ConvexHull(dice.ellipsoid(24))} : dice.shape(i % 4, {})});
        const Vec3 from = dice.direction() * 3;
        if (const auto hit = world.cast(Cast::ray(from, -from))) {
            const Cast onward = Cast::ray(
                hit->point, hit->point - from + hit->normal * (2 * inner(from, hit->normal)));
            EXPECT_TRUE(world.cast(onward));
            EXPECT_FALSE(world.cast(onward, leaving));
        }
    }

    // A floor of many triangles, and in the same mesh a wall at x = 3.
    Level room = bumpy_ground(8);
    for (Vec3& vertex : room.vertices)
        vertex.y = 0;
    room.vertices.insert(room.vertices.end(), {{3, 0, -9}, {3, 0, 9}, {3, 9, 0}});
    room.triangles.push_back({81, 82, 83});
    const World world = world_of({MeshInstance{TriangleMesh(room.vertices, room.triangles)}});
    EXPECT_EQ(world.cast(Cast::ray({1, 0, 1}, {5, 1, 1}), leaving).value().triangle, 128);
    EXPECT_EQ(world.cast(Cast::sphere({1, 0.2, 1}, {5, 0.2, 1}, 0.2), leaving).value().triangle,
              128);
    const Pose planted{{2.1, 1, 1.1}, {2.1, -0.001, 1.1}}, lifted{{2.1, 2, 1.1}, {3.1, 2, 1.1}};
    EXPECT_EQ(one_step(world, planted, planted).at(0).t, 0);
    EXPECT_THAT(one_step(world, planted, planted, {}, leaving), IsEmpty());
    EXPECT_EQ(one_step(world, planted, lifted, {}, leaving).at(0).triangle, 128);
}

TEST(StartingInside, AFlatMeshStaysInItsPlane) {
    for (std::size_t set = 0; set < 6; ++set) {
        use_instruction_set(set);
        for (const double z : {0.0, 0.3}) {
            const World world = flat_squares({{0, 0, z}, {900, 0, z}});
            const Pose through{{-1, 0.5, z}, {3, 0.5, z}};
            const Hit hit = one_step(world, through, through).at(0);
            EXPECT_THAT(hit.point, is_at(0, 0.5, z));
            EXPECT_THAT(hit.normal, is_at(-1, 0));
            EXPECT_NEAR(hit.along, 0.25, 1e-6);
            const Hit inside = world.cast(Cast::ray({1.2, 0.1, z}, {5, 1, z})).value();
            EXPECT_THAT(inside.point, is_at(1.2, 0, z));
            EXPECT_THAT(inside.normal, is_at(0, -1));
        }
    }
    use_instruction_set(0);
}

TEST(StartingInside, ABladeThroughSeveralTrianglesEntersFromItsHilt) {
    const std::array<Vec3, 6> vertices{
        {{1.5, -5, -5}, {1.5, 5, -5}, {1.5, 0, 5}, {0.5, -5, -5}, {0.5, 5, -5}, {0.5, 0, 5}}};
    const std::array<TriangleIndices, 2> triangles{{{0, 1, 2}, {3, 4, 5}}};
    const World world = world_of({MeshInstance{TriangleMesh(vertices, triangles)}});
    for (const auto& [hilt, triangle] : {std::pair{0.0, 1}, {2.0, 0}}) {
        const Pose pose{{hilt, 0, 0}, {2 - hilt, 0, 0}};
        const Hit hit = one_step(world, pose, pose).at(0);
        EXPECT_EQ(hit.triangle, triangle);
        EXPECT_NEAR(hit.along, 0.25, 1e-6);
        EXPECT_EQ(world.cast({{pose.hilt, pose.tip, 0.1}, z_axis}).value().triangle, triangle);
    }
}

TEST(Ricochets, ACastThatLeavesARoundSurfaceIsNotHitOnItsWay) {
    Dice dice(44);
    for (std::size_t i = 0; i < 20000; ++i) {
        const World world = world_of({dice.shape(i % 2, {})});
        const Vec3 from = dice.direction() * 5, way = dice.within(0.5) - from * 2;
        if (const auto hit = world.cast(Cast::ray(from, from + way))) {
            const Vec3 start = from + way * hit->t;
            const auto again = world.cast({{start, start, 0}, reflected(way, hit->normal)});
            ASSERT_LT(again ? again->t : 0, 1e-6) << i;
        }
    }
}

TEST(Ricochets, AndPiercingShotsMayStartFromFloats) {
    Dice dice(45);
    int hits = 0;
    for (std::size_t i = 0; i < 6000; ++i) {
        const Vec3 center = dice.direction() * std::array{0, 50, 2000}[i % 3];
        const World world = world_of({convex_shape(dice, i, center)});
        const double radius = i % 2 ? 0.1 : 0;
        const Vec3 from = center + dice.direction() * 5,
                   way = (center + dice.within(0.3) - from) * 2;
        const auto hit = world.cast(Cast::sphere(from, from + way, radius));
        if (!hit)
            continue;
        ++hits;
        for (const Vec3& exact : {from + way * hit->t, hit->point + hit->normal * radius})
            for (const Vec3& start : {exact, in_floats(exact)})
                for (const Vec3& onward : {way, reflected(way, hit->normal)}) {
                    const Vec3 end = start + onward;
                    ASSERT_FALSE(world.cast(Cast::sphere(start, end, radius), leaving)) << i;
                    ASSERT_THAT(
                        one_step(world, {start, start}, {end, end}, {.radius = radius}, leaving),
                        IsEmpty())
                        << i;
                }
        const Vec3 clear = hit->point + hit->normal * (radius + 0.002);
        ASSERT_TRUE(world.cast(Cast::sphere(clear, clear - hit->normal, radius), leaving)) << i;
    }
    EXPECT_GT(hits, 2000);
}

TEST(Ricochets, ATraceSkipsWhatIsWithinRoundingOfIt) {
    const World world = world_of({Box{{101, 0, 0}, {1, 5, 5}}});
    const auto from = [&](double gap) {
        return one_step(world, {{99.9 - gap, 0}, {99.9 - gap, 0.1}}, {{103, 0}, {103, 0.1}},
                        {.trace = Trace{0, 0.1}}, leaving)
            .size();
    };
    EXPECT_EQ(from(1e-5), 0);
    EXPECT_EQ(from(1e-3), 1);
}

TEST(Ricochets, HitTheRestOfAFlatMeshIn2D) {
    const World world = flat_squares({{0, 0}, {5, 0}});
    EXPECT_THAT(world.cast(Cast::ray({2, 1}, {9, 1}), leaving).value().point, is_at(5, 1));
}

} // namespace
} // namespace oracle
