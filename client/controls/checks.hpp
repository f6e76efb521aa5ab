#pragma once

#include "protocol/base/error.hpp"

#include <gestured/viewport.hpp>

namespace gestured::controls {

inline void require_area(const Rect& area, const char* name) {
    const Point end = area.origin + area.size;
    if (!(area.size.x > 0 && area.size.y > 0 && std::isfinite(end.x) && std::isfinite(end.y)))
        throw InvalidInput("{} is {} by {} at {}, {}, but must be finite and not empty", name,
                           area.size.x, area.size.y, area.origin.x, area.origin.y);
}

inline void require_not_negative(double value, const char* name) {
    if (value < 0 || !std::isfinite(value))
        throw InvalidInput("{} is {}, but must be finite and not negative", name, value);
}

inline void require_finite(Point point, const char* name) {
    if (!std::isfinite(point.x) || !std::isfinite(point.y))
        throw InvalidInput("{} is not finite", name);
}

} // namespace gestured::controls
