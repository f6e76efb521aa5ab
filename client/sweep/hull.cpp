// Finds the faces of a convex hull. Which points make a face is decided exactly, on a grid of whole
// numbers, so no input can tangle them. Every plane is then fitted to the points as they were
// given.

#include "client/sweep/hull.hpp"

#include "client/sweep/split.hpp"

#include <map>
#include <numeric>

namespace gestured::sweep {
namespace {

using Index = std::uint16_t;
using Edge = std::array<Index, 2>;
using GridPoint = std::array<std::int64_t, 3>;

/// The product of three differences of such coordinates fits 64 bits.
constexpr double grid_limit = 1 << 19;

struct GridFace {
    std::array<Index, 3> corners;
    GridPoint normal, origin;

    GridFace(std::span<const GridPoint> points, Index a, Index b, Index c)
        : corners{a, b, c}, normal{}, origin(points[a]) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::size_t i = (axis + 1) % 3, j = (axis + 2) % 3;
            normal[axis] = (points[b][i] - origin[i]) * (points[c][j] - origin[j]) -
                           (points[b][j] - origin[j]) * (points[c][i] - origin[i]);
        }
    }

    bool faces(const GridPoint& point) const {
        return normal[0] * (point[0] - origin[0]) + normal[1] * (point[1] - origin[1]) +
                   normal[2] * (point[2] - origin[2]) >
               0;
    }
    Edge edge(std::size_t i) const { return {corners[i], corners[(i + 1) % 3]}; }
};

/// Adds the points to a tetrahedron in turn. Each replaces the faces that it sees.
std::vector<GridFace> enclose(std::span<const GridPoint> points, std::array<Index, 4> first,
                              std::span<const Index> order) {
    if (GridFace(points, first[0], first[1], first[2]).faces(points[first[3]]))
        std::swap(first[0], first[1]);
    const auto [a, b, c, d] = first;
    std::vector<GridFace> faces{
        {points, a, b, c}, {points, b, a, d}, {points, c, b, d}, {points, a, c, d}};
    std::vector<Edge> edges;
    for (const Index index : order) {
        const auto seen = std::partition(faces.begin(), faces.end(), [&](const GridFace& face) {
            return !face.faces(points[index]);
        });
        edges.clear();
        for (const GridFace& face : std::span(seen, faces.end()))
            edges.insert(edges.end(), {face.edge(0), face.edge(1), face.edge(2)});
        faces.erase(seen, faces.end());
        std::sort(edges.begin(), edges.end());
        for (const auto& [from, to] : edges)
            if (!std::binary_search(edges.begin(), edges.end(), Edge{to, from}))
                faces.emplace_back(points, from, to, index);
    }
    return faces;
}

class HullBuilder {
public:
    explicit HullBuilder(std::span<const Vec3> given) {
        const Corners corners(given);
        hull_.kind = Kind::hull;
        hull_.middle = corners.middle();
        hull_.half = corners.half();
        tolerance_ = negligible * (1 + manhattan(hull_.half));
        for (const Vec3& point : given)
            points_.push_back(point - hull_.middle);
        is_vertex_.resize(points_.size());
    }

    HullGeometry build() && {
        // Four points that are far apart, and axes along which the hull is long, wide and thin.
        const Index a = furthest([](const Vec3& point) { return square(point); });
        const auto from_a = [&](const Vec3& point) { return point - points_[a]; };
        const Index b = furthest([&](const Vec3& point) { return square(from_a(point)); });
        const Vec3 x = perpendicular({}, from_a(points_[b]));
        const Index c = furthest([&](const Vec3& p) { return square(across(from_a(p), x)); });
        const Vec3 y = perpendicular(x, across(from_a(points_[c]), x)), z = cross(x, y);
        const Index d = furthest([&](const Vec3& p) { return std::abs(dot(from_a(p), z)); });

        if (dot(from_a(points_[c]), y) > tolerance_) {
            add_faces({a, b, c, d}, {x, y, z});
        } else {
            is_vertex_[a] = is_vertex_[b] = true;
            hull_.edges.push_back({a, b});
            for (const Vec3& normal : {y, -y, z, -z, x, -x})
                add_plane(normal);
        }
        store();
        return std::move(hull_);
    }

private:
    Index furthest(auto distance) const {
        const auto nearer = [&](const Vec3& a, const Vec3& b) { return distance(a) < distance(b); };
        return static_cast<Index>(std::max_element(points_.begin(), points_.end(), nearer) -
                                  points_.begin());
    }

    void add_faces(std::array<Index, 4> first, const Axes& axes) {
        const auto local = [&](const Vec3& p) { return axes.to_local(p - points_[first[0]]); };
        Vec3 extents{};
        for (const Vec3& point : points_)
            extents = max(extents, abs(local(point)));
        const bool flat = extents.z <= tolerance_;
        std::vector<GridPoint> grid;
        for (const Vec3& point : points_) {
            const Vec3 at = local(point) * grid_limit;
            grid.push_back({std::llround(at.x / extents.x), std::llround(at.y / extents.y),
                            flat ? 0 : std::llround(at.z / extents.z)});
        }
        // A polygon is found as the base of a pyramid.
        const auto apex = static_cast<Index>(points_.size());
        if (flat) {
            grid.push_back({0, 0, 1});
            first[3] = apex;
            hull_.flat_along = axes.z;
        }

        // Outer points first, which leaves few faces to replace.
        std::vector<Index> order(points_.size());
        std::iota(order.begin(), order.end(), 0);
        std::sort(order.begin(), order.end(),
                  [&](Index a, Index b) { return square(points_[a]) > square(points_[b]); });

        std::map<Edge, Vec3> normal_beside;
        for (GridFace& face : enclose(grid, first, order)) {
            auto& corners = face.corners;
            std::rotate(corners.begin(), std::max_element(corners.begin(), corners.end()),
                        corners.end());
            const auto [a, b, c] = corners;
            const Vec3 side = points_[c] - points_[b];
            const Vec3 normal = perpendicular({}, a == apex ? cross(side, axes.z)
                                                  : flat    ? -axes.z
                                                            : cross(side, points_[a] - points_[b]));
            for (std::size_t i = 0; i < 3; ++i)
                if (const auto [from, to] = face.edge(i); from != apex && to != apex) {
                    is_vertex_[from] = true;
                    normal_beside[{from, to}] = normal;
                }
            if (a == apex || !flat)
                add_plane(normal, a == apex ? std::array{b, b, c} : corners, !flat);
        }
        if (flat) {
            add_plane(axes.z);
            add_plane(-axes.z);
        }
        for (const auto& [edge, normal] : normal_beside)
            if (edge[0] < edge[1] && square(normal - normal_beside.at({edge[1], edge[0]})) > 1e-10)
                hull_.edges.push_back(edge);
    }

    void add_plane(const Vec3& normal) {
        const Index top = furthest([&](const Vec3& point) { return dot(normal, point); });
        is_vertex_[top] = true;
        add_plane(normal, {top, top, top}, false);
    }

    /// A point that the grid hid behind the face is a vertex after all.
    void add_plane(const Vec3& normal, const std::array<Index, 3>& corners, bool is_triangle) {
        double lowest = HUGE_VAL, offset = -HUGE_VAL;
        for (const Index corner : corners)
            lowest = std::min(lowest, dot(normal, points_[corner]));
        for (std::size_t i = 0; i < points_.size(); ++i) {
            const double height = dot(normal, points_[i]);
            offset = std::max(offset, height);
            if (height > lowest + tolerance_)
                is_vertex_[i] = true;
        }
        hull_.faces.push_back(
            {normal, offset, corners, is_triangle && offset <= lowest + tolerance_});
    }

    /// Drops the inner points, and lays the rest out for vectors.
    void store() {
        std::vector<Vec3> vertices;
        std::vector<Index> new_index(points_.size());
        for (std::size_t i = 0; i < points_.size(); ++i) {
            new_index[i] = static_cast<Index>(vertices.size());
            if (is_vertex_[i])
                vertices.push_back(points_[i]);
        }
        for (HullGeometry::Face& face : hull_.faces)
            for (Index& corner : face.corners)
                corner = new_index[corner];
        for (Edge& edge : hull_.edges)
            edge = {new_index[edge[0]], new_index[edge[1]]};

        constexpr std::size_t width = HullGeometry::VertexBlock::width;
        hull_.vertices.resize(divide_up(vertices.size(), width));
        for (std::size_t i = 0; i < hull_.vertices.size() * width; ++i) {
            const Vec3& vertex = vertices[std::min(i, vertices.size() - 1)];
            auto& [x, y, z] = hull_.vertices[i / width].coordinate;
            x[i % width] = vertex.x;
            y[i % width] = vertex.y;
            z[i % width] = vertex.z;
        }
        hull_.planes.resize(divide_up(hull_.faces.size(), Node::width));
        for (std::size_t i = 0; i < hull_.planes.size() * Node::width; ++i) {
            const HullGeometry::Face& face = hull_.faces[std::min(i, hull_.faces.size() - 1)];
            HullGeometry::PlaneBlock& block = hull_.planes[i / Node::width];
            for (std::size_t axis = 0; axis < 3; ++axis)
                block.normal[axis][i % Node::width] = to_floats(face.normal)[axis];
            block.offset[i % Node::width] = static_cast<float>(face.offset);
        }
    }

    HullGeometry hull_{};
    std::vector<Vec3> points_;
    std::vector<bool> is_vertex_;
    double tolerance_;
};

} // namespace

ConvexHull::ConvexHull(std::span<const Vec3> points) {
    if (points.empty() || points.size() > max_hull_points)
        refuse("the hull has {} points, but must have from 1 to {}", points.size(),
               max_hull_points);
    for (const Vec3& point : points)
        check_point("a point of the hull", point);
    geometry_ = std::make_shared<HullGeometry>(HullBuilder(points).build());
}

} // namespace gestured::sweep
