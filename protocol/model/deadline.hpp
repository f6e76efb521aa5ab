#pragma once

#include <gestured/units.hpp>

#include <optional>

namespace gestured {

/// The sooner of two deadlines, either of which may be none.
inline std::optional<Time> earliest(std::optional<Time> a, std::optional<Time> b) {
    return !a || (b && *b < *a) ? b : a;
}

} // namespace gestured
