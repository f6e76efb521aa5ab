// Times the hit test beside Bullet, on the same worlds and queries. Arguments are world sizes.
// Each side gets its input in its own form, made before the clock starts.

#include "tests/bench/sweep/bullet_world.hpp"
#include "tests/unit/sweep/oracle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace bench {
namespace {

using oracle::Dice;

/// Too many for the processor to learn their branches.
constexpr std::size_t query_count = 20000;
constexpr int rounds = 5;
constexpr Id nothing = ~Id{0};
constexpr double targets_a_cubic_metre = 0.3;
constexpr double blade_radius = 0.03, fist_radius = 0.1;
constexpr double substep_deg = 20;
/// 3 m/s at 60 FPS.
constexpr double travel_a_frame = 0.05;

template <typename Work>
double nanoseconds(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start)
        .count();
}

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

    /// Bullet has no answer for a query that starts in contact.
    bool is_clear(Capsule shape) const {
        shape.radius += 0.005;
        return !world_.cast({shape});
    }

    void queries(const std::string& when) {
        swings("swing" + when);
        casts("capsule" + when, 1.2, blade_radius, 0.5, 2);
        casts("sphere" + when, 0, fist_radius, 2, 5);
        casts("ray" + when, 0, 0, 2, 5);
    }

    void swings(const std::string& name) {
        std::vector<std::array<Vec3, 4>> sockets;
        std::vector<std::vector<btTransform>> ways;
        while (sockets.size() < query_count) {
            const Vec3 pivot = dice_.within(half_side_), axis = dice_.direction();
            const Vec3 out = dice_.direction_across(axis);
            const double degrees = dice_.between(10, 90);
            const auto blade = [=](double t) {
                const Vec3 arm =
                    oracle::rotate(oracle::rotation(axis, degrees * t * oracle::pi / 180), out);
                return Capsule{pivot + arm * 0.5, pivot + arm * 1.7, blade_radius};
            };
            if (!is_clear(blade(0)))
                continue;
            truths_.emplace_back(blade);
            sockets.push_back({blade(0).a, blade(0).b, blade(1).a, blade(1).b});
            const int substeps = static_cast<int>(std::ceil(degrees / substep_deg));
            const btQuaternion substep(to_bullet(axis),
                                       btRadians(static_cast<btScalar>(degrees / substeps)));
            auto& way = ways.emplace_back(1, placement(blade(0)));
            for (int i = 1; i <= substeps; ++i)
                way.emplace_back(substep * way.back().getRotation(),
                                 placement(blade(1.0 * i / substeps)).getOrigin());
        }
        Swing swing({.radius = blade_radius, .earliest_only = true});
        const auto shape = bullet_shape(Capsule{{}, {0, 1.2, 0}, blade_radius});
        compare(
            name,
            [&](std::size_t i) {
                swing.begin({sockets[i][0], sockets[i][1]});
                const auto hits = swing.advance(world_, {sockets[i][2], sockets[i][3]});
                return hits.empty() ? std::nullopt : std::optional(hits[0]);
            },
            [&](std::size_t i) { return bullet_.sweep(*shape, ways[i]); });
    }

    void casts(const std::string& name, double length, double radius, double least, double most) {
        std::vector<Cast> ours;
        std::vector<std::array<btTransform, 2>> ways;
        const auto form = [&](const Capsule& capsule) {
            return length > 0 ? Shape(capsule) : Sphere{capsule.a, radius};
        };
        while (ours.size() < query_count) {
            const Vec3 middle = dice_.within(half_side_), half = dice_.direction() * (length / 2);
            const Vec3 direction = dice_.direction();
            const Cast cast{{middle - half, middle + half, radius},
                            direction * dice_.between(least, most)};
            if (!is_clear(cast.shape))
                continue;
            ours.push_back(cast);
            truths_.emplace_back([cast](double t) {
                return std::get<Capsule>(oracle::displaced(cast.shape, cast.travel * t));
            });
            const Shape start = form(cast.shape);
            ways.push_back({placement(start), placement(oracle::displaced(start, cast.travel))});
        }
        const auto shape = bullet_shape(form(ours[0].shape));
        compare(
            name, [&](std::size_t i) { return world_.cast(ours[i]); },
            [&](std::size_t i) {
                return radius > 0 ? bullet_.sweep(*shape, ways[i])
                                  : bullet_.ray(ways[i][0].getOrigin(), ways[i][1].getOrigin());
            });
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

    /// The best of some rounds, in which the two take turns.
    template <typename Ours, typename Theirs>
    void compare(const std::string& name, Ours ours, Theirs theirs) {
        std::vector<Id> our_hits(query_count), their_hits(query_count);
        const auto time = [&](auto& query, std::vector<Id>& hits) {
            return nanoseconds([&] {
                for (std::size_t i = 0; i < query_count; ++i) {
                    const std::optional<Hit> hit = query(i);
                    hits[i] = hit ? hit->target : nothing;
                }
            });
        };
        double our_time = HUGE_VAL, their_time = HUGE_VAL;
        for (int round = 0; round < rounds; ++round) {
            our_time = std::min(our_time, time(ours, our_hits));
            their_time = std::min(their_time, time(theirs, their_hits));
        }
        double hit = 0, same = 0;
        int wrong = 0;
        for (std::size_t i = 0; i < query_count; ++i) {
            hit += our_hits[i] != nothing ? 100.0 / query_count : 0;
            same += our_hits[i] == their_hits[i] ? 100.0 / query_count : 0;
            if (our_hits[i] != their_hits[i] && !is_right(i, ours(i), their_hits[i]))
                ++wrong;
        }
        truths_.clear();
        agreed_ = agreed_ && same > 98 && wrong == 0;
        report(name, our_time / query_count, their_time / query_count,
               fmt::format("{:.0f}% hit, {:.2f}% the same, {} of ours wrong", hit, same, wrong));
    }

    /// Whether the oracle confirms our hit, and finds Bullet's target not touched before it.
    bool is_right(std::size_t query, const std::optional<Hit>& ours, Id theirs) const {
        const auto fault = [&](Id id, double until, const std::optional<Hit>& hit) {
            const oracle::Encounter truth{[&](double t) { return truths_[query](t * until); },
                                          [&](double) { return shapes_[id]; }, 5};
            return truth.fault(hit);
        };
        return (!ours || fault(ours->target, 1, ours).empty()) &&
               (theirs == nothing || fault(theirs, ours ? ours->t : 1, std::nullopt).empty());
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
        report(name, our_time / count, their_time / count, fmt::format("{} frames", frames));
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

    void report(const std::string& name, double ours, double theirs, const std::string& note) {
        fmt::print("{:>7}  {:<14}{:>9.1f}{:>11.1f}{:>8.1f}  {}\n", shapes_.size(), name, ours,
                   theirs, theirs / ours, note);
    }

    Dice dice_{1};
    double half_side_;
    std::vector<Shape> shapes_;
    std::vector<Vec3> velocities_;
    World world_;
    BulletWorld bullet_;
    std::vector<std::function<Capsule(double)>> truths_; ///< The motion of each query
    bool agreed_ = true;
};

} // namespace
} // namespace bench

int main(int argc, char** argv) {
    std::vector<std::string> sizes(argv + 1, argv + argc);
    if (sizes.empty())
        sizes = {"16", "1000", "100000"};
    fmt::print("targets  query           ours, ns Bullet, ns   ratio\n");
    bool agreed = true;
    for (const std::string& size : sizes)
        agreed = bench::Contest(std::stoul(size)).run() && agreed;
    if (!agreed)
        fmt::print(stderr, "a hit of ours is wrong, or over 2% of Bullet's differ\n");
    return agreed ? 0 : 1;
}
