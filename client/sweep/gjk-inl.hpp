// Part of search.cpp: the nearest points of two convex sets of points, after Gilbert, Johnson and
// Keerthi. One is a core, and the other a form: a point, a segment or a box, given by its corners.

struct CoreVertex {
    Vec3 point;
    std::uint32_t index;
};

/// Up to four differences between a corner of the form and a vertex of the core. It is kept from
/// one call to the next, since a form that moved a little is mostly nearest to the same vertices.
class Simplex {
public:
    /// `furthest(direction)` is the core's vertex that is furthest that way.
    template <std::size_t count, typename Furthest>
    Nearest nearest(const std::array<Vec3, count>& corners, const Vec3& guess, Furthest furthest,
                    double tolerance) {
        if (size_ == 0) {
            const CoreVertex first = furthest(guess);
            for (; size_ < std::min<std::size_t>(count, 2); ++size_)
                members_[size_] = {first, static_cast<std::uint32_t>(size_)};
        }
        for (std::size_t i = 0; i < size_; ++i)
            differences_[i] = corners[members_[i].corner] - members_[i].vertex.point;

        // Only rounding can lead round in a circle, and then every answer on it is as good.
        for (int rounds_left = 100;; --rounds_left) {
            const Closest closest = closest_to_origin();
            const Vec3& offset = closest.point;
            const double squared = square(offset);
            if (squared <= square(tolerance) || rounds_left == 0)
                return result(closest, count);

            const CoreVertex vertex = furthest(offset);
            std::uint32_t corner = 0;
            for (std::uint32_t i = 1; i < count; ++i)
                corner = dot(corners[i], offset) < dot(corners[corner], offset) ? i : corner;
            const Vec3 difference = corners[corner] - vertex.point;
            const double gain = squared - dot(offset, difference);
            if (gain <= 0 || square(gain) <= square(tolerance) * squared || has(vertex, corner))
                return result(closest, count);

            keep(closest);
            members_[size_] = {vertex, corner};
            differences_[size_++] = difference;
        }
    }

private:
    struct Member {
        CoreVertex vertex;
        std::uint32_t corner;
    };

    /// A sum of the differences, each times a weight.
    struct Closest {
        Vec3 point;
        std::array<double, 4> weights{};
    };

    static const Closest& nearer(const Closest& a, const Closest& b) {
        return square(b.point) < square(a.point) ? b : a;
    }

    bool has(const CoreVertex& vertex, std::uint32_t corner) const {
        bool found = false;
        for (std::size_t i = 0; i < size_; ++i)
            found |= members_[i].vertex.index == vertex.index && members_[i].corner == corner;
        return found;
    }

    Closest closest_to_origin() const {
        if (size_ == 1)
            return {differences_[0], {1}};
        if (size_ == 2)
            return on_edge(0, 1);
        return size_ == 3 ? on_triangle(0, 1, 2) : in_tetrahedron();
    }

    Closest on_edge(std::size_t i, std::size_t j) const {
        const Nearest nearest =
            PointCore::nearest(Segment::between(differences_[i], differences_[j]));
        Closest closest{nearest.offset};
        closest.weights[i] = 1 - nearest.along;
        closest.weights[j] = nearest.along;
        return closest;
    }

    Closest on_triangle(std::size_t i, std::size_t j, std::size_t k) const {
        const Vec3 &a = differences_[i], &b = differences_[j], &c = differences_[k];
        const Vec3 normal = cross(b - a, c - a);
        const double area = square(normal);
        const double at_a = dot(normal, cross(b, c - b)), at_b = dot(normal, cross(c, a - c)),
                     at_c = dot(normal, cross(a, b - a));
        if (std::min({at_a, at_b, at_c}) <= 0 || area <= 1e-18 * square(b - a) * square(c - a))
            return nearer(nearer(on_edge(i, k), on_edge(j, k)), on_edge(i, j));
        Closest closest{normal * (dot(normal, a) / area)};
        const double scale = 1 / (at_a + at_b + at_c);
        closest.weights[i] = at_a * scale;
        closest.weights[j] = at_b * scale;
        closest.weights[k] = at_c * scale;
        return closest;
    }

    /// The last difference was added because it is nearer, so only its three faces count.
    HWY_NOINLINE Closest in_tetrahedron() const {
        const auto& [a, b, c, d] = differences_;
        const Vec3 da = a - d, db = b - d, dc = c - d;
        const double volume = dot(da, cross(db, dc));
        const bool solid = square(volume) > 1e-24 * square(da) * square(db) * square(dc);
        const double scale = solid ? -1 / volume : 0;
        const double at_a = dot(d, cross(db, dc)) * scale, at_b = dot(d, cross(dc, da)) * scale,
                     at_c = dot(d, cross(da, db)) * scale;
        if (std::min({at_a, at_b, at_c}) > 0 && at_a + at_b + at_c <= 1)
            return {{}, {at_a, at_b, at_c, 1 - at_a - at_b - at_c}};
        Closest closest{d, {0, 0, 0, 1}};
        const bool all = std::min({at_a, at_b, at_c}) > 0;
        for (std::size_t i = 0; i < 3; ++i)
            if (all || std::array{at_a, at_b, at_c}[i] <= 0)
                closest = nearer(closest, on_triangle((i + 1) % 3, (i + 2) % 3, 3));
        return closest;
    }

    /// Drops the members that have no weight.
    void keep(const Closest& closest) {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < size_; ++i) {
            members_[kept] = members_[i];
            differences_[kept] = differences_[i];
            kept += closest.weights[i] > 0 ? 1 : 0;
        }
        size_ = std::min<std::size_t>(kept, 3);
    }

    Nearest result(const Closest& closest, std::size_t corner_count) {
        Nearest nearest{0, {}, closest.point, {}};
        double at_start = 0, at_end = 0;
        for (std::size_t i = 0; i < size_; ++i) {
            nearest.on_core = nearest.on_core + members_[i].vertex.point * closest.weights[i];
            (members_[i].corner == 0 ? at_start : at_end) += closest.weights[i];
        }
        keep(closest);
        if (corner_count == 2) {
            nearest.along = at_end / (at_start + at_end);
            // Within the segment, at most two of the vertices differ.
            const Vec3& first = members_[0].vertex.point;
            for (std::size_t i = 1; i < size_; ++i)
                if (members_[i].vertex.index != members_[0].vertex.index)
                    nearest.edge = members_[i].vertex.point - first;
        }
        return nearest;
    }

    std::array<Member, 4> members_;
    std::array<Vec3, 4> differences_;
    std::size_t size_ = 0;
};

/// The same for an endless line. Seen along it, that is a point beside a polygon, so two vertices
/// do.
class LineSimplex {
public:
    /// `along` may be outside the segment. There is no answer if the line touches the core.
    template <typename Furthest>
    std::optional<Nearest> nearest(const Segment& line, Furthest furthest, double tolerance) {
        const Vec3 per_length = line.span * (1 / (square(line.span) + tiny));
        const auto seen = [&](const Vec3& point) {
            return line.start - point - line.span * dot(line.start - point, per_length);
        };
        if (!std::exchange(started_, true))
            first_ = second_ = furthest(seen({}));
        Vec3 a = seen(first_.point), b = seen(second_.point);
        Nearest closest = PointCore::nearest(Segment::between(a, b));
        for (int round = 0; round < 30; ++round) {
            const Vec3 offset = closest.offset;
            const double squared = square(offset);
            const CoreVertex vertex = furthest(offset);
            const Vec3 c = seen(vertex.point);
            const double gain = squared - dot(offset, c);
            if (squared <= square(tolerance))
                break;
            if (square(gain) <= square(tolerance) * squared) {
                const Vec3 edge = second_.point - first_.point,
                           on_core = first_.point + edge * closest.along;
                return Nearest{dot(on_core - line.start, per_length), on_core, offset,
                               edge * double(closest.along * (1 - closest.along) > 0)};
            }
            const Nearest with_a = PointCore::nearest(Segment::between(a, c)),
                          with_b = PointCore::nearest(Segment::between(b, c));
            if (square(with_b.offset) < square(with_a.offset)) {
                first_ = second_;
                a = b;
                closest = with_b;
            } else {
                closest = with_a;
            }
            second_ = vertex;
            b = c;
            // Only around the line does the distance stop falling.
            if (square(closest.offset) >= squared)
                break;
        }
        return std::nullopt;
    }

private:
    CoreVertex first_, second_;
    bool started_ = false;
};

inline std::array<Vec3, 8> corners_of(const OrientedBox& box) {
    std::array<Vec3, 8> corners{};
    for (std::size_t i = 0; i < corners.size(); ++i)
        corners[i] = box.center + box.axes.to_world({i & 1 ? box.half.x : -box.half.x,
                                                     i & 2 ? box.half.y : -box.half.y,
                                                     i & 4 ? box.half.z : -box.half.z});
    return corners;
}
