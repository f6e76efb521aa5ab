#pragma once

#include <gestured/viewport.hpp>

#include <SDL.h>

#include <span>
#include <string_view>

using gestured::Point;
using gestured::Rect;

/// 0xRRGGBB, and how opaque it is.
struct Colour {
    unsigned rgb = 0;
    double alpha = 1;
};

/// The unit vector at an angle, clockwise from the right.
inline Point heading(double radians) {
    return {std::cos(radians), std::sin(radians)};
}

/// Flat shapes and text in the game's coordinates.
class Canvas {
public:
    /// Clears the window and confines drawing to the viewport's picture.
    Canvas(SDL_Renderer* renderer, const gestured::Viewport& viewport);

    /// The corners go round a convex shape.
    void polygon(std::span<const Point> corners, Colour colour) const;
    void box(Rect rect, Colour colour) const;
    void frame(Rect rect, Colour colour) const;
    void line(Point from, Point to, double width, Colour colour) const;
    void oval(Point centre, Point radii, Colour colour) const;
    void disc(Point centre, double radius, Colour colour) const;
    /// The half of a disc that lies towards `angle`.
    void half_disc(Point centre, double radius, double angle, Colour colour) const;
    /// `share` of a ring, clockwise from the top.
    void ring(Point centre, double radius, double width, Colour colour, double share = 1) const;
    /// Each letter is 4 by 5 `dot`s, from the top left.
    void text(Point at, std::string_view words, double dot, Colour colour) const;

private:
    SDL_Renderer* renderer_;
    double scale_;
};
