#pragma once

#include <gestured/options.hpp>

namespace gestured {

/// Throws InvalidInput, naming the option, unless the daemon would accept these from root.
void validate(const Options& options);

/// Throws InvalidInput unless `degrees` is 0, 90, 180 or 270.
Rotation rotation_from_degrees(double degrees);

/// Whether a gesture may be heard with `positions: false`: those that cannot spell out typing.
constexpr bool is_shortcut(Type type, std::uint32_t fingers, Edge edge) {
    switch (type) {
    case Type::tap: return fingers >= 3;
    case Type::swipe: return fingers >= 2 || edge != Edge::none;
    case Type::hold:
    case Type::pinch: return fingers >= 2;
    case Type::touch: break;
    }
    return false;
}

} // namespace gestured
