#include "scenery.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <string>

using namespace gestured;

namespace {

constexpr unsigned night = 0x101a1e;
constexpr unsigned grass = 0x24443c;
constexpr unsigned leaf = 0x4f8f5f;
constexpr unsigned rind = 0xd9701e;
constexpr unsigned flesh = 0xffcf7a;
constexpr unsigned steel = 0xe8f4ff;
constexpr unsigned sky = 0x6cc4ff;

void label(const Canvas& canvas, Point at, std::string_view words, double dot, unsigned rgb) {
    canvas.box({at, Point{4 * static_cast<double>(words.size()) + 3, 9} * dot}, {night, 0.85});
    canvas.text(at + Point{2, 2} * dot, words, dot, {rgb});
}

void draw_ground(const Canvas& canvas, const Camera2D& camera) {
    canvas.box({{}, Game::view_size}, {night});
    canvas.box({camera.offset(), Field::size * camera.zoom()}, {grass});
    constexpr double furrow = 50;
    for (int row = 0; row * furrow < Field::size.y; row += 2)
        canvas.box(
            {camera.to_view({0, row * furrow}), Point{Field::size.x, furrow} * camera.zoom()},
            {night, 0.12});
    for (int i = 1; i <= 260; ++i) {
        const Point tuft = camera.to_view(Field::scatter(1000 + i));
        for (const double lean : {-4.0, 0.0, 4.0})
            canvas.line(tuft + Point{lean / 2, 0} * camera.zoom(),
                        tuft + Point{lean, -7} * camera.zoom(), 1.5 * camera.zoom(), {leaf, 0.45});
    }
}

void draw_pumpkin(const Canvas& canvas, const Camera2D& camera, const Pumpkin& pumpkin, Time now) {
    const Point centre = camera.to_view(pumpkin.centre);
    const double radius = pumpkin.radius * camera.zoom();
    if (!pumpkin.whole(now)) {
        const double gap = radius * std::min(4 * seconds(now - *pumpkin.cut_at), 0.3);
        const double across = std::atan2(pumpkin.cut_across.y, pumpkin.cut_across.x);
        for (const double side : {across, across + std::numbers::pi}) {
            const Point half = centre + heading(side) * gap;
            canvas.half_disc(half, radius, side, {rind});
            canvas.half_disc(half, radius * 0.8, side, {flesh});
            for (const double seed : {-0.9, 0.0, 0.9})
                canvas.disc(half + heading(side + seed) * (radius * 0.4), radius * 0.08, {rind});
        }
        return;
    }
    canvas.oval(centre + Point{0.15, 0.55} * radius, Point{1.05, 0.6} * radius, {night, 0.4});
    canvas.oval(centre, Point{1, 0.9} * radius, {rind});
    canvas.oval(centre, Point{0.68, 0.9} * radius, {0xee8a28});
    canvas.oval(centre, Point{0.28, 0.9} * radius, {0xfba440});
    canvas.line(centre + Point{0, -0.7} * radius, centre + Point{0.15, -1.15} * radius, radius / 4,
                {leaf});
}

void draw_wall(const Canvas& canvas, const Camera2D& camera, const Wall& wall) {
    const auto shifted = [&](Point by) {
        Wall corners = wall;
        for (Point& corner : corners)
            corner = camera.to_view(corner + by);
        return corners;
    };
    canvas.polygon(shifted({4, 9}), {night, 0.45});
    canvas.polygon(shifted({}), {0x8c949c});
    const auto [a, b, c, d] = shifted({});
    canvas.line((a + d) / 2, (b + c) / 2, 1.5 * camera.zoom(), {night, 0.5});
    constexpr int joints = 12;
    for (int i = 1; i < joints; ++i) {
        const Point along = (b - a) * i / joints;
        canvas.line((a + d) / 2 + along, (i % 2 ? a : d) + along, 1.5 * camera.zoom(),
                    {night, 0.5});
    }
}

void draw_clash(const Canvas& canvas, const Camera2D& camera, const Clash& clash, Time now) {
    const double age = seconds(now - clash.time) / 0.7;
    for (int spark = 0; spark < 9 && age < 1; ++spark) {
        const Point way = heading(0.7 * spark) * (spark % 2 ? 1 : 0.7);
        canvas.line(camera.to_view(clash.point + way * (6 + 20 * age)),
                    camera.to_view(clash.point + way * (20 + 24 * age)), 2.5 * camera.zoom(),
                    {flesh, 1 - age});
    }
}

void draw_apple(const Canvas& canvas, const Apples& apples, std::size_t apple, Time now) {
    constexpr unsigned peel = 0xd8343c;
    constexpr double radius = Apples::radius;
    const Point centre = apples.centre(apple, now);
    if (const auto& cut = apples.cut(apple)) {
        const double across = std::atan2(cut->across.y, cut->across.x);
        for (const double side : {across, across + std::numbers::pi}) {
            const Point half = centre + heading(side) * (2 + 50 * seconds(now - cut->time));
            canvas.half_disc(half, radius, side, {peel});
            canvas.half_disc(half, radius * 0.82, side, {0xfff4d6});
        }
        return;
    }
    canvas.disc(centre + Point{14, 30}, radius * 0.8, {night, 0.3});
    canvas.disc(centre, radius, {peel});
    canvas.disc(centre + Point{-0.35, -0.35} * radius, radius / 4, {steel, 0.55});
    canvas.oval(centre + Point{0.3, -1} * radius, Point{0.4, 0.2} * radius, {leaf});
}

void draw_hero(const Canvas& canvas, const Game& game, Time now) {
    const Camera2D& camera = game.camera;
    const Point centre = camera.to_view(game.hero);
    const double zoom = camera.zoom();
    canvas.ring(centre, Game::reach * zoom, 1.5, {steel, 0.25});
    if (const double charge = game.charge(now); charge > 0) {
        canvas.disc(centre, Game::reach * (1 + charge) * zoom, {sky, 0.12});
        canvas.ring(centre, 26 * zoom, 5 * zoom, {sky}, charge);
    }

    constexpr double fade_s = 0.7;
    Blade blade{game.hero + Point{13, -13}, game.hero + Point{60, -60}};
    for (std::size_t i = 1; i < game.trail.size(); ++i) {
        const Blade& before = game.trail[i - 1].blade;
        const auto& [time, after] = game.trail[i];
        const double fresh = 1 - seconds(now - time) / fade_s;
        if (fresh <= 0)
            continue;
        blade = after;
        canvas.polygon(std::array{camera.to_view(before.hilt), camera.to_view(before.tip),
                                  camera.to_view(after.tip), camera.to_view(after.hilt)},
                       {sky, 0.5 * fresh * fresh});
    }

    const Point hilt = camera.to_view(blade.hilt);
    const Point tip = camera.to_view(blade.tip);
    const Point along = (tip - hilt) * (zoom / length(tip - hilt));
    const Point across{-along.y, along.x};
    canvas.polygon(std::array{hilt + across * 3.5, tip - along * 12 + across * 3.5, tip,
                              tip - along * 12 - across * 3.5, hilt - across * 3.5},
                   {steel});
    canvas.line(hilt + along * 6 + across * 10, hilt + along * 6 - across * 10, 4 * zoom, {flesh});
    canvas.disc(centre + Point{2, 6} * zoom, 19 * zoom, {night, 0.4});
    canvas.disc(centre, 18 * zoom, {0x3d7fd0});
    canvas.disc(centre, 11 * zoom, {steel});
    canvas.line(centre + along * 5 + across * 6, centre + along * 5 - across * 6, 3 * zoom,
                {night});
}

void draw_minimap(const Canvas& canvas, const Game& game, Time now) {
    const auto on_map = [](Point in_field) {
        return Game::minimap.origin + in_field * (Game::minimap.size.x / Field::size.x);
    };
    canvas.box(Game::minimap, {night, 0.9});
    for (const Pumpkin& pumpkin : game.field.pumpkins())
        canvas.disc(on_map(pumpkin.centre), 2, {rind, pumpkin.whole(now) ? 1 : 0.3});
    for (const Wall& wall : game.field.walls())
        canvas.line(on_map(wall[0]), on_map(wall[1]), 2, {steel, 0.6});
    canvas.disc(on_map(game.hero), 3, {sky});

    const auto corner = [&](Point in_view) {
        const Point point = game.camera.to_world(in_view);
        return on_map(
            {std::clamp(point.x, 0.0, Field::size.x), std::clamp(point.y, 0.0, Field::size.y)});
    };
    canvas.frame({corner({}), corner(Game::view_size) - corner({})}, {steel, 0.7});
    canvas.frame(Game::minimap, {leaf});
}

void draw_debug(const Canvas& canvas, const Game& game, const Input& input, double fps) {
    for (const InputFinger& finger : input.fingers()) {
        canvas.disc(finger.position, 20, {steel, 0.25});
        canvas.ring(finger.position, 20, 2, {steel});
        canvas.text(finger.position + Point{26, -26}, std::to_string(finger.index), 2, {steel});
    }
    const auto pen = [&](Point from, Point to, sweep::Line::Kind kind) {
        canvas.line(from, to, 1, {steel, kind == sweep::Line::Kind::target ? 0.2 : 0.8});
    };
    game.field.draw_hit_test([&](const sweep::Line& line) {
        pen(game.camera.to_view({line.from.x, line.from.y}),
            game.camera.to_view({line.to.x, line.to.y}), line.kind);
    });
    game.apples.draw_hit_test([&](const sweep::Line& line) {
        pen({line.from.x, line.from.y}, {line.to.x, line.to.y}, line.kind);
    });

    std::string down;
    for (const Type type : {Type::hold, Type::swipe, Type::pinch})
        if (input.is_down(type))
            down.append(" ").append(to_string(type));
    const std::array lines{
        std::to_string(std::lround(fps)) + " fps",
        std::string(input.hears_touchscreen() ? "input: gestured" : "input: SDL") +
            (input.ignoring() ? " - ignored" : ""),
        "fingers: " + std::to_string(input.fingers().size()) + down, input.reason()};
    Point at{16, 56};
    for (const std::string& line : lines) {
        if (!line.empty())
            label(canvas, at, line, 2, sky);
        at.y += 20;
    }
}

} // namespace

void draw(const Canvas& canvas, const Game& game, const Input& input, Time now, double fps) {
    draw_ground(canvas, game.camera);
    for (const Pumpkin& pumpkin : game.field.pumpkins())
        draw_pumpkin(canvas, game.camera, pumpkin, now);
    if (game.picked) {
        const Pumpkin& pumpkin = game.field.pumpkins()[*game.picked];
        if (pumpkin.whole(now))
            canvas.ring(game.camera.to_view(pumpkin.centre),
                        (pumpkin.radius + 8) * game.camera.zoom(), 3, {flesh});
    }
    for (const Wall& wall : game.field.walls())
        draw_wall(canvas, game.camera, wall);
    draw_hero(canvas, game, now);
    if (game.clash)
        draw_clash(canvas, game.camera, *game.clash, now);
    for (std::size_t apple = 0; apple < Apples::count; ++apple)
        draw_apple(canvas, game.apples, apple, now);
    if (game.debug)
        draw_debug(canvas, game, input, fps);

    draw_minimap(canvas, game, now);
    label(canvas, {16, 16}, "harvest " + std::to_string(game.score), 4, flesh);
    canvas.box({{0, 476}, {Game::view_size.x, 64}}, {night, 0.85});
    canvas.box(Game::debug_button, {game.debug ? sky : grass});
    canvas.text(Game::debug_button.origin + Point{23, 11}, "debug", 2,
                {game.debug ? night : steel});
    canvas.text({120, 503},
                "drag: pan   pinch: zoom   tap: pick   hold: charge   swipe in the ring: swing   "
                "circle: spell",
                2, {steel, 0.85});
}
