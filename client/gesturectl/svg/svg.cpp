#include "client/gesturectl/svg/svg.hpp"

#include "protocol/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gestured::ctl {

std::string pen(std::string_view colour, double width) {
    return fmt::format("fill='none' stroke='{}' stroke-width='{}'", colour, width);
}

void Svg::text(PagePoint at, std::string_view content, std::string_view style) {
    body_ += fmt::format("<text x='{:.1f}' y='{:.1f}' {}>", at.x, at.y, style);
    for (const char c : printable(content))
        body_ += c == '<' || c == '>' || c == '&' ? fmt::format("&#{:d};", c) : std::string(1, c);
    body_ += "</text>\n";
}

void Svg::circle(PagePoint centre, double radius, std::string_view style) {
    body_ += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='{}' {}/>\n", centre.x, centre.y,
                         radius, style);
}

void Svg::rectangle(PagePoint corner, PagePoint size, std::string_view style) {
    body_ += fmt::format("<rect x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{:.1f}' {}/>\n",
                         corner.x, corner.y, size.x, size.y, style);
}

void Svg::grid(PagePoint corner, PagePoint size, double pitch) {
    body_ += fmt::format(
        "<pattern id='grid' x='{0:.1f}' y='{1:.1f}' width='{2:.3f}' height='{2:.3f}' "
        "patternUnits='userSpaceOnUse'><path d='M{2:.3f} 0H0V{2:.3f}' {3}/></pattern>\n",
        corner.x, corner.y, pitch, pen("#ddd"));
    rectangle(corner, size, "fill='url(#grid)' stroke='#333'");
}

void Svg::polyline(std::span<const PagePoint> points, std::string_view style) {
    body_ += "<polyline points='";
    for (const PagePoint point : points)
        body_ += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
    body_ += fmt::format("' {}/>\n", style);
}

void Svg::lines(std::span<const PagePoint> ends, std::string_view style) {
    // Renderers refuse an attribute of many megabytes.
    constexpr std::size_t ends_a_path = 10'000;
    for (std::size_t first = 0; first < ends.size(); first += ends_a_path) {
        body_ += fmt::format("<path {} d='", style);
        for (std::size_t i = first; i < std::min(first + ends_a_path, ends.size()); ++i)
            if (i == first || i % 2 == 1 || ends[i] != ends[i - 1])
                body_ += fmt::format("{}{:.1f} {:.1f}", "ML"[i % 2], ends[i].x, ends[i].y);
        body_ += "'/>\n";
    }
}

void Svg::arrowhead(std::span<const PagePoint> path, std::string_view ink) {
    constexpr double size = 10;
    const PagePoint tip = path.back();
    const auto tail = std::find_if(path.rbegin(), path.rend(),
                                   [&](PagePoint point) { return length(point - tip) > size; });
    if (tail == path.rend())
        return;
    const PagePoint back = (*tail - tip) / length(*tail - tip) * size;
    const PagePoint side = PagePoint{-back.y, back.x} / 2;
    lines({{tip + back + side, tip, tip, tip + back - side}}, fmt::format("fill='{}'", ink));
}

std::string Svg::finish(PagePoint size) const {
    return fmt::format("<svg xmlns='http://www.w3.org/2000/svg' width='{0:.0f}' height='{1:.0f}' "
                       "viewBox='0 0 {0:.0f} {1:.0f}' font-family='sans-serif' font-size='13' "
                       "stroke-linecap='round' stroke-linejoin='round' xml:space='preserve'>\n"
                       "<rect width='100%' height='100%' fill='white'/>\n{2}</svg>\n",
                       size.x, size.y, body_);
}

} // namespace gestured::ctl
