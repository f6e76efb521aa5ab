#pragma once

// shapes.json; see gestured-shapes.json(5).

#include "protocol/base/json_file.hpp"

#include <gestured/shapes.hpp>

namespace gestured::ctl {

inline constexpr std::size_t max_shapes_bytes = 8 << 20;
/// Leaves room in a set for the ready shapes.
inline constexpr std::size_t max_own_examples = max_shape_examples - 100;

using Strokes = std::vector<std::vector<Point>>;

struct ShapesFile {
    std::vector<ShapeExample> examples;
    ShapeSet set; ///< Of those examples

    void add(ShapeExample example);
    /// Adds the ready shapes that it has none of its own for, or only the one called `name`.
    void add_ready(std::optional<std::string_view> name = {});
};

ShapesFile read_shapes(const JsonFile& file);
/// `[[[x, y], ...], ...]`, within the limits of a drawing.
Strokes read_strokes(const JsonValue& list);

/// One item of "shapes", on one line.
std::string example_json(const ShapeExample& example);

} // namespace gestured::ctl
