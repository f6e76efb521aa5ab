#pragma once

#include "client/gesturectl/shapes/shapes_file.hpp"

namespace gestured::ctl {

/// What may go wrong with new examples of one shape, a sentence each: that it is too like another,
/// that scrolling would match it, or that its examples are unlike each other.
std::vector<std::string> doubts_about(std::span<const ShapeExample> learnt,
                                      std::span<const ShapeExample> known);

} // namespace gestured::ctl
