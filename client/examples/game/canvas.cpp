#include "canvas.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <numbers>
#include <vector>

namespace {

constexpr int round_steps = 40;
constexpr double step_angle = 2 * std::numbers::pi / round_steps;

/// Five rows of three dots, one octal digit a row.
constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.:/";
constexpr std::array<unsigned, letters.size()> glyphs{
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152,
    055655, 044447, 057755, 065555, 025552, 065644, 025563, 065655, 034216, 072222,
    055557, 055552, 055775, 055255, 055222, 071247, 075557, 026227, 061247, 061216,
    055711, 074616, 034757, 071222, 075757, 075716, 000700, 000002, 002020, 011244};

} // namespace

Canvas::Canvas(SDL_Renderer* renderer, const gestured::Viewport& viewport)
    : renderer_(renderer), scale_(viewport.picture().size.x / viewport.size.x) {
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    SDL_RenderClear(renderer);
    const auto [origin, size] = viewport.picture();
    const SDL_Rect picture{static_cast<int>(origin.x), static_cast<int>(origin.y),
                           static_cast<int>(size.x), static_cast<int>(size.y)};
    SDL_RenderSetViewport(renderer, &picture);
}

void Canvas::polygon(std::span<const Point> corners, Colour colour) const {
    const SDL_Color paint{static_cast<Uint8>(colour.rgb >> 16), static_cast<Uint8>(colour.rgb >> 8),
                          static_cast<Uint8>(colour.rgb),
                          static_cast<Uint8>(255 * std::clamp(colour.alpha, 0.0, 1.0))};
    std::vector<SDL_Vertex> vertices;
    for (std::size_t i = 2; i < corners.size(); ++i)
        for (const Point corner :
             {corners[0] * scale_, corners[i - 1] * scale_, corners[i] * scale_})
            vertices.push_back(
                {{static_cast<float>(corner.x), static_cast<float>(corner.y)}, paint, {}});
    SDL_RenderGeometry(renderer_, nullptr, vertices.data(), static_cast<int>(vertices.size()),
                       nullptr, 0);
}

void Canvas::box(Rect rect, Colour colour) const {
    const Point a = rect.origin;
    const Point b = a + rect.size;
    polygon(std::array{a, Point{b.x, a.y}, b, Point{a.x, b.y}}, colour);
}

void Canvas::frame(Rect rect, Colour colour) const {
    const Point a = rect.origin;
    const Point b = a + rect.size;
    for (const Point corner : {Point{b.x, a.y}, Point{a.x, b.y}}) {
        line(a, corner, 1.5, colour);
        line(corner, b, 1.5, colour);
    }
}

void Canvas::line(Point from, Point to, double width, Colour colour) const {
    if (from == to)
        return;
    const Point side = Point{from.y - to.y, to.x - from.x} * (width / 2 / length(to - from));
    polygon(std::array{from + side, to + side, to - side, from - side}, colour);
}

void Canvas::oval(Point centre, Point radii, Colour colour) const {
    std::array<Point, round_steps> corners;
    for (int i = 0; i < round_steps; ++i) {
        const Point out = heading(i * step_angle);
        corners[i] = centre + Point{out.x * radii.x, out.y * radii.y};
    }
    polygon(corners, colour);
}

void Canvas::disc(Point centre, double radius, Colour colour) const {
    oval(centre, {radius, radius}, colour);
}

void Canvas::half_disc(Point centre, double radius, double angle, Colour colour) const {
    std::array<Point, round_steps / 2 + 1> corners;
    for (int i = 0; i <= round_steps / 2; ++i)
        corners[i] = centre + heading(angle - std::numbers::pi / 2 + i * step_angle) * radius;
    polygon(corners, colour);
}

void Canvas::ring(Point centre, double radius, double width, Colour colour, double share) const {
    const double step = step_angle * share / 2;
    for (int i = 0; i < 2 * round_steps; ++i) {
        const Point a = heading(i * step - std::numbers::pi / 2);
        const Point b = heading((i + 1) * step - std::numbers::pi / 2);
        polygon(std::array{centre + a * radius, centre + b * radius, centre + b * (radius + width),
                           centre + a * (radius + width)},
                colour);
    }
}

void Canvas::text(Point at, std::string_view words, double dot, Colour colour) const {
    for (const unsigned char letter : words) {
        const std::size_t index = letters.find(static_cast<char>(std::toupper(letter)));
        unsigned dots = index < glyphs.size() ? glyphs[index] : 0;
        for (int row = 4; row >= 0; --row)
            for (int column = 2; column >= 0; --column, dots >>= 1)
                if ((dots & 1) != 0)
                    box({at + Point{column * dot, row * dot}, {dot, dot}}, colour);
        at.x += 4 * dot;
    }
}
