#pragma once

#include <gestured/units.hpp>

#include <algorithm>

namespace gestured {

/// How one subscriber sees a screen. Recognition itself works the same whichever way is up.
struct Viewpoint {
    Millimetres size{1, 1}; ///< Before the rotation
    Rotation rotation = Rotation::none;

    template <typename Space>
    Vector2<Space> turn(Vector2<Space> v) const {
        switch (rotation) {
        case Rotation::none: break;
        case Rotation::quarter: return {-v.y, v.x};
        case Rotation::half: return {-v.x, -v.y};
        case Rotation::three_quarters: return {v.y, -v.x};
        }
        return v;
    }

    ScreenPoint locate(Millimetres position) const {
        const ScreenPoint p{within_screen(position.x / size.x), within_screen(position.y / size.y)};
        switch (rotation) {
        case Rotation::none: break;
        case Rotation::quarter: return {1 - p.y, p.x};
        case Rotation::half: return {1 - p.x, 1 - p.y};
        case Rotation::three_quarters: return {p.y, 1 - p.x};
        }
        return p;
    }

    friend bool operator==(const Viewpoint&, const Viewpoint&) = default;

private:
    static double within_screen(double share) { return std::min(std::max(share, 0.0), 1.0); }
};

} // namespace gestured
