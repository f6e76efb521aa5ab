#pragma once

#include <gestured/claim.hpp>

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gestured {

inline constexpr std::size_t max_zones = 64;

/// A shorter pause would tell the rhythm of typing.
inline constexpr double min_idle_seconds = 5;
inline constexpr double max_idle_seconds = 1e6;
inline constexpr double default_idle_seconds = 60;

/// Thresholds to change, by their names in gestured.json(5): `{{"slop_mm", 4}, {"hold_ms", 600}}`.
using Thresholds = std::map<std::string, double, std::less<>>;

/// A rectangle that recognises on its own. A contact belongs to the first zone it lands in.
struct Zone {
    std::string name{};   ///< Unique, 1 to 63 bytes of UTF-8
    ScreenPoint origin{}; ///< Top left corner
    ScreenPoint size{};
    std::optional<TypeSet> types{}; ///< What is reported here; by default the subscription's

    /// Its left and top sides are inside, and the other two only at the edge of the screen. So
    /// zones that tile the screen hold each point once.
    bool contains(ScreenPoint point) const {
        constexpr double last = 1 - 1e-9; // 0.7 + 0.1 + 0.2 is a little under 1.
        return Rectangle<ScreenPoint>{origin, size}.contains(
            {std::min(point.x, last), std::min(point.y, last)});
    }

    friend bool operator==(const Zone&, const Zone&) = default;
};

/// What a subscriber asks for; see org.gestured.Gestures1(5).
struct Options {
    TypeSet types = TypeSet::gestures();   ///< What is reported outside every zone
    std::optional<std::uint32_t> device{}; ///< Only this device
    bool touchpads = false;
    Rotation rotation = Rotation::none; ///< On top of the device's own
    Thresholds gestures{};
    std::vector<Zone> zones{};
    bool positions = true; ///< False asks for shortcuts only, which any seated user may hear
    std::vector<Claim> claims{};
    /// A contact that lands in one of these is a touch, but no part of any gesture.
    std::vector<Rectangle<ScreenPoint>> exclusions{};
    std::optional<double> idle_seconds{}; ///< For the type `idle`

    friend bool operator==(const Options&, const Options&) = default;
};

} // namespace gestured
