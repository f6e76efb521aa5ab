#pragma once

#include "client/gesturectl/shapes/shapes_file.hpp"

namespace gestured::ctl {

/// A few lines for the terminal, with each stroke's number where it starts.
std::string shape_in_text(const Strokes& strokes);

/// A sheet with a small picture of each example.
std::string shapes_in_svg(std::span<const ShapeExample> examples);

} // namespace gestured::ctl
