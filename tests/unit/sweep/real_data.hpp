#pragma once

// Real sword animations and a real level, which are other people's work and not in this repository.

#include "tests/unit/sweep/oracle.hpp"

namespace oracle {

inline constexpr const char* no_real_data =
    "no real clips and level; GESTURED_SWINGS names their folder";

struct Level {
    std::vector<Vec3> vertices;
    std::vector<TriangleIndices> triangles;

    std::array<Vec3, 3> corners(std::size_t triangle) const {
        const auto [a, b, c] = triangles[triangle];
        return {vertices[a], vertices[b], vertices[c]};
    }
};

/// dungeon.obj, from Mikko Mononen's Recast.
std::optional<Level> read_dungeon();
/// A square of so many cells a side, each two triangles of 0.5 m, with y up.
Level bumpy_ground(std::uint32_t cells);

inline constexpr int clip_rows_a_second = 1200;
/// Each *.csv, with rows of the hilt's x, y, z and the tip's, from Kay Lousberg's KayKit
/// Adventurers.
std::vector<std::vector<Pose>> read_clips();

} // namespace oracle
