#include "apples.hpp"

#include <algorithm>

namespace sweep = gestured::sweep;
using gestured::Time;

Apples::Apples() {
    for (std::size_t apple = 0; apple < count; ++apple)
        world_.add(apple, sphere(apple, {}));
}

void Apples::toss(Time time) {
    tossed_ = time;
    cuts_ = {};
    for (std::size_t apple = 0; apple < count; ++apple) {
        world_.teleport(apple, sphere(apple, last_frame_));
        world_.set_layers(apple, 1);
    }
}

std::span<const sweep::Hit> Apples::fly_until(Time now) {
    constexpr std::chrono::seconds interval(3);
    if (last_frame_ == Time{})
        last_frame_ = now;
    if (now - tossed_ > interval)
        toss(now);

    world_.next_step();
    for (std::size_t apple = 0; apple < count; ++apple)
        world_.move(apple, sphere(apple, now));
    const auto hits = slicer_.advance(world_, last_frame_, now);
    for (const sweep::Hit& hit : hits) {
        const Point way{hit.velocity.x, hit.velocity.y};
        cuts_[hit.target] = {now, Point{-way.y, way.x}};
        world_.set_layers(hit.target, 0);
    }
    last_frame_ = now;
    return hits;
}

Point Apples::centre(std::size_t apple, Time time) const {
    // Each is at the top of its arc a second after the toss.
    constexpr double gravity = 900;
    const double place = static_cast<double>(apple), t = seconds(time - tossed_) - 1;
    return {110 + 55 * place + (20 * place - 30) * t,
            (apple % 2 ? 110 : 150) + gravity * t * t / 2};
}

void Apples::draw_hit_test(const sweep::DrawLine& draw_line) const {
    world_.draw(draw_line);
    slicer_.draw(draw_line);
}

sweep::Sphere Apples::sphere(std::size_t apple, Time time) const {
    // After a long pause they would have fallen out of the world.
    const Point at = centre(apple, std::clamp(time, tossed_ - std::chrono::seconds(9),
                                              tossed_ + std::chrono::seconds(9)));
    return {{at.x, at.y, 0}, radius};
}
