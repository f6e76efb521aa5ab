#pragma once

#include "daemon/engine/evdev/decoder.hpp"

namespace gestured {

/// 100 by 100 mm, at ten units a millimetre.
inline Surface test_surface(TouchProtocol protocol = TouchProtocol::slots) {
    const Axis axis{.maximum = 999, .resolution = 10};
    return {protocol, protocol == TouchProtocol::single_touch ? 1U : 4U, axis, axis, BTN_TOUCH};
}

inline Geometry plain_geometry(const Surface& surface) {
    return {surface, choose_size(surface, {}, {}), {}};
}

} // namespace gestured
