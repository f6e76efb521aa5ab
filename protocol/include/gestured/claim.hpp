#pragma once

#include <gestured/event.hpp>

#include <optional>

namespace gestured {

inline constexpr std::size_t max_claims = 64;

/// Gestures that the desktop must not hear. A claim acts only while gestured-filter(8) runs and the
/// subscriber may hear the device. It changes nothing of what subscribers hear.
struct Claim {
    Type type = Type::touch; ///< `touch` is whatever the fingers do
    /// 0 is any number. Three or more are claimed at that count, whatever they then do.
    std::uint32_t fingers = 0;
    Edge edge = Edge::none;                      ///< Only swipes that come in from there
    Rectangle<ScreenPoint> area{{0, 0}, {1, 1}}; ///< Where the fingers land
    std::optional<std::uint32_t> device{};       ///< Only on this device

    friend bool operator==(const Claim&, const Claim&) = default;
};

} // namespace gestured
