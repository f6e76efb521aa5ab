#pragma once

#include <gestured/units.hpp>

#include <span>
#include <string>
#include <string_view>

namespace gestured::ctl {

/// On the page, from its top left.
using PagePoint = Vector2<struct PageSpace>;

/// The attributes of an unfilled line.
std::string pen(std::string_view colour, double width = 1);

/// Writes every SVG picture. A `style` is attributes, which are never outside text.
class Svg {
public:
    /// `content` may be outside text.
    void text(PagePoint at, std::string_view content, std::string_view style = "");
    void circle(PagePoint centre, double radius, std::string_view style);
    void rectangle(PagePoint corner, PagePoint size, std::string_view style);
    /// A framed rectangle, ruled in squares. A picture has at most one.
    void grid(PagePoint corner, PagePoint size, double pitch);
    void polyline(std::span<const PagePoint> points, std::string_view style);
    /// Straight lines, each between two of `ends`. Those that join can be filled.
    void lines(std::span<const PagePoint> ends, std::string_view style);
    /// At the end of a path that is long enough for one.
    void arrowhead(std::span<const PagePoint> path, std::string_view ink);

    std::string finish(PagePoint size) const;

private:
    std::string body_;
};

} // namespace gestured::ctl
