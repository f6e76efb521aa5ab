// Hulls and meshes against the oracle, on each instruction set that this processor has.

#include "tests/unit/sweep/real_data.hpp"
#include "tests/unit/sweep/support.hpp"

namespace oracle {
namespace {

/// Where an instance is at each time of a step.
struct Placing {
    Vec3 position{};
    Quaternion facing{};
    Vec3 travel{}, axis = z_axis;
    double angle = 0;

    Vec3 position_at(double t) const { return position + travel * t; }
    Quaternion facing_at(double t) const { return product(rotation(axis, angle * t), facing); }
};

/// A hull, or a mesh as one polyhedron for each triangle.
struct Wall {
    explicit Wall(const std::vector<Vec3>& points)
        : shape(HullInstance{ConvexHull(points)}), parts{Polyhedron(points)} {}
    explicit Wall(const Level& level)
        : shape(MeshInstance{TriangleMesh(level.vertices, level.triangles)}) {
        for (std::size_t i = 0; i < level.triangles.size(); ++i)
            parts.emplace_back(level.corners(i));
    }

    Shape at(double t) const {
        if (const auto* instance = std::get_if<HullInstance>(&shape))
            return HullInstance{instance->hull, placing.position_at(t), placing.facing_at(t)};
        return MeshInstance{std::get<MeshInstance>(shape).mesh, placing.position_at(t),
                            placing.facing_at(t)};
    }

    World world() const {
        World made = world_of({at(0)});
        if (placing.travel != Vec3{} || placing.angle != 0)
            made.move(1, at(1));
        return made;
    }

    Encounter encounter(std::size_t part, const std::function<Capsule(double)>& blade, double speed,
                        double until = 1) const {
        const Sphere& around = parts[part].around;
        return {[=](double t) { return blade(t * until); },
                [=, this](double t) {
                    return Body(parts[part], placing.position_at(t * until),
                                placing.facing_at(t * until));
                },
                speed + norm(placing.travel) +
                    placing.angle * (norm(around.center) + around.radius)};
    }

    /// The part that was hit must be right, and no other touched before.
    std::string fault(const std::function<Capsule(double)>& blade, double speed,
                      const std::optional<Hit>& hit) const {
        if (hit && (hit->triangle == no_triangle) != std::holds_alternative<HullInstance>(shape))
            return "the triangle does not suit the shape";
        for (std::size_t part = 0; part < parts.size(); ++part) {
            const bool is_hit = hit && (hit->triangle == part || hit->triangle == no_triangle);
            if (hit && hit->t == 0 && !is_hit)
                continue;
            const std::string wrong =
                is_hit ? encounter(part, blade, speed).fault(hit)
                       : encounter(part, blade, speed, hit ? hit->t : 1).fault({});
            if (!wrong.empty())
                return wrong;
        }
        return {};
    }

    Shape shape;
    std::vector<Polyhedron> parts;
    Placing placing;
};

/// Rounded, flat, on a grid with points inside and twice over, a needle, a line or a point.
std::vector<Vec3> awkward_points(Dice& dice, std::size_t kind) {
    std::vector<Vec3> points = dice.ellipsoid(kind % 8 < 3 ? 24 : 10);
    const Quaternion tilt = dice.turn();
    for (Vec3& point : points) {
        const auto round = [](double value) { return std::round(value * 4) / 4; };
        switch (kind % 8) {
        case 3: point = rotate(tilt, {point.x, point.y, 0}); break;
        case 4: point = {round(point.x), round(point.y), round(point.z)}; break;
        case 5: point = rotate(tilt, {point.x * 2, point.y * 1e-3, point.z * 1e-3}); break;
        case 6: point = kind % 16 < 8 ? Vec3{point.x, 0, 0} : Vec3{}; break;
        case 7: point = point + Vec3{0.5, 0.2, 0}; break;
        default: break;
        }
    }
    return points;
}

/// A patch of ground, with a sliver, a line and a point among its triangles.
Level awkward_level(Dice& dice) {
    Level level = bumpy_ground(3);
    for (Vec3& vertex : level.vertices)
        vertex = vertex - Vec3{0.75, 0, 0.75};
    const Vec3 a = dice.within(1), b = dice.within(1);
    const auto first = static_cast<std::uint32_t>(level.vertices.size());
    level.vertices.insert(level.vertices.end(),
                          {a, b, (a + b) * 0.5 + dice.within(1e-7), dice.within(1)});
    level.triangles.insert(level.triangles.end(), {{first, first + 1, first + 2},
                                                   {first, first + 3, first},
                                                   {first + 3, first + 3, first + 3}});
    return level;
}

class Walls : public testing::TestWithParam<bool> {
protected:
    void TearDown() override { use_instruction_set(0); }

    int rounds() const { return GetParam() ? 150 : 400; }

    Wall new_wall(int round) {
        use_instruction_set(dice_.below(6));
        Wall wall =
            GetParam() ? Wall(awkward_level(dice_)) : Wall(awkward_points(dice_, dice_.below(16)));
        center_ = dice_.direction() * (round % 5 == 0 ? 1000 : 0);
        wall.placing = {center_ + dice_.within(0.3), round % 7 == 0 ? Quaternion{} : dice_.turn()};
        return wall;
    }

    /// A swing through the wall's place.
    std::function<Capsule(double)> new_swing() {
        const Vec3 axis = dice_.direction(), out = dice_.direction_across(axis);
        const double angle = dice_.between(0.1, 3);
        const Vec3 pivot = center_ - rotate(rotation(axis, angle * dice_.between(0, 1)), out) *
                                         dice_.between(0.5, 2);
        return [=, this](double t) {
            const Vec3 arm = rotate(rotation(axis, angle * t), out);
            return Capsule{pivot + arm * 0.5, pivot + arm * 1.7, radius_};
        };
    }

    std::optional<Hit> swing_at(const Wall& wall, const std::function<Capsule(double)>& blade,
                                bool with_via) const {
        const std::array via{ViaPose{0.3, blade(0.3).a, blade(0.3).b},
                             ViaPose{0.4, blade(0.4).a, blade(0.4).b}};
        return hit_on(1,
                      one_step(wall.world(), {blade(0).a, blade(0).b},
                               {blade(1).a, blade(1).b, {}, std::span(via).first(with_via ? 2 : 0)},
                               {.radius = radius_}));
    }

    Dice dice_{static_cast<unsigned>(20 + GTEST_FLAG_GET(random_seed))};
    Vec3 center_{};
    double radius_ = 0.03;
};

TEST_P(Walls, SwingsMeetThemStillTravellingAndTurning) {
    int hits = 0;
    for (int round = 0; round < rounds(); ++round) {
        Wall wall = new_wall(round);
        if (round % 3 > 0)
            wall.placing.travel = dice_.within(1);
        if (round % 3 > 1)
            wall.placing = {wall.placing.position, wall.placing.facing, wall.placing.travel,
                            dice_.direction(), dice_.between(0, 3)};
        const auto blade = new_swing();
        const std::optional<Hit> hit = swing_at(wall, blade, round % 2 == 0);
        ASSERT_EQ(wall.fault(blade, 5.1, hit), "") << round;
        hits += hit && hit->t > 0;
    }
    EXPECT_GT(hits, rounds() / 5);
}

TEST_P(Walls, CastsMeetThem) {
    int hits = 0;
    for (int round = 0; round < 2 * rounds(); ++round) {
        const Wall wall = new_wall(round);
        const Vec3 a = center_ + dice_.within(1.2), b = round % 3 == 2 ? a + dice_.within(0.8) : a;
        const double radius = round % 3 == 0 ? 0 : dice_.between(0, 0.2);
        const Cast cast{{a, b, radius}, (center_ + dice_.within(0.3) - a) * 2};
        const auto shape = [&](double t) {
            return std::get<Capsule>(displaced(cast.shape, cast.travel * t));
        };
        const std::optional<Hit> hit = wall.world().cast(cast);
        ASSERT_EQ(wall.fault(shape, norm(cast.travel), hit), "") << round;
        hits += hit && hit->t > 0;
    }
    EXPECT_GT(hits, rounds() / 2);
}

/// The blade is made just thick enough, or just too thin, to touch.
TEST_P(Walls, GrazesCount) {
    for (int done = 0, round = 0; done < rounds() / 5; ++round) {
        const Wall wall = new_wall(round);
        radius_ = 0;
        const Vec3 a = center_ + dice_.direction() * 2,
                   b = done % 6 < 2 ? a : a + dice_.within(0.5);
        const Vec3 travel = (center_ + dice_.within(1) - a) * 2;
        const bool swings = done % 6 >= 4;
        const auto blade = swings ? new_swing() : [&](double t) {
            return Capsule{a + travel * t, b + travel * t, radius_};
        };
        double gap = HUGE_VAL;
        for (std::size_t part = 0; part < wall.parts.size(); ++part)
            gap = std::min(gap, wall.encounter(part, blade, 0).least_gap());
        if (gap < 0.01 || gap > 0.2)
            continue;
        const bool touches = ++done % 2 == 0;
        radius_ = gap + (touches ? 2 : -2) * tolerance;
        const auto hit =
            swings ? swing_at(wall, blade, false) : wall.world().cast({blade(0), travel});
        ASSERT_EQ(hit.has_value(), touches) << round;
    }
}

/// A blade that only travels sweeps its boxes exactly, and those lie between two capsules.
TEST_P(Walls, TheSampledTraceMeetsThem) {
    int hits = 0;
    for (int round = 0; round < rounds(); ++round) {
        const Wall wall = new_wall(round);
        const World world = wall.world();
        const Vec3 a = center_ + dice_.direction() * 2.5,
                   travel = (center_ + dice_.within(0.5) - a) * 2;
        const Vec3 b = a + dice_.direction_across(travel) * 0.5;
        const auto traced =
            hit_on(1, one_step(world, {a, b}, {a + travel, b + travel}, {.trace = Trace{4, 0.06}}));
        const auto inner = world.cast({{a, b, 0.05}, travel}),
                   outer = world.cast({{a, b, 0.11}, travel});
        const auto time = [](const std::optional<Hit>& hit) { return hit ? hit->t : 2; };
        ASSERT_LE(time(traced), time(inner)) << round;
        ASSERT_GE(time(traced), time(outer)) << round;
        if (!traced)
            continue;
        const Body body(wall.parts[GetParam() ? traced->triangle : 0], wall.placing.position,
                        wall.placing.facing);
        EXPECT_NEAR(distance(body, traced->point), 0, tolerance);
        EXPECT_NEAR(distance(body, traced->point + traced->normal), 1, tolerance);
        ++hits;
    }
    EXPECT_GT(hits, rounds() / 4);
}

INSTANTIATE_TEST_SUITE_P(OfEachKind, Walls, testing::Bool(),
                         [](const auto& each) { return each.param ? "Meshes" : "Hulls"; });

TEST(Meshes, NothingSlipsThroughAnEdgeOrACorner) {
    const Level level = bumpy_ground(40);
    Dice dice(21);
    for (const double far : {0.0, 1000.0}) {
        const Vec3 position = dice.direction() * far;
        const Quaternion turn = far > 0 ? dice.turn() : Quaternion{};
        const World world =
            world_of({MeshInstance{TriangleMesh(level.vertices, level.triangles), position, turn}});
        for (std::size_t i = 0; i < level.triangles.size(); ++i) {
            const auto corners = level.corners(i);
            const Vec3 from = corners[i % 3], to = corners[(i + 1) % 3];
            const Vec3 aim =
                position + rotate(turn, from + (to - from) * (i % 4 ? dice.between(0, 1) : 0));
            const Vec3 way =
                rotate(turn, Vec3{0, i % 2 ? 1.0 : -1.0, 0} + dice.within(i % 5 ? 0.3 : 0));
            const auto hit = world.cast(Cast::ray(aim - way, aim + way));
            ASSERT_TRUE(hit) << i;
            EXPECT_THAT(hit->point, IsAt(aim));
            EXPECT_LT(inner(hit->normal, way), 0);
            ASSERT_EQ(one_step(world, {aim - way, aim - way}, {aim + way, aim + way}, {}).size(), 1)
                << i;
        }
    }
}

TEST(Meshes, ASeamInAFloorHasTheFloorsNormal) {
    Level level = bumpy_ground(4);
    for (Vec3& vertex : level.vertices)
        vertex.y = 0;
    const World world = world_of({MeshInstance{TriangleMesh(level.vertices, level.triangles)}});
    for (const double radius : {0.0, 0.25}) {
        const Hit hit =
            world.cast(Cast::sphere({0, 1 + radius, 1}, {2, radius - 1, 1}, radius)).value();
        EXPECT_THAT(hit.normal, is_at(0, 1));
        EXPECT_THAT(hit.point, is_at(1, 0, 1));
    }
}

TEST(Meshes, ARealLevelAgreesWithTheOracle) {
    const std::optional<Level> level = read_dungeon();
    if (!level)
        GTEST_SKIP() << no_real_data;
    const Wall wall(*level);
    const World world = wall.world();
    Dice dice(22);
    int hits = 0;
    for (int i = 0; i < 90; ++i) {
        const Vec3 pivot = level->vertices[dice.below(level->vertices.size())] + dice.direction();
        const Vec3 axis = dice.direction(), out = dice.direction_across(axis);
        const auto blade = [&](double t) {
            if (i % 3 == 0) {
                const Vec3 arm = rotate(rotation(axis, 1.5 * t), out);
                return Capsule{pivot + arm * 0.2, pivot + arm * 1.2, 0.03};
            }
            return Capsule{pivot + axis * (1.8 * t), pivot + axis * (1.8 * t) + out * (i % 3 - 1),
                           0.03};
        };
        const auto hit =
            i % 3 == 0
                ? hit_on(1, one_step(world, {blade(0).a, blade(0).b}, {blade(1).a, blade(1).b}))
                : world.cast({blade(0), axis * 1.8});
        ASSERT_EQ(wall.fault(blade, 1.8, hit), "") << i;
        hits += hit && hit->t > 0;
    }
    EXPECT_GT(hits, 15);
}

TEST(Hulls, ALargeOneKeepsEveryCorner) {
    Dice dice(23);
    std::vector<Vec3> points(2000);
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i] = dice.direction() * (i % 2 ? 100 : 99.9);
    const World world = world_of({HullInstance{ConvexHull(points)}});
    for (std::size_t i = 1; i < points.size(); i += 2)
        ASSERT_THAT(world.cast(Cast::ray(points[i] * 2, {})).value().point, IsAt(points[i]));
}

TEST(Hulls, APolygonStaysInItsPlane) {
    const std::array<Vec3, 5> points{{{0, 0}, {400, 0}, {400, 100}, {0, 300}, {100, 100}}};
    const World world = world_of({HullInstance{ConvexHull(points), {1000, 0}}});
    const Hit outside = world.cast(Cast::ray({0, 50}, {2000, 50})).value();
    EXPECT_THAT(outside.normal, is_at(-1, 0));
    const Hit inside = world.cast(Cast::ray({1200, 10}, {1200, 20})).value();
    EXPECT_THAT(inside.normal, is_at(0, -1));
    EXPECT_THAT(inside.point, is_at(1200, 0));
    EXPECT_THAT(world.cast(Cast::ray({1200, 10, 5}, {1200, 10, -5})).value().normal,
                is_at(0, 0, 1));
    int edges = 0;
    world.draw([&](const Line&) { ++edges; });
    EXPECT_EQ(edges, 4);
}

TEST(Hulls, AndMeshesRefuseBadInput) {
    const std::array<Vec3, 3> points{{{0, 0}, {1, 0}, {0, NAN}}};
    const std::array<TriangleIndices, 1> triangle{{{0, 1, 2}}};
    EXPECT_THAT(refusal([] { ConvexHull(std::span<const Vec3>{}); }), HasSubstr("0 points"));
    EXPECT_THAT(refusal([] { ConvexHull{std::vector<Vec3>(10001)}; }), HasSubstr("10001 points"));
    EXPECT_THAT(refusal([&] { ConvexHull{points}; }), HasSubstr("nan"));
    EXPECT_THAT(refusal([&] { TriangleMesh(points, triangle); }), HasSubstr("nan"));
    EXPECT_THAT(refusal([&] { TriangleMesh(points, {}); }), HasSubstr("0 triangles"));
    EXPECT_THAT(refusal([&] { TriangleMesh(std::span(points).first(2), triangle); }),
                HasSubstr("triangle 0 has the index 2"));
}

} // namespace
} // namespace oracle
