// The worlds of hulls and meshes.

#include "tests/bench/sweep/duel.hpp"
#include "tests/unit/sweep/real_data.hpp"

#include <fmt/format.h>

#include <malloc.h>

namespace bench {
namespace {

std::size_t heap_bytes() {
    const struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}

bool duel_on(const std::string& name, const oracle::Level& level) {
    const auto& vertices = level.vertices;
    const auto& triangles = level.triangles;
    std::vector<btScalar> coordinates;
    for (const auto& [x, y, z] : vertices)
        coordinates.insert(coordinates.end(), {btScalar(x), btScalar(y), btScalar(z)});
    std::vector<int> indices;
    for (const TriangleIndices& triangle : triangles)
        indices.insert(indices.end(), triangle.begin(), triangle.end());
    btTriangleIndexVertexArray arrays(static_cast<int>(triangles.size()), indices.data(),
                                      3 * sizeof(int), static_cast<int>(vertices.size()),
                                      coordinates.data(), 3 * sizeof(btScalar));

    std::optional<TriangleMesh> ours;
    std::vector<BulletWorld::Object> theirs(1);
    double our_time = HUGE_VAL, their_time = HUGE_VAL, bytes = 0;
    for (int round = 0; round < 3; ++round) {
        ours.reset();
        theirs[0] = {nullptr, btTransform::getIdentity()};
        const std::size_t before = heap_bytes();
        our_time = std::min(our_time, nanoseconds([&] { ours.emplace(vertices, triangles); }));
        bytes = static_cast<double>(heap_bytes() - before);
        their_time = std::min(their_time, nanoseconds([&] {
                                  theirs[0].shape =
                                      std::make_unique<btBvhTriangleMeshShape>(&arrays, true);
                              }));
    }
    const auto count = static_cast<double>(triangles.size());
    report(name, "build", our_time / count, their_time / count,
           fmt::format("a triangle, of {}; ours keeps {:.1f} bytes", count, bytes / count));

    World world;
    world.add(0, MeshInstance{*ours});
    const BulletWorld bullet(std::move(theirs));
    Dice dice(1);
    const auto start = [&] {
        for (;;) {
            const auto [a, b, c] = level.corners(dice.below(triangles.size()));
            const Vec3 normal = oracle::outer(b - a, c - a);
            const double u = std::sqrt(dice.between(0, 1)), v = dice.between(0, 1);
            if (oracle::norm(normal) > 0)
                return a + (b - a + (c - b) * v) * u +
                       normal * (dice.between(0.5, 1.5) / oracle::norm(normal));
        }
    };
    std::optional<oracle::Polyhedron> touched;
    const auto body = [&](Id, std::uint32_t triangle) {
        return oracle::Body(touched.emplace(level.corners(triangle)));
    };
    return duel({name, world, bullet, start, body, false}, dice);
}

} // namespace

bool duel_among_hulls() {
    constexpr std::size_t count = 1000;
    const double half_side = std::cbrt(count / targets_a_cubic_metre) / 2;
    Dice dice(1);
    World world;
    std::vector<BulletWorld::Object> objects;
    std::vector<oracle::Polyhedron> polyhedra;
    polyhedra.reserve(count);
    std::vector<oracle::Body> bodies;
    for (Id id = 0; id < count; ++id) {
        const std::vector<Vec3> points = dice.ellipsoid(24);
        const Vec3 position = dice.within(half_side);
        const Quaternion turn = dice.turn();
        world.add(id, HullInstance{ConvexHull(points), position, turn});
        bodies.emplace_back(polyhedra.emplace_back(points), position, turn);

        auto hull = std::make_unique<btConvexHullShape>();
        hull->setMargin(0.001F); // As for a box
        for (const Vec3& point : points)
            hull->addPoint(to_bullet(point));
        objects.push_back({std::move(hull), placement(Box{position, {}, turn})});
    }
    world.optimize();
    const BulletWorld bullet(std::move(objects));
    return duel({"hulls", world, bullet, [&] { return dice.within(half_side); },
                 [&](Id id, std::uint32_t) { return bodies[id]; }},
                dice);
}

bool duel_in_the_dungeon() {
    const std::optional<oracle::Level> level = oracle::read_dungeon();
    if (!level)
        fmt::print("dungeon  skipped: {}\n", oracle::no_real_data);
    return !level || duel_on("dungeon", *level);
}

bool duel_on_bumpy_ground() {
    return duel_on("ground", oracle::bumpy_ground(708));
}

} // namespace bench
