#pragma once

// The packets on the socket that OpenStream returns. org.gestured.Gestures1(5) gives the layout.

#include "protocol/model/notice.hpp"

#include <gestured/event.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace gestured {

inline constexpr std::uint16_t stream_version = 1;

/// No packet is longer. A frame with every slot changing fits in one.
inline constexpr std::size_t max_packet_bytes = 131072;

/// Replaces `packet` with as many of `events` as fit, and returns how many that is.
std::size_t encode_packet(std::vector<std::byte>& packet, std::span<const Event> events);
void encode_packet(std::vector<std::byte>& packet, Notice notice);

/// A packet holds events, which are appended to `events`, or one notice, which is returned.
/// What a later daemon has added is skipped.
/// Throws InvalidInput, appending nothing, if it is damaged or of another version.
std::optional<Notice> decode_packet(std::span<const std::byte> packet, std::vector<Event>& events);

} // namespace gestured
