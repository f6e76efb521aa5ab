// Each side gets its input in its own form, made before the clock starts.

#include "tests/bench/sweep/duel.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bench {
namespace {

class Duel {
public:
    Duel(const Arena& arena, Dice& dice) : arena_(arena), dice_(dice) {}

    bool run(const std::string& when) {
        swings("swing" + when);
        casts("capsule" + when, 1.2, blade_radius, 0.5, 2);
        casts("sphere" + when, 0, fist_radius, 2, 5);
        casts("ray" + when, 0, 0, 2, 5);
        return agreed_;
    }

private:
    /// Bullet has no answer for a query that starts in contact.
    bool is_clear(Capsule shape) const {
        shape.radius += 0.005;
        return !arena_.ours.cast({shape});
    }

    void swings(const std::string& name) {
        std::vector<std::array<Vec3, 4>> sockets;
        std::vector<std::vector<btTransform>> ways;
        while (sockets.size() < query_count) {
            const Vec3 pivot = arena_.start(), axis = dice_.direction();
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
                const auto hits = swing.advance(arena_.ours, {sockets[i][2], sockets[i][3]});
                return hits.empty() ? std::nullopt : std::optional(hits[0]);
            },
            [&](std::size_t i) { return arena_.theirs.sweep(*shape, ways[i]); });
    }

    void casts(const std::string& name, double length, double radius, double least, double most) {
        std::vector<Cast> ours;
        std::vector<std::array<btTransform, 2>> ways;
        const auto form = [&](const Capsule& capsule) {
            return length > 0 ? Shape(capsule) : Sphere{capsule.a, radius};
        };
        while (ours.size() < query_count) {
            const Vec3 middle = arena_.start(), half = dice_.direction() * (length / 2);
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
            name, [&](std::size_t i) { return arena_.ours.cast(ours[i]); },
            [&](std::size_t i) {
                return radius > 0
                           ? arena_.theirs.sweep(*shape, ways[i])
                           : arena_.theirs.ray(ways[i][0].getOrigin(), ways[i][1].getOrigin());
            });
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
            if (our_hits[i] != their_hits[i] &&
                !arena_.is_right(truths_[i], ours(i), their_hits[i]))
                ++wrong;
        }
        truths_.clear();
        agreed_ = agreed_ && same > 98 && wrong == 0;
        report(arena_.name, name, our_time / query_count, their_time / query_count,
               fmt::format("{:.0f}% hit, {:.2f}% the same, {} of ours wrong", hit, same, wrong));
    }

    const Arena& arena_;
    Dice& dice_;
    std::vector<TrueMotion> truths_; ///< Of each query
    bool agreed_ = true;
};

} // namespace

bool Arena::is_right(const TrueMotion& motion, const std::optional<Hit>& hit,
                     Id their_target) const {
    const auto fault = [&](Id id, double until, const std::optional<Hit>& found) {
        oracle::Body target = body(id, found ? found->triangle : no_triangle);
        return oracle::Encounter{[&](double t) { return motion(t * until); },
                                 [&](double) { return target; }, 5}
            .fault(found);
    };
    return (!hit || fault(hit->target, 1, hit).empty()) &&
           (their_target == nothing || !is_convex ||
            fault(their_target, hit ? hit->t : 1, std::nullopt).empty());
}

bool duel(const Arena& arena, Dice& dice, const std::string& when) {
    return Duel(arena, dice).run(when);
}

void report(const std::string& world, const std::string& what, double ours, double theirs,
            const std::string& note) {
    fmt::print("{:>7}  {:<14}{:>9.1f}{:>11.1f}{:>8.1f}  {}\n", world, what, ours, theirs,
               theirs / ours, note);
}

} // namespace bench
