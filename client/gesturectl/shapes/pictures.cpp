#include "client/gesturectl/shapes/pictures.hpp"

#include "client/gesturectl/svg/svg.hpp"
#include "client/gesturectl/terminal/canvas.hpp"
#include "client/shapes/profile.hpp"

#include <fmt/format.h>

namespace gestured::ctl {
namespace {

/// Centred in a square from 0 to 1.
std::vector<std::vector<ScreenPoint>> in_unit_square(const Strokes& strokes) {
    const auto [origin, size] = shapes::bounds_of(strokes);
    const double side = std::max(size.x, size.y);
    std::vector<std::vector<ScreenPoint>> paths;
    for (const std::vector<Point>& stroke : strokes) {
        paths.emplace_back();
        for (const Point point : stroke) {
            const auto [x, y] = (point - origin - size / 2) / side;
            paths.back().push_back({x + 0.5, y + 0.5});
        }
    }
    return paths;
}

} // namespace

std::string shape_in_text(const Strokes& strokes) {
    constexpr int rows = 8;
    Canvas canvas(2 * rows, rows);
    int number = 0;
    for (const std::vector<ScreenPoint>& path : in_unit_square(strokes)) {
        for (std::size_t i = 1; i < path.size(); ++i)
            canvas.line(path[i - 1], path[i], Style::cyan);
        canvas.label(path.front(), std::to_string(++number), Style::bold);
    }
    // The console's font may have no Braille.
    const char* const terminal = std::getenv("TERM");
    const bool ascii = terminal && std::string_view(terminal) == "linux";
    std::string text;
    for (int row = 0; row < rows; ++row)
        text += "  " + canvas.row_text(row, Paint(stdout), ascii) + '\n';
    return text + '\n';
}

std::string shapes_in_svg(std::span<const ShapeExample> examples) {
    constexpr std::size_t columns = 8;
    constexpr PagePoint cell{120, 140};
    constexpr double margin = 18, side = cell.x - 2 * margin;
    constexpr std::string_view ink = "#0072b2";
    const auto corner_of = [&](std::size_t column, std::size_t row) {
        return PagePoint{cell.x * static_cast<double>(column), cell.y * static_cast<double>(row)};
    };
    Svg svg;
    for (std::size_t i = 0; i < examples.size(); ++i) {
        const ShapeExample& example = examples[i];
        const PagePoint corner = corner_of(i % columns, i / columns) + PagePoint{margin, margin};
        int number = 0;
        for (const std::vector<ScreenPoint>& path : in_unit_square(example.strokes)) {
            std::vector<PagePoint> points;
            points.reserve(path.size());
            for (const auto [x, y] : path)
                points.push_back(corner + PagePoint{x, y} * side);
            svg.polyline(points, pen(ink, 2));
            svg.circle(points.front(), example.any_order ? 1 : 6, fmt::format("fill='{}'", ink));
            if (example.any_order)
                continue;
            svg.arrowhead(points, ink);
            svg.text(points.front() + PagePoint{0, 3}, std::to_string(++number),
                     "font-size='9' fill='white' text-anchor='middle'");
        }
        svg.text(corner + PagePoint{side / 2, side + 24}, example.name, "text-anchor='middle'");
    }
    return svg.finish(corner_of(columns, examples.size() / columns + 1));
}

} // namespace gestured::ctl
