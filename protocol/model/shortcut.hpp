#pragma once

#include <gestured/event.hpp>

namespace gestured {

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
