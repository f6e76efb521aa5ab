#include "game.hpp"

#include <algorithm>
#include <numbers>

using namespace gestured;

namespace {

constexpr double least_zoom = 0.6;
constexpr double most_zoom = 3;
constexpr double arm = 18;

} // namespace

Game::Game(Input& input, std::ostream* log) : camera{view_size / 2 - Field::size / 2}, log_(log) {
    // It takes taps alone, so a finger that lands on it never scrolls the camera.
    input.set_zones({{"minimap", minimap, {Type::tap}}});

    const auto bind = [&](Type type, std::uint32_t fingers, On phases, auto member) {
        registrations_.push_back(input.bind(type, fingers, phases, std::bind_front(member, this)));
    };
    bind(Type::swipe, any_fingers, On::any, &Game::on_swipe);
    bind(Type::pinch, any_fingers, On::any, &Game::move_camera);
    bind(Type::hold, 1, On::pressed | On::released, &Game::on_hold);
    bind(Type::tap, 1, On::released, &Game::on_tap);
    registrations_.push_back(input.bind(Type::tap, 2, On::released, [this](const InputEvent& tap) {
        apples.toss(tap.time);
        tell("tossed", Apples::count);
    }));

    // It claims its touches, so pressing it picks nothing in the field below.
    const auto toggle_debug = [this](const InputEvent& touch) {
        if (!touch.cancelled() && debug_button.contains(touch.position))
            debug = !debug;
    };
    registrations_.push_back(
        input.on_touch(On::up, toggle_debug, {.area = debug_button, .claims = true}));
}

void Game::update(Time now) {
    for (const sweep::Hit& hit : apples.fly_until(now)) {
        ++score;
        tell("sliced", hit.target);
    }
}

double Game::charge(Time now) const {
    return std::clamp(seconds(now - charging_since_.value_or(now)) / full_charge_s, 0.0, 1.0);
}

void Game::on_swipe(const InputEvent& swipe) {
    apples.follow(swipe);
    const auto from_hero = [&](Point in_view) { return camera.to_field(in_view) - hero; };
    if (swipe.phase == Phase::begin) {
        swinging_.reset();
        if (swipe.fingers == 1 && length(from_hero(swipe.start)) <= reach) {
            swinging_ = swipe.id;
            trail.clear();
            swing_to(from_hero(swipe.start), reach, swipe.time);
        }
    }
    if (swinging_ != swipe.id)
        move_camera(swipe);
    else if (!swipe.cancelled())
        swing_to(from_hero(swipe.position), reach, swipe.time);
}

void Game::on_hold(const InputEvent& hold) {
    if (hold.phase == Phase::begin) {
        charging_since_ = hold.time;
        return;
    }
    const double length = reach * (1 + charge(hold.time));
    charging_since_.reset();
    if (hold.cancelled())
        return;

    constexpr int steps = 48;
    trail.clear();
    for (int step = 0; step <= steps; ++step) {
        const double angle = 2 * std::numbers::pi * step / steps;
        swing_to({std::cos(angle), std::sin(angle)}, length, hold.time);
    }
}

void Game::on_tap(const InputEvent& tap) {
    const double minimap_scale = Field::size.x / minimap.size.x;
    const bool on_minimap = tap.zone.view() == "minimap";
    const Point point = on_minimap ? (tap.position - minimap.origin) * minimap_scale
                                   : camera.to_field(tap.position);
    constexpr double fingertip = 8;
    picked = field.pumpkin_at(point, fingertip * (on_minimap ? minimap_scale : 1 / camera.zoom),
                              tap.time);
    if (!picked)
        return;
    tell("picked", *picked);
    const Point target = field.pumpkins()[*picked].centre;
    if (const double distance = length(hero - target); distance > reach)
        hero = target + (hero - target) * (0.7 * reach / distance);
}

void Game::move_camera(const InputEvent& gesture) {
    // The part of the field that is under the fingers stays under them.
    const Point held = camera.to_field(gesture.position - gesture.change.travel);
    camera.zoom = std::clamp(camera.zoom * gesture.change.zoom, least_zoom, most_zoom);
    const Point offset = gesture.position - held * camera.zoom;
    const Point least = view_size / 2 - Field::size * camera.zoom;
    camera.offset = {std::clamp(offset.x, least.x, view_size.x / 2),
                     std::clamp(offset.y, least.y, view_size.y / 2)};
}

void Game::swing_to(Point direction, double blade_length, Time time) {
    if (length(direction) < 1e-3)
        return;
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
