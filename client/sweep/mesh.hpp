#pragma once

#include "client/sweep/solid.hpp"
#include "client/sweep/tree.hpp"

namespace gestured::sweep {

/// Triangles in a tree that never changes.
struct MeshGeometry : TargetGeometry {
    /// Whole numbers are as small as floats, and equally precise all over the mesh.
    struct alignas(64) Leaf {
        std::array<std::array<Node::Row<std::int32_t>, 3>, 3> corner; ///< By corner, then by axis
        Node::Row<std::uint32_t> index;                               ///< As given
    };

    Link root() const { return root_link; }
    const Node& node(Link link) const { return nodes[link.node()]; }
    const Leaf& leaf(Link link) const { return leaves[link.node()]; }

    std::array<Vec3, 3> corners(const Leaf& in, std::size_t lane) const {
        const auto corner = [&](std::size_t i) {
            const auto& [x, y, z] = in.corner[i];
            return Vec3{x[lane] * spacing, y[lane] * spacing, z[lane] * spacing};
        };
        return {corner(0), corner(1), corner(2)};
    }

    double spacing; ///< Of the grid: a power of two, so that round numbers stay exact
    bool is_flat;   ///< Along one of its own axes, as in a 2D game
    Link root_link;
    std::vector<Node> nodes;
    std::vector<Leaf> leaves; ///< All are full; the last repeats its last triangle
    std::size_t triangle_count;
};

} // namespace gestured::sweep
