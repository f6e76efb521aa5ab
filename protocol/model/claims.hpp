#pragma once

#include <gestured/claim.hpp>

#include <string>

namespace gestured {

/// From this many fingers, the count alone decides a claim.
inline constexpr std::uint32_t least_counted_fingers = 3;

inline constexpr Rectangle<ScreenPoint> whole_screen = Claim{}.area;

/// Whether it may be made with `positions: false`: it can keep no typing from the desktop.
constexpr bool is_shortcut(const Claim& claim) {
    return claim.area == whole_screen &&
           (claim.fingers >= least_counted_fingers || claim.edge != Edge::none);
}

/// "3 fingers", "left edge", "1-finger hold in a zone". It does not tell where the zone is.
std::string describe(const Claim& claim);

} // namespace gestured
