#pragma once

#include <gestured/input.hpp>

#include <vector>

namespace gestured::client {

/// A viewport, worked out: between the game's coordinates and 0 to 1 across a surface.
class Mapping {
public:
    /// The daemon's positions are across the screen, fed ones across the window.
    enum class Surface : std::uint8_t { screen, window };

    /// Throws InvalidInput for a viewport that makes no sense.
    Mapping(const Viewport& viewport, Surface surface);

    Point to_game(ScreenPoint point) const { return travel_to_game(point - zero_); }
    Point travel_to_game(ScreenPoint travel) const {
        return {travel.x * scale_.x, travel.y * scale_.y};
    }
    ScreenPoint to_surface(Point point) const {
        return zero_ + ScreenPoint{point.x / scale_.x, point.y / scale_.y};
    }

    bool is_outside(ScreenPoint point) const;

    /// The game's zones for a recogniser, behind zones that report nothing of what lands outside
    /// the picture. So a finger on another window does not turn the game's swipe into a pinch.
    std::vector<Zone> zones(std::span<const InputZone> game_zones) const;
    std::vector<Rectangle<ScreenPoint>> areas(std::span<const Rect> game_areas) const;
    std::vector<Claim> claims(std::span<const ConsumedGesture> gestures) const;

private:
    Rectangle<ScreenPoint> to_surface(const Rect& area) const;

    ScreenPoint zero_; ///< The game's origin
    Point scale_;      ///< Game units across the whole surface; y is negative if it points up
    Rectangle<ScreenPoint> picture_;
    std::vector<Zone> outside_;
};

} // namespace gestured::client
