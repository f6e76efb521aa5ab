#pragma once

#include <gestured/export.h>
#include <gestured/units.hpp>

#include <cstdint>

namespace gestured {

/// A position, travel or size in the game's own coordinates.
using Point = Vector2<struct GameSpace>;

/// x to the right, y down.
using Pixels = Vector2<struct PixelSpace>;

/// 0 to 1 across the game's window, from its top left, as in SDL's finger events.
using WindowPoint = Vector2<struct WindowSpace>;

using Rect = Rectangle<Point>;

/// The corner of the picture that is (0, 0) to the game. From the bottom left, y points up.
enum class Origin : std::uint8_t { top_left, bottom_left };

/// What happens when the game and its window differ in shape.
enum class Fit : std::uint8_t {
    letterbox, ///< The picture keeps its shape, centred between two bars
    stretch,
};

/// Where the game's picture is, and what the game calls its points. A touch that lands outside the
/// picture is not the game's; one that lands inside is followed wherever it goes.
///
/// Leave out what you do not need. `{}` is 0 to 1 across the screen; `{.screen = {1920, 1080}}` is
/// full screen in pixels; `{.window = {.size = {800, 600}}, .size = {320, 180}}` is letterboxed.
struct GESTURED_EXPORT Viewport {
    Pixels screen{};            ///< The touchscreen's display; by default the window's size
    Rectangle<Pixels> window{}; ///< On that display; by default as large as it
    Point size{};               ///< Of the picture, to the game; by default the window's pixels
    Origin origin = Origin::top_left;
    Fit fit = Fit::letterbox;

    /// The part of the window to draw in, from the window's top left.
    Rectangle<Pixels> picture() const;

    Point to_game(ScreenPoint point) const;
    ScreenPoint to_screen(Point point) const;

    friend bool operator==(const Viewport&, const Viewport&) = default;
};

} // namespace gestured
