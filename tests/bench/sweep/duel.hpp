#pragma once

#include "tests/bench/sweep/bullet_world.hpp"
#include "tests/unit/sweep/oracle.hpp"

#include <chrono>

namespace bench {

using oracle::Dice;

/// Too many for the processor to learn their branches.
inline constexpr std::size_t query_count = 20000;
inline constexpr int rounds = 5;
inline constexpr Id nothing = ~Id{0};
inline constexpr double targets_a_cubic_metre = 0.3;
inline constexpr double blade_radius = 0.03, fist_radius = 0.1;
inline constexpr double substep_deg = 20;

template <typename Work>
double nanoseconds(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start)
        .count();
}

using TrueMotion = std::function<Capsule(double)>;

/// The same world in both libraries.
struct Arena {
    std::string name;
    const World& ours;
    const BulletWorld& theirs;
    /// A random place for a query.
    std::function<Vec3()> start;
    /// The oracle's view of a target, or of the part of it that was hit.
    std::function<oracle::Body(Id, std::uint32_t triangle)> body;
    /// The oracle knows whole targets, so it can also check what only Bullet hit.
    bool is_convex = true;

    /// Whether the oracle confirms our hit, and finds Bullet's target not touched before it.
    bool is_right(const TrueMotion& motion, const std::optional<Hit>& hit, Id their_target) const;
};

/// Times each kind of query. Returns whether the two found the same hits, or the oracle sides with
/// ours.
bool duel(const Arena& arena, Dice& dice, const std::string& when = "");
void report(const std::string& world, const std::string& what, double ours, double theirs,
            const std::string& note);

// These are in walls.cpp.
bool duel_among_hulls();
bool duel_in_the_dungeon();
bool duel_on_bumpy_ground();

} // namespace bench
