#pragma once

#include "protocol/model/device.hpp"
#include "protocol/model/status.hpp"

#include <gestured/event.hpp>

#include <array>
#include <optional>
#include <string_view>
#include <tuple>

namespace gestured {

/// The words for an enum's values, in the enum's order, as users type and parse them. They are
/// literals, so `data()` is a C string.
template <typename Enum>
inline constexpr auto names = nullptr;

template <typename... Words>
constexpr std::array<std::string_view, sizeof...(Words)> words(Words... literals) {
    return {literals...};
}

template <>
inline constexpr auto names<Type> =
    words("tap", "hold", "swipe", "pinch", "touch", "idle", "active");
template <>
inline constexpr auto names<Phase> = words("begin", "update", "end", "cancel");
template <>
inline constexpr auto names<Direction> = words("none", "left", "right", "up", "down");
template <>
inline constexpr auto names<Edge> = words("none", "left", "right", "top", "bottom");
template <>
inline constexpr auto names<DeviceKind> = words("touchscreen", "touchpad", "unknown");
template <>
inline constexpr auto names<TouchProtocol> = words("B", "A", "single-touch", "libinput", "unknown");
template <>
inline constexpr auto names<SizeSource> = words("configuration", "kernel", "display", "assumed");
template <>
inline constexpr auto names<Access> = words("shortcuts", "member", "trusted");
template <>
inline constexpr auto names<Suspension> =
    words("none", "inactive", "locked", "no-logind", "not-member", "unknown");

template <typename Enum>
inline constexpr Enum last_value = static_cast<Enum>(names<Enum>.size() - 1);

/// For a value that was read as a number, and so may be negative too.
template <typename Enum>
constexpr bool has_name(Enum value) {
    return static_cast<std::size_t>(value) < names<Enum>.size();
}

template <typename Enum>
constexpr std::string_view name_of(Enum value) {
    return names<Enum>[static_cast<std::size_t>(value)];
}

inline constexpr auto gesture_names =
    std::apply([](auto... types) { return words(name_of(types)...); }, gesture_types);

template <typename Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
    for (std::size_t i = 0; i < names<Enum>.size(); ++i)
        if (names<Enum>[i] == name)
            return static_cast<Enum>(i);
    return std::nullopt;
}

} // namespace gestured
