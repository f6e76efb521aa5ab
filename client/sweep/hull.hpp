#pragma once

#include "client/sweep/solid.hpp"
#include "client/sweep/tree.hpp"

namespace gestured::sweep {

struct HullGeometry : TargetGeometry {
    /// The last block of each kind repeats its last element.
    struct alignas(64) VertexBlock {
        static constexpr std::size_t width = 8;
        std::array<std::array<double, width>, 3> coordinate;
    };
    /// The faces' planes, roughly.
    struct alignas(64) PlaneBlock {
        std::array<Node::Row<float>, 3> normal;
        Node::Row<float> offset;
    };

    /// A plane that touches the hull and has all of it behind.
    struct Face {
        Vec3 normal;
        double offset;
        std::array<std::uint16_t, 3> corners;
        bool has_corners; ///< They lie in the plane, and go anticlockwise about the normal
    };

    Vec3 vertex(std::size_t index) const {
        const auto& [x, y, z] = vertices[index / VertexBlock::width].coordinate;
        const std::size_t lane = index % VertexBlock::width;
        return {x[lane], y[lane], z[lane]};
    }

    std::vector<VertexBlock> vertices;
    std::vector<PlaneBlock> planes;
    std::vector<Face> faces;
    std::vector<std::array<std::uint16_t, 2>> edges; ///< For drawing
    Vec3 flat_along{};                               ///< The normal of a polygon, or else zero
};

} // namespace gestured::sweep
