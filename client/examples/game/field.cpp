#include "field.hpp"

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
    constexpr double clearing = 60;
    const Rect beds{{40, 40}, size - Point{80, 80}};
    for (int i = 1; i <= 130; ++i) {
        const Pumpkin pumpkin{scatter(i), 16.0 + i % 4 * 3};
        if (!beds.contains(pumpkin.centre) || length(pumpkin.centre - size / 2) < clearing)
            continue;
        world_.add(pumpkins_.size(), sweep::Sphere{on_the_ground(pumpkin.centre), pumpkin.radius});
        pumpkins_.push_back(pumpkin);
    }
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
        pumpkins_[hit.target].cut_at = now;
        pumpkins_[hit.target].cut_across = {hit.normal.y, -hit.normal.x};
    }
    return hits;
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
    return {.ignore = cut_};
}
