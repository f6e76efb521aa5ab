#include "game.hpp"

#include <algorithm>
#include <numbers>

using namespace gestured;

Game::Game(Input& input, std::ostream* log)
    : camera(input, {.view = {{}, view_size},
                     .bounds = Rect{view_size / -2, Field::size + view_size},
                     .min_zoom = 0.6,
                     .max_zoom = 3,
                     .no_scroll = {minimap},
                     .accepts = [this](const InputEvent& first) { return !take_sword(first); }}),
      log_(log),
      debug_button_(input, {.area = debug_button, .on_click = [this](auto&) { debug = !debug; }}) {
    camera.look_at(hero);
    input.set_zones({{"minimap", minimap, {Type::tap}}});

    const auto bind = [&](Type type, std::uint32_t fingers, On phases, auto member) {
        registrations_.push_back(input.bind(type, fingers, phases, std::bind_front(member, this)));
    };
    bind(Type::swipe, any_fingers, On::any, &Game::on_swipe);
    bind(Type::hold, 1, On::pressed | On::released, &Game::on_hold);
    bind(Type::tap, 1, On::released, &Game::on_tap);
    registrations_.push_back(input.bind(Type::tap, 2, On::released, [this](const InputEvent& tap) {
        apples.toss(tap.time);
        tell("tossed", Apples::count);
    }));

    ShapeSet spells;
    spells.add_ready("circle");
    input.set_shapes(spells);
    registrations_.push_back(input.bind_shape("circle", [this](const ShapeEvent& circle) {
        tell("cast", 0);
        spin(3 * reach, circle.time);
    }));
}

void Game::update(Time now) {
    camera.update(now);
    for (const sweep::Hit& hit : apples.fly_until(now)) {
        ++score;
        tell("sliced", hit.target);
    }
}

double Game::charge(Time now) const {
    return std::clamp(seconds(now - charging_since_.value_or(now)) / full_charge_s, 0.0, 1.0);
}

/// A one-finger swipe from inside the ring swings the sword, and does not move the camera.
bool Game::take_sword(const InputEvent& first) {
    const Point from_hero = camera.to_world(first.start) - hero;
    if (swinging_ || first.type != Type::swipe || first.fingers > 1 || length(from_hero) > reach)
        return false;
    swinging_ = first.id;
    trail.clear();
    swing_to(from_hero, reach, first.time);
    return true;
}

void Game::on_swipe(const InputEvent& swipe) {
    apples.follow(swipe);
    if (swinging_ == swipe.id && !swipe.cancelled())
        swing_to(camera.to_world(swipe.position) - hero, reach, swipe.time);
    if (swinging_ == swipe.id && (swipe.cancelled() || swipe.phase == Phase::end))
        swinging_.reset();
}

void Game::on_hold(const InputEvent& hold) {
    if (hold.phase == Phase::end)
        spin(reach * (1 + charge(hold.time)), hold.time);
    charging_since_ = hold.phase == Phase::begin ? std::optional(hold.time) : std::nullopt;
}

void Game::spin(double blade_length, Time time) {
    constexpr int steps = 48;
    trail.clear();
    for (int step = 0; step <= steps; ++step) {
        const double angle = 2 * std::numbers::pi * step / steps;
        swing_to({std::cos(angle), std::sin(angle)}, blade_length, time);
    }
}

void Game::on_tap(const InputEvent& tap) {
    const double minimap_scale = Field::size.x / minimap.size.x;
    const bool on_minimap = tap.zone.view() == "minimap";
    const Point point = on_minimap ? (tap.position - minimap.origin) * minimap_scale
                                   : camera.to_world(tap.position);
    constexpr double fingertip = 8;
    picked = field.pumpkin_at(point, fingertip * (on_minimap ? minimap_scale : 1 / camera.zoom()),
                              tap.time);
    if (!picked)
        return;
    tell("picked", *picked);
    const Point target = field.pumpkins()[*picked].centre;
    if (const double distance = length(hero - target); distance > reach)
        hero = target + (hero - target) * (0.7 * reach / distance);
}

void Game::swing_to(Point direction, double blade_length, Time time) {
    if (length(direction) < 1e-3)
        return;
    constexpr double arm = 18;
    const Point unit = direction / length(direction);
    const Blade blade{hero + unit * arm, hero + unit * blade_length};
    if (trail.empty())
        field.begin_swing(blade);
    for (const sweep::Hit& hit : field.swing_to(blade, time)) {
        if (hit.blocked)
            clash = {time, {hit.point.x, hit.point.y}};
        else
            ++score;
        tell(hit.blocked ? "blocked" : "hit", hit.target);
    }
    constexpr std::size_t longest_trail = 256;
    if (trail.size() == longest_trail)
        trail.erase(trail.begin());
    trail.push_back({time, field.blade()});
}

void Game::tell(std::string_view what, std::size_t number) const {
    if (log_ != nullptr)
        *log_ << what << ' ' << number << '\n' << std::flush;
}
