#include "client/sweep/mesh.hpp"

#include "client/sweep/split.hpp"

namespace gestured::sweep {
namespace {

class MeshBuilder {
public:
    MeshBuilder(std::span<const Vec3> vertices, std::span<const TriangleIndices> triangles)
        : vertices_(vertices), triangles_(triangles) {}

    MeshGeometry build() && {
        Corners all(vertices_[triangles_[0][0]]);
        std::vector<Entry> entries;
        entries.reserve(triangles_.size());
        for (const TriangleIndices& triangle : triangles_) {
            Corners own(vertices_[triangle[0]]);
            own.add(vertices_[triangle[1]]);
            own.add(vertices_[triangle[2]]);
            all.add(own.low);
            all.add(own.high);
            entries.push_back(
                {to_floats(own.middle()), static_cast<std::uint32_t>(entries.size())});
        }
        // Coordinates stay within 2^30, so that their differences fit too.
        const Vec3 half = all.half();
        const double longest = std::max({half.x, half.y, half.z, 1.0}) * 1.001;
        mesh_.kind = Kind::mesh;
        mesh_.spacing = std::ldexp(1.0, std::ilogb(longest) - 29);
        mesh_.is_flat = std::min({half.x, half.y, half.z}) == 0;
        // A flat mesh stays exactly in its plane.
        mesh_.middle = all.middle();
        for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z})
            if (half.*axis > 0)
                mesh_.middle.*axis = std::round(mesh_.middle.*axis / mesh_.spacing) * mesh_.spacing;
        mesh_.half = half + splat(mesh_.spacing);
        mesh_.triangle_count = entries.size();
        mesh_.leaves.reserve(divide_up(entries.size(), Node::width));
        mesh_.root_link = add(entries).link;
        mesh_.nodes.shrink_to_fit();
        return std::move(mesh_);
    }

private:
    struct Entry {
        Floats middle;
        std::uint32_t index;

        const Floats& center() const { return middle; }
    };

    struct Branch {
        Bounds bounds;
        Link link;
    };

    Branch add(std::span<Entry> entries) {
        if (entries.size() <= Node::width)
            return add_leaf(entries);
        std::size_t entries_a_child = Node::width;
        while (entries_a_child * Node::width < entries.size())
            entries_a_child *= Node::width;
        Node node;
        std::uint32_t lanes = 0;
        add_children(node, lanes, entries, divide_up(entries.size(), entries_a_child));
        mesh_.nodes.push_back(node);
        return {node.around(lanes),
                Link::to(static_cast<std::uint32_t>(mesh_.nodes.size() - 1), false)};
    }

    void add_children(Node& node, std::uint32_t& lanes, std::span<Entry> entries,
                      std::size_t children) {
        if (children == 1) {
            const Branch branch = add(entries);
            node.set_bounds(lanes, branch.bounds);
            node.layers[lanes] = all_layers;
            node.child[lanes++] = branch.link.bits;
            return;
        }
        const std::size_t first_children = children / 2;
        const std::size_t first =
            divide_up(entries.size(), Node::width) * first_children / children * Node::width;
        split(entries, first);
        add_children(node, lanes, entries.first(first), first_children);
        add_children(node, lanes, entries.subspan(first), children - first_children);
    }

    Branch add_leaf(std::span<const Entry> entries) {
        MeshGeometry::Leaf& leaf = mesh_.leaves.emplace_back();
        Corners corners(vertices_[triangles_[entries[0].index][0]] - mesh_.middle);
        const auto on_grid = [scale = 1 / mesh_.spacing](double value) {
            return static_cast<std::int32_t>(value * scale + std::copysign(0.5, value));
        };
        for (std::size_t lane = 0; lane < Node::width; ++lane) {
            leaf.index[lane] = entries[std::min(lane, entries.size() - 1)].index;
            for (std::size_t i = 0; i < 3; ++i) {
                const Vec3 vertex = vertices_[triangles_[leaf.index[lane]][i]] - mesh_.middle;
                corners.add(vertex);
                leaf.corner[i][0][lane] = on_grid(vertex.x);
                leaf.corner[i][1][lane] = on_grid(vertex.y);
                leaf.corner[i][2][lane] = on_grid(vertex.z);
            }
        }
        return {Bounds::between(corners.low, corners.high),
                Link::to(static_cast<std::uint32_t>(mesh_.leaves.size() - 1), true)};
    }

    std::span<const Vec3> vertices_;
    std::span<const TriangleIndices> triangles_;
    MeshGeometry mesh_{};
};

} // namespace

TriangleMesh::TriangleMesh(std::span<const Vec3> vertices,
                           std::span<const TriangleIndices> triangles) {
    if (triangles.empty() || triangles.size() > max_triangles)
        refuse("the mesh has {} triangles, but must have from 1 to {}", triangles.size(),
               max_triangles);
    for (const Vec3& vertex : vertices)
        check_point("a vertex of the mesh", vertex);
    for (std::size_t i = 0; i < triangles.size(); ++i)
        for (const std::uint32_t index : triangles[i])
            if (index >= vertices.size())
                refuse("triangle {} has the index {}, but there are {} vertices, counted from 0", i,
                       index, vertices.size());
    geometry_ = std::make_shared<MeshGeometry>(MeshBuilder(vertices, triangles).build());
}

} // namespace gestured::sweep
