#include "client/sweep/outline.hpp"
#include "client/sweep/search.hpp"
#include "client/sweep/view.hpp"

namespace gestured::sweep {
namespace {

inline std::span<Hit> run_cast(const Targets& targets, const Cast& cast, std::span<Hit> hits,
                               const Filter& filter) {
    if (hits.empty())
        return hits;
    Search search(filter, hits);
    find_hits(targets, cast, search);
    return search.finish();
}

std::optional<Hit> first_hit(auto query) {
    std::optional<Hit> hit(std::in_place);
    if (query({&*hit, 1}).empty())
        hit.reset();
    return hit;
}

/// Calls `sweep(from, to, search)` for each stretch of a path. A single point is a stretch too.
template <typename Point, typename Sweep>
std::span<Hit> along_path(std::span<const Point> path, std::span<Hit> hits, const Filter& filter,
                          Sweep sweep) {
    const std::size_t stretches = path.size() > 1 ? path.size() - 1 : path.size();
    std::size_t count = 0;
    for (std::size_t i = 0; i < stretches && count < hits.size(); ++i) {
        Search search(filter, hits.subspan(count), {}, hits.first(count));
        sweep(path[i], path[std::min(i + 1, path.size() - 1)], search);
        for (Hit& hit : search.finish()) {
            hit.t += static_cast<double>(i);
            ++count;
        }
    }
    return hits.first(count);
}

} // namespace

World::World() : targets_(std::make_unique<Targets>()) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

void World::add(Id id, const Shape& shape, Layers layers) {
    targets_->add(id, solid_of(shape), layers);
}

void World::remove(Id id) {
    targets_->remove(id);
}

void World::set_layers(Id id, Layers layers) {
    targets_->set_layers(id, layers);
}

void World::next_step() {
    targets_->next_step();
}

void World::move(Id id, const Shape& shape) {
    targets_->move(id, shape);
}

void World::move_by(Id id, Vec3 travel) {
    targets_->move_by(id, travel);
}

void World::teleport(Id id, const Shape& shape) {
    targets_->teleport(id, solid_of(shape));
}

void World::optimize() {
    targets_->optimize();
}

bool World::contains(Id id) const {
    return targets_->contains(id);
}

std::size_t World::size() const {
    return targets_->size();
}

std::optional<Hit> World::cast(const Cast& cast, const Filter& filter) const {
    return first_hit([&](std::span<Hit> room) { return cast_all(cast, room, filter); });
}

std::span<Hit> World::cast_all(const Cast& cast, std::span<Hit> hits, const Filter& filter) const {
    check_cast(cast);
    return run_cast(*targets_, cast, hits, filter);
}

std::optional<Hit> World::pick(const Camera& camera, PicturePoint point,
                               const Filter& filter) const {
    return first_hit([&](std::span<Hit> room) { return pick_all(camera, point, room, filter); });
}

std::span<Hit> World::pick_all(const Camera& camera, PicturePoint point, std::span<Hit> hits,
                               const Filter& filter) const {
    const Segment sight = View(camera, targets_->tree().bounds()).sight(point);
    return run_cast(*targets_, Cast::ray(sight.start, sight.at(1)), hits, filter);
}

std::span<Hit> World::slice(const Camera& camera, std::span<const PicturePoint> path,
                            std::span<Hit> hits, const Filter& filter) const {
    const View view(camera, targets_->tree().bounds());
    // The line of sight is a blade with no thickness.
    const auto pose = [&](PicturePoint point) {
        const Segment sight = view.sight(point);
        return Pose{sight.start, sight.at(1)};
    };
    for (const PicturePoint& point : path)
        pose(point);
    return along_path(path, hits, filter, [&](PicturePoint from, PicturePoint to, Search& search) {
        find_hits(*targets_, BladeStep{pose(from), pose(to), 0, true}, search);
    });
}

std::span<Hit> World::slice(std::span<const Vec3> path, double radius, std::span<Hit> hits,
                            const Filter& filter) const {
    check_size("the path's radius", radius);
    for (const Vec3& point : path)
        check_point("a point of the path", point);
    return along_path(path, hits, filter, [&](const Vec3& from, const Vec3& to, Search& search) {
        find_hits(*targets_, Cast::sphere(from, to, radius), search);
    });
}

void World::draw(const DrawLine& draw_line) const {
    const Outline outline{draw_line, Line::Kind::target};
    for (const Target& target : targets_->all()) {
        if (!target.present)
            continue;
        const Solid& solid = target.solid;
        if (solid.kind == Kind::box)
            outline.box({solid.center, solid.half, Axes::of(solid.rotation)});
        else
            outline.capsule({solid.center - solid.half, solid.center + solid.half, solid.radius});
        outline.line(solid.center - targets_->travel_of(target), solid.center);
    }
}

} // namespace gestured::sweep
