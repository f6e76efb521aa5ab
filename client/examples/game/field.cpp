#include "field.hpp"

#include <algorithm>

namespace sweep = gestured::sweep;

namespace {

sweep::Vec3 on_the_ground(Point point) {
    return {point.x, point.y, 0};
}

sweep::Pose pose_of(const Blade& blade) {
    return {on_the_ground(blade.hilt), on_the_ground(blade.tip)};
}

} // namespace

Point Field::scatter(int index) {
    // Multiples of the plastic number's two inverse powers never fall into step.
    constexpr double plastic = 1.324717957244746;
    return {size.x * std::fmod(index / plastic, 1),
            size.y * std::fmod(index / (plastic * plastic), 1)};
}

Field::Field() {
    build_wall({875, 400}, {1010, 330});
    build_wall({380, 640}, {560, 690});
    build_wall({1150, 600}, {1180, 790});

    constexpr double clearing = 60;
    const Rect beds{{40, 40}, size - Point{80, 80}};
    for (int i = 1; i <= 130; ++i) {
        const Pumpkin pumpkin{scatter(i), 16.0 + i % 4 * 3};
        if (!beds.contains(pumpkin.centre) || length(pumpkin.centre - size / 2) < clearing)
            continue;
        const sweep::Vec3 centre = on_the_ground(pumpkin.centre);
        if (world_.cast(sweep::Cast::sphere(centre, centre, pumpkin.radius), {.mask = wall_layer}))
            continue;
        world_.add(pumpkins_.size(), sweep::Sphere{centre, pumpkin.radius}, pumpkin_layer);
        pumpkins_.push_back(pumpkin);
    }
}

void Field::build_wall(Point from, Point to) {
    constexpr sweep::Id first_wall = 1000;
    const Point side = Point{from.y - to.y, to.x - from.x} * (13 / length(to - from));
    const Wall& wall = walls_.emplace_back(Wall{from - side, to - side, to + side, from + side});
    std::array<sweep::Vec3, 4> corners{};
    std::transform(wall.begin(), wall.end(), corners.begin(), on_the_ground);
    world_.add(first_wall + walls_.size(), sweep::HullInstance{sweep::ConvexHull(corners)},
               wall_layer);
}

std::optional<std::size_t> Field::pumpkin_at(Point point, double margin, gestured::Time now) {
    const sweep::Vec3 ground = on_the_ground(point);
    const sweep::Vec3 above = ground + sweep::Vec3{0, 0, 1000};
    const auto hit = world_.cast(sweep::Cast::sphere(above, ground, margin), whole_pumpkins(now));
    return hit ? std::optional(hit->target) : std::nullopt;
}

void Field::begin_swing(const Blade& blade) {
    swing_.begin(pose_of(blade));
}

std::span<const sweep::Hit> Field::swing_to(const Blade& blade, gestured::Time now) {
    const auto hits = swing_.advance(world_, pose_of(blade), whole_pumpkins(now));
    for (const sweep::Hit& hit : hits) {
        if (hit.blocked)
            break;
        pumpkins_[hit.target].cut_at = now;
        pumpkins_[hit.target].cut_across = {hit.normal.y, -hit.normal.x};
    }
    return hits;
}

Blade Field::blade() const {
    const sweep::Pose pose = swing_.pose_at(1);
    return {{pose.hilt.x, pose.hilt.y}, {pose.tip.x, pose.tip.y}};
}

void Field::draw_hit_test(const sweep::DrawLine& draw_line) const {
    world_.draw(draw_line);
    swing_.draw(draw_line);
}

sweep::Filter Field::whole_pumpkins(gestured::Time now) {
    cut_.clear();
    for (std::size_t i = 0; i < pumpkins_.size(); ++i)
        if (!pumpkins_[i].whole(now))
            cut_.push_back(i);
    return {.mask = pumpkin_layer, .ignore = cut_};
}
