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
    Hit hit;
    if (query({&hit, 1}).empty())
        return std::nullopt;
    return hit;
}

/// Sweeps the blade `blade_at(point)` along a path. A single point is held for the whole step.
template <typename Point>
std::span<Hit> along_path(const Targets& targets, std::span<const Point> path, auto blade_at,
                          double radius, std::span<Hit> hits, const Filter& filter) {
    // Every point is checked, however soon the room is full.
    for (const Point& point : path)
        blade_at(point);
    const std::size_t stretches = path.size() > 1 ? path.size() - 1 : path.size();
    std::size_t count = 0;
    for (std::size_t i = 0; i < stretches && count < hits.size(); ++i) {
        const double first = static_cast<double>(i), duration = 1 / static_cast<double>(stretches);
        Search search(filter, hits.subspan(count), nullptr, hits.first(count));
        find_hits(targets,
                  Cut{blade_at(path[i]),
                      blade_at(path[std::min(i + 1, path.size() - 1)]),
                      radius,
                      {first * duration, duration}},
                  search);
        for (Hit& hit : search.finish()) {
            hit.t += first;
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

World::World(const World& other) : World() {
    targets_->assign(*other.targets_);
}

World& World::operator=(const World& other) {
    if (!targets_)
        targets_ = std::make_unique<Targets>();
    if (this != &other)
        targets_->assign(*other.targets_);
    return *this;
}

void World::add(Id id, const Shape& shape, Layers layers, Id owner) {
    targets_->add(id, shape, layers, owner);
}

void World::remove(Id id) {
    targets_->remove(id);
}

void World::set_layers(Id id, Layers layers) {
    targets_->set_layers(id, layers);
}

void World::set_owner(Id id, Id owner) {
    targets_->set_owner(id, owner);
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
    targets_->teleport(id, shape);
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
    const Sockets sight = View(camera, targets_->tree().bounds()).sight(point);
    return run_cast(*targets_, Cast::ray(sight.hilt, sight.tip), hits, filter);
}

std::span<Hit> World::slice(const Camera& camera, std::span<const PicturePoint> path,
                            std::span<Hit> hits, const Filter& filter) const {
    const View view(camera, targets_->tree().bounds());
    const auto sight = [&](PicturePoint point) { return view.sight(point); };
    return along_path(*targets_, path, sight, 0, hits, filter);
}

std::span<Hit> World::slice(std::span<const Vec3> path, double radius, std::span<Hit> hits,
                            const Filter& filter) const {
    check_size("the path's radius", radius);
    const auto ball = [](const Vec3& point) {
        check_point("a point of the path", point);
        return Sockets{point, point};
    };
    return along_path(*targets_, path, ball, radius, hits, filter);
}

void World::draw(const DrawLine& draw_line) const {
    const Outline outline{draw_line, Line::Kind::target};
    for (Slot slot = 0; slot < targets_->all().size(); ++slot)
        if ((*targets_)[slot].present)
            outline.target(*targets_, slot);
}

} // namespace gestured::sweep
