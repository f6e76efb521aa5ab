// Times the hit test beside Bullet, on the same worlds and queries. Arguments are sizes of
// worlds, or hulls, dungeon or ground.

#include "tests/bench/sweep/duel.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bench {
namespace {

/// 3 m/s at 60 FPS.
constexpr double travel_a_frame = 0.05;

gestured_shape to_c(const Shape& shape) {
    if (const auto* sphere = std::get_if<Sphere>(&shape))
        return {.kind = GESTURED_SPHERE, .center = sphere->center, .radius = sphere->radius};
    if (const auto* capsule = std::get_if<Capsule>(&shape))
        return {
            .kind = GESTURED_CAPSULE, .a = capsule->a, .b = capsule->b, .radius = capsule->radius};
    const auto& [center, half_extents, turn] = *std::get_if<Box>(&shape);
    return {.kind = GESTURED_BOX,
            .center = center,
            .half_extents = half_extents,
            .rotation = {turn.x, turn.y, turn.z, turn.w}};
}

class Contest {
public:
    explicit Contest(std::size_t size)
        : half_side_(std::cbrt(static_cast<double>(size) / targets_a_cubic_metre) / 2),
          shapes_(scatter(size)), bullet_(shapes_) {
        for (const Shape& shape : shapes_) {
            world_.add(world_.size(), shape);
            velocities_.push_back(dice_.direction() * travel_a_frame);
        }
        world_.optimize();
    }

    /// Returns whether the two found the same hits, or the oracle sides with ours.
    bool run() {
        queries("");
        const int frames = std::clamp(static_cast<int>(2'000'000 / shapes_.size()), 30, 2000);
        moves("move", frames, [&](Id id) { world_.move(id, shapes_[id]); });
        moves("move_by", frames, [&](Id id) { world_.move_by(id, velocities_[id]); });
        for (int frame = 0; frame < 20; ++frame) {
            churn();
            step([&](Id id) { world_.move(id, shapes_[id]); });
        }
        world_.next_step();
        queries(" later");
        other_interfaces();
        return agreed_;
    }

private:
    std::vector<Shape> scatter(std::size_t size) {
        std::vector<Shape> shapes;
        while (shapes.size() < size)
            shapes.push_back(dice_.shape(shapes.size(), dice_.within(half_side_)));
        return shapes;
    }

    void queries(const std::string& when) {
        const Arena arena{std::to_string(shapes_.size()), world_, bullet_,
                          [&] { return dice_.within(half_side_); },
                          [&](Id id, std::uint32_t) { return shapes_[id]; }};
        agreed_ = duel(arena, dice_, when) && agreed_;
    }

    /// What Bullet has no counterpart for, and the C API, in a fresh world.
    void other_interfaces() {
        const std::unique_ptr<gestured_world, decltype(&gestured_world_free)> c_world(
            gestured_world_new(), gestured_world_free);
        for (Id id = 0; id < shapes_.size(); ++id) {
            const gestured_shape shape = to_c(shapes_[id]);
            gestured_world_add(c_world.get(), id, &shape, 1);
        }
        gestured_world_optimize(c_world.get());
        world_.optimize();
        picture_queries();
        sweeps(c_world.get());
        twelve_poses();
        alone("C move_by", shapes_.size(), [&](Id id) {
            if (id == 0)
                gestured_world_next_step(c_world.get());
            gestured_world_move_by(c_world.get(), id, velocities_[id]);
            return 0;
        });
    }

    void picture_queries() {
        // A right angle of view, down z from the side of the world, with no far plane.
        const double eye = half_side_ + 1;
        const Camera camera{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, eye - 2, eye}};
        std::vector<std::array<PicturePoint, 2>> swipes(query_count);
        for (auto& [from, to] : swipes) {
            from = {dice_.between(0.1, 0.9), dice_.between(0.1, 0.9)};
            to = {from.x + dice_.between(-0.05, 0.05), from.y + dice_.between(-0.05, 0.05)};
        }
        std::array<Hit, 64> room{};
        alone("pick", query_count,
              [&](std::size_t i) { return world_.pick(camera, swipes[i][0]).has_value(); });
        alone("slice", query_count / 10,
              [&](std::size_t i) { return world_.slice(camera, swipes[i], room).size(); });
    }

    /// A tenth of a second of a swing at 120 Hz, with every hit.
    void twelve_poses() {
        std::vector<std::array<ViaPose, 13>> swings(query_count / 4);
        for (auto& poses : swings) {
            const Vec3 pivot = dice_.within(half_side_), axis = dice_.direction();
            const Vec3 first = dice_.direction_across(axis);
            const double angle = dice_.between(10, 90) * oracle::pi / 180;
            for (std::size_t i = 0; i < poses.size(); ++i) {
                const double t = static_cast<double>(i) / 12;
                const Vec3 arm = oracle::rotate(oracle::rotation(axis, angle * t), first);
                poses[i] = {t, pivot + arm * 0.5, pivot + arm * 1.7};
            }
        }
        Swing swing({.radius = blade_radius});
        alone("12 steps", swings.size(), [&](std::size_t i) {
            swing.begin({swings[i][0].hilt, swings[i][0].tip});
            std::size_t hits = 0;
            for (const ViaPose& pose : std::span(swings[i]).subspan(1))
                hits += swing.advance(world_, {pose.hilt, pose.tip}).size();
            return hits;
        });
        alone("12 poses", swings.size(), [&](std::size_t i) {
            swing.begin({swings[i][0].hilt, swings[i][0].tip});
            const ViaPose& last = swings[i][12];
            return swing
                .advance(world_, {last.hilt, last.tip, {}, std::span(swings[i]).subspan(1, 11)})
                .size();
        });
        Swing other({.radius = blade_radius});
        other.begin({swings[0][0].tip, swings[0][12].hilt});
        alone("parry", swings.size(), [&](std::size_t i) {
            const Vec3 shift = swings[0][0].hilt - swings[i][0].hilt;
            const auto& [t, hilt, tip, turn] = swings[i][12];
            swing.begin({swings[i][0].hilt + shift, swings[i][0].tip + shift});
            swing.advance(empty_, {hilt + shift, tip + shift});
            return swing.meet(other).has_value();
        });
    }

    void sweeps(const gestured_world* c_world) {
        std::vector<std::array<Pose, 2>> poses(query_count);
        for (auto& [from, to] : poses) {
            const Vec3 pivot = dice_.within(half_side_), axis = dice_.direction();
            const Vec3 first = dice_.direction_across(axis);
            const double angle = dice_.between(10, 90) * oracle::pi / 180;
            const Vec3 last = oracle::rotate(oracle::rotation(axis, angle), first);
            from = {pivot + first * 0.5, pivot + first * 1.7};
            to = {pivot + last * 0.5, pivot + last * 1.7};
        }
        Swing traced({.earliest_only = true, .trace = Trace{3, blade_radius}});
        alone("trace, 5 boxes", query_count, [&](std::size_t i) {
            traced.begin(poses[i][0]);
            return traced.advance(world_, poses[i][1]).size();
        });

        const gestured_blade blade{.radius = blade_radius, .earliest_only = true};
        const std::unique_ptr<gestured_swing, decltype(&gestured_swing_free)> swing(
            gestured_swing_new(&blade), gestured_swing_free);
        alone("C swing", query_count, [&](std::size_t i) {
            const auto& [from, to] = poses[i];
            const Hit* hits = nullptr;
            gestured_swing_begin(swing.get(), from.hilt, from.tip);
            return gestured_swing_advance(swing.get(), c_world, to.hilt, to.tip, nullptr, nullptr,
                                          &hits);
        });
        alone("C ray", query_count, [&](std::size_t i) {
            const Pose& pose = poses[i][0];
            Hit hit{};
            return gestured_world_cast_ray(
                c_world, pose.hilt, pose.hilt + (pose.tip - pose.hilt) * 3, nullptr, &hit, 1);
        });
    }

    /// The best of some rounds of `call`, which returns its number of hits.
    template <typename Call>
    void alone(const std::string& name, std::size_t count, Call call) {
        double best = HUGE_VAL, hits = 0;
        for (int round = 0; round < rounds; ++round)
            best = std::min(best, nanoseconds([&] {
                                for (std::size_t i = 0; i < count; ++i)
                                    hits += static_cast<double>(call(i));
                            }));
        const auto calls = static_cast<double>(count);
        fmt::print("{:>7}  {:<14}{:>9.1f}{:>11}{:>8}  {:.2f} hits a call\n", shapes_.size(), name,
                   best / calls, "-", "-", hits / calls / rounds);
    }

    template <typename Move>
    void moves(const std::string& name, int frames, Move move) {
        double our_time = 0, their_time = 0;
        for (int frame = 0; frame < frames; ++frame) {
            const auto [ours, theirs] = step(move);
            our_time += ours;
            their_time += theirs;
        }
        const double count = static_cast<double>(shapes_.size()) * frames;
        report(std::to_string(shapes_.size()), name, our_time / count, their_time / count,
               fmt::format("{} frames", frames));
    }

    /// Every target travels, and bounces off the sides of the world. Returns each side's time.
    template <typename Move>
    std::pair<double, double> step(Move move) {
        std::vector<btTransform> placements(shapes_.size());
        for (Id id = 0; id < shapes_.size(); ++id) {
            const Vec3 next = oracle::middle(shapes_[id]) + velocities_[id];
            for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z})
                velocities_[id].*axis *= std::abs(next.*axis) > half_side_ ? -1 : 1;
            shapes_[id] = oracle::displaced(shapes_[id], velocities_[id]);
            placements[id] = placement(shapes_[id]);
        }
        return {nanoseconds([&] {
                    world_.next_step();
                    for (Id id = 0; id < shapes_.size(); ++id)
                        move(id);
                }),
                nanoseconds([&] {
                    for (Id id = 0; id < shapes_.size(); ++id)
                        bullet_.move(id, placements[id]);
                })};
    }

    /// Removes targets and adds them somewhere else. Bullet's are only moved there.
    void churn() {
        for (int i = 0; i < 1000; ++i) {
            const Id id = dice_.below(shapes_.size());
            shapes_[id] = oracle::displaced(shapes_[id],
                                            dice_.within(half_side_) - oracle::middle(shapes_[id]));
            world_.remove(id);
            world_.add(id, shapes_[id]);
            bullet_.move(id, placement(shapes_[id]));
        }
    }

    Dice dice_{1};
    double half_side_;
    std::vector<Shape> shapes_;
    std::vector<Vec3> velocities_;
    World world_, empty_;
    BulletWorld bullet_;
    bool agreed_ = true;
};

} // namespace
} // namespace bench

int main(int argc, char** argv) try {
    std::vector<std::string> worlds(argv + 1, argv + argc);
    if (worlds.empty())
        worlds = {"16", "1000", "100000", "hulls", "dungeon", "ground"};
    fmt::print("  world  query           ours, ns Bullet, ns   ratio\n");
    bool agreed = true;
    for (const std::string& world : worlds)
        agreed = (world == "hulls"     ? bench::duel_among_hulls()
                  : world == "dungeon" ? bench::duel_in_the_dungeon()
                  : world == "ground"  ? bench::duel_on_bumpy_ground()
                                       : bench::Contest(std::stoul(world)).run()) &&
                 agreed;
    if (!agreed)
        fmt::print(stderr, "a hit of ours is wrong, or over 2% of Bullet's differ\n");
    return agreed ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
