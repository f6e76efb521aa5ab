#pragma once

#include <gestured/shapes.hpp>

#include <cstdint>

namespace gestured::shapes {

/// A drawing as it is compared: points evenly along its ink, each with the ink's direction there.
/// They are small integers, so that eight distances take one instruction.
struct Profile {
    static constexpr std::size_t size = 32;
    /// The points' root mean square distance from their centre.
    static constexpr double spread = 28;
    /// No coordinate is larger, so that a squared distance fits in 15 bits.
    static constexpr double reach = 60;

    using Row = std::array<std::int16_t, size>;
    alignas(16) Row x, y, along_x, along_y;
};

/// The same points, for the two kinds of example.
struct Profiles {
    Profile ordered;
    Profile any_order; ///< A direction and its opposite are the same here
    /// The spread across its longest direction over that along it: 0 for a line, 1 for a circle.
    double thickness = 0;
};

/// Throws InvalidInput for a drawing that is past a limit.
void check_limits(const ShapeStrokes& drawing);

/// The least rectangle around the points.
Rect bounds_of(const ShapeStrokes& drawing);

/// None if a stroke is empty, or all is in one place.
std::optional<Profiles> profiles_of(const ShapeStrokes& drawing);

} // namespace gestured::shapes
