#include "tests/unit/sweep/real_data.hpp"
#include "tests/unit/sweep/support.hpp"

#include <map>
#include <thread>

#include <malloc.h>

namespace oracle {
namespace {

TEST(World, FindsIdsOfAnyPatternAsTheyComeAndGo) {
    for (const Id stride : {Id{1}, Id{4096}, Id{1} << 32, ~Id{0}, Id{0x2545F4914F6CDD1D}}) {
        World world;
        for (Id i = 0; i < 600; ++i) {
            world.add(i * stride, Sphere{{static_cast<double>(i), 0, 0}, 0.1});
            if (i % 3 == 2)
                world.remove((i - 1) * stride);
        }
        EXPECT_EQ(world.size(), 400);
        for (Id i = 0; i < 700; ++i)
            ASSERT_EQ(world.contains(i * stride), i < 600 && i % 3 != 1) << i << " * " << stride;
        world.move_by(300 * stride, {0, 5, 0});
        const Hit hit = world.cast(Cast::ray({0, 5, 0}, {600, 5, 0})).value_or(Hit{});
        EXPECT_EQ(hit.target, 300 * stride);
    }
}

TEST(World, RefusesBadInputAndStaysAsItWas) {
    World world = world_of({Sphere{{5, 0, 0}, 1}});
    const std::vector<std::pair<Shape, std::string>> bad{
        {Sphere{{NAN, 0, 0}, 1}, "center is (nan, 0, 0)"},
        {Sphere{{}, -1}, "radius is -1"},
        {Capsule{{}, {0, INFINITY, 0}, 1}, "b is (0, inf, 0)"},
        {Capsule{{}, {}, NAN}, "radius is nan"},
        {Box{{}, {1, -1, 1}}, "half_extents is -1"},
        {Box{{0, 0, 2e7}, {1, 1, 1}}, "center"},
        {Box{{}, {1, 1, 1}, {0, 0, 0, 0}}, "rotation"}};
    for (const auto& each : bad) {
        EXPECT_THAT(refusal([&] { world.add(2, each.first); }), HasSubstr(each.second));
        EXPECT_THAT(refusal([&] { world.move(1, each.first); }), HasSubstr(each.second));
        EXPECT_THAT(refusal([&] { world.teleport(1, each.first); }), HasSubstr(each.second));
    }
    EXPECT_THAT(refusal([&] { world.move_by(1, {NAN, 0, 0}); }), HasSubstr("nan"));
    EXPECT_EQ(refusal([&] { world.add(1, Sphere{}); }), "another target has the id 1");
    EXPECT_EQ(refusal([&] { world.remove(2); }), "no target has the id 2");
    EXPECT_THAT(refusal([&] { world.cast(Cast::ray({}, {NAN, 0, 0})); }), HasSubstr("travel"));
    EXPECT_THAT(refusal([&] { world.cast(Cast::sphere({}, {}, -1)); }), HasSubstr("radius"));
    EXPECT_EQ(world.size(), 1);
    EXPECT_THAT(world.cast(Cast::ray({}, {10, 0, 0})).value().point, is_at(4, 0));
}

TEST(World, KeepsTheEarliestHitsThatFit) {
    World world;
    for (Id id = 500; id > 0; --id)
        world.add(id, Sphere{{static_cast<double>(id), 0, 0}, 0.1});
    std::array<Hit, 3> room{};
    EXPECT_THAT(ids(world.cast_all(Cast::ray({}, {1e6, 0, 0}), room)), ElementsAre(1, 2, 3));
    EXPECT_THAT(world.cast_all(Cast::ray({}, {9, 0, 0}), {}), IsEmpty());
}

TEST(World, FindsEveryTargetAfterManyChanges) {
    Dice dice(7);
    World world;
    std::map<Id, std::pair<Shape, Layers>> truth;
    std::vector<Hit> room(3000);
    for (int frame = 0; frame < 1500; ++frame) {
        world.next_step();
        // The world fills up and empties again, and its crowd drifts.
        const bool filling = frame / 250 % 2 == 0;
        const Vec3 center{frame * 0.05, 0, 0};
        for (int i = 0; i < 100; ++i) {
            const Id id = Id{dice.below(3000)} << 40;
            const Shape fresh = dice.shape(dice.below(3), center + dice.within(8));
            const Layers layers = 1U << dice.below(3);
            if (!world.contains(id)) {
                if (filling)
                    world.add(id, (truth[id] = {fresh, layers}).first, layers);
            } else if (i % 10 < (filling ? 1 : 6)) {
                world.remove(id);
                truth.erase(id);
            } else if (i % 10 == 6) {
                world.teleport(id, truth[id].first = fresh);
            } else if (i % 10 == 7) {
                world.set_layers(id, truth[id].second = layers);
            } else {
                world.move(id, truth[id].first = displaced(truth[id].first, dice.within(1)));
            }
        }
        const Vec3 point = center + dice.within(8);
        std::vector<Id> expected;
        for (const auto& [id, target] : truth)
            if ((target.second & 0b101) != 0 && distance(target.first, point) < 3)
                expected.push_back(id);
        ASSERT_EQ(ids(world.cast_all(Cast::sphere(point, point, 3), room, {0b101})), expected);
        ASSERT_EQ(world.size(), truth.size());
    }
}

TEST(World, TakesTargetsInARowOrAllInOnePlace) {
    for (const double spacing : {0.0, 1.0}) {
        World world;
        for (Id id = 0; id < 20000; ++id)
            world.add(id, Sphere{{static_cast<double>(id) * spacing, 0, 0}, 0.1});
        std::vector<Hit> room(20001);
        EXPECT_EQ(world.cast_all(Cast::ray({-1, 0, 0}, {3e4, 0, 0}), room).size(), 20000);
    }
}

World crowded_world() {
    Dice dice(8);
    World world;
    while (world.size() < 900)
        world.add(world.size(), dice.shape(world.size(), dice.within(7)), 1, world.size() / 9);
    while (world.size() < 999)
        world.add(world.size(), HullInstance{ConvexHull(dice.ellipsoid(24)), dice.within(7)});
    const Level ground = bumpy_ground(10);
    world.add(world.size(), MeshInstance{TriangleMesh(ground.vertices, ground.triangles)}, 2);
    return world;
}

/// A sum over the hits of many queries.
Id query_often(const World& world, Swing& swing) {
    Dice dice(9);
    std::array<Hit, 8> room{};
    Id sum = 0;
    for (int i = 0; i < 2000; ++i) {
        const Vec3 at = dice.within(6);
        swing.begin({at, at + dice.direction()});
        const std::array via{ViaPose{0.5, at, at + dice.direction()}};
        for (const Hit& hit :
             swing.advance(world, {at, at + dice.direction(), {}, std::span(via).first(i % 2)}))
            sum += hit.target;
        for (const Hit& hit : world.cast_all(Cast::sphere(at, dice.within(6), 0.1), room))
            sum += hit.target;
    }
    return sum;
}

TEST(World, AnswersSeveralThreadsAtOnce) {
    const World world = crowded_world();
    std::array<Id, 4> sums{};
    {
        std::vector<std::jthread> threads;
        threads.reserve(sums.size());
        for (Id& sum : sums)
            threads.emplace_back([&] {
                Swing swing({});
                sum = query_often(world, swing);
            });
    }
    Swing swing({});
    EXPECT_THAT(sums, testing::Each(query_often(world, swing)));
}

// The sanitizer has its own operator new.
#ifndef __SANITIZE_ADDRESS__
thread_local std::size_t allocations = 0;

TEST(World, QueriesAndMovesAllocateNothing) {
    World world = crowded_world();
    Swing exact({.radius = 0.03, .blocked_by = 2}), traced({.trace = Trace{2, 0.03}});
    const World earlier = world;
    world = World(earlier);
    const std::size_t before = allocations;
    ASSERT_GT(before, 0);
    Dice dice(10);
    for (int frame = 0; frame < 100; ++frame) {
        world.next_step();
        for (Id id = 0; id < world.size(); ++id)
            world.move_by(id, dice.within(0.3));
    }
    EXPECT_GT(query_often(world, exact) * query_often(world, traced), 0);
    world = earlier;
    EXPECT_EQ(allocations, before);
}
#endif

} // namespace
} // namespace oracle

#ifndef __SANITIZE_ADDRESS__
// NOLINTBEGIN(cppcoreguidelines-no-malloc)
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
    ++oracle::allocations;
    return memalign(static_cast<std::size_t>(alignment), size);
}
[[gnu::noinline]] void* operator new(std::size_t size) {
    return operator new(size, std::align_val_t{alignof(std::max_align_t)});
}
// NOLINTEND(cppcoreguidelines-no-malloc)
#endif
