#include "client/input/mapping.hpp"

#include "protocol/base/error.hpp"
#include "protocol/wire/validation.hpp"

#include <algorithm>

namespace gestured {
namespace {

/// A bar narrower than this share of the surface is rounding.
constexpr double least_bar = 1e-9;

template <typename Vector>
void require_size(Vector size, const char* name) {
    if (size != Vector{} && !(std::isnormal(size.x * size.y) && size.x > 0 && size.y > 0))
        throw InvalidInput("viewport: {} is {} by {}, but both must be above 0, or both left at 0",
                           name, size.x, size.y);
}

/// With every default filled in.
Viewport completed(Viewport viewport) {
    require_size(viewport.screen, "screen");
    require_size(viewport.window.size, "window.size");
    require_size(viewport.size, "size");
    if (!std::isfinite(viewport.window.origin.x + viewport.window.origin.y))
        throw InvalidInput("viewport: window.origin must be finite");

    Pixels& window = viewport.window.size;
    for (const Pixels fallback :
         {viewport.screen, Pixels{viewport.size.x, viewport.size.y}, Pixels{1, 1}})
        if (window == Pixels{})
            window = fallback;
    if (viewport.screen == Pixels{})
        viewport.screen = window;
    if (viewport.size == Point{})
        viewport.size = {window.x, window.y};
    return viewport;
}

/// Covers what lies beyond each side of the picture, to well past the edge of the surface.
std::vector<Zone> zones_around(ScreenPoint first, ScreenPoint last) {
    constexpr double low = -1;
    constexpr double high = 2;
    std::vector<Zone> zones;
    const auto add_if = [&](double bar, const char* name, ScreenPoint from, ScreenPoint to) {
        if (bar > least_bar)
            zones.push_back({name, from, to - from, TypeSet{}});
    };
    add_if(first.x, "gestured.outside-left", {low, low}, {first.x, high});
    add_if(first.y, "gestured.outside-top", {low, low}, {high, first.y});
    add_if(1 - last.x, "gestured.outside-right", {last.x, low}, {high, high});
    add_if(1 - last.y, "gestured.outside-bottom", {low, last.y}, {high, high});
    return zones;
}

} // namespace

Rectangle<Pixels> Viewport::picture() const {
    const Viewport full = completed(*this);
    const Pixels room = full.window.size;
    if (fit == Fit::stretch)
        return {{}, room};
    const Pixels fitted =
        Pixels{full.size.x, full.size.y} * std::min(room.x / full.size.x, room.y / full.size.y);
    return {(room - fitted) / 2, fitted};
}

Point Viewport::to_game(ScreenPoint point) const {
    return client::Mapping(*this, client::Mapping::Surface::screen).to_game(point);
}

ScreenPoint Viewport::to_screen(Point point) const {
    return client::Mapping(*this, client::Mapping::Surface::screen).to_surface(point);
}

namespace client {

Mapping::Mapping(const Viewport& viewport, Surface surface) {
    const Viewport full = completed(viewport);
    const Pixels whole = surface == Surface::screen ? full.screen : full.window.size;
    const auto share = [&](Pixels at) { return ScreenPoint{at.x / whole.x, at.y / whole.y}; };

    Rectangle<Pixels> picture = full.picture();
    if (surface == Surface::screen)
        picture.origin += full.window.origin;
    const ScreenPoint first = share(picture.origin);
    const ScreenPoint size = share(picture.size);

    picture_ = {first, size};
    zero_ = first;
    scale_ = {full.size.x / size.x, full.size.y / size.y};
    if (!std::isnormal(scale_.x * scale_.y))
        throw InvalidInput("viewport: its sizes are too far apart");
    if (full.origin == Origin::bottom_left) {
        zero_.y += size.y;
        scale_.y = -scale_.y;
    }
    outside_ = zones_around(first, first + size);
}

bool Mapping::is_outside(ScreenPoint point) const {
    return std::ranges::any_of(outside_, [&](const Zone& zone) { return zone.contains(point); });
}

std::vector<Zone> Mapping::zones(std::span<const InputZone> game_zones) const {
    std::vector<Zone> zones = outside_;
    for (const InputZone& zone : game_zones) {
        const auto [origin, size] = to_surface(zone.area);
        zones.push_back({std::string(zone.name), origin, size, zone.types.with(Type::touch)});
    }
    return zones;
}

std::vector<Rectangle<ScreenPoint>> Mapping::areas(std::span<const Rect> game_areas) const {
    std::vector<Rectangle<ScreenPoint>> areas;
    for (const Rect& area : game_areas)
        if (const Rectangle<ScreenPoint> mapped = to_surface(area); is_proper(mapped))
            areas.push_back(mapped);
    return areas;
}

std::vector<Claim> Mapping::claims(std::span<const ConsumedGesture> gestures) const {
    std::vector<Claim> claims;
    for (const auto& [type, fingers, edge, area] : gestures)
        claims.push_back({type, fingers, edge, area == Rect{} ? picture_ : to_surface(area)});
    return claims;
}

Rectangle<ScreenPoint> Mapping::to_surface(const Rect& area) const {
    const Point top_left = area.origin + Point{0, scale_.y < 0 ? area.size.y : 0};
    return {to_surface(top_left), {area.size.x / scale_.x, area.size.y / std::abs(scale_.y)}};
}

} // namespace client
} // namespace gestured
