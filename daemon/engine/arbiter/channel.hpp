#pragma once

// What passes between gestured-filter and those who read a filtered panel. Each panel has a
// SOCK_SEQPACKET socket, for the group that may read its node.
//
// The filter sends arrays of RawEvent: the panel's own, or one Marker. It hangs up on a reader that
// falls behind. gestured sends its whole set of claims, which lapses with the connection.

#include "daemon/engine/arbiter/panel_claim.hpp"

#include <span>
#include <string>

namespace gestured::channel {

inline constexpr const char* folder = "/run/gestured-filter";

/// `node` is /dev/input/eventN.
std::string socket_path(std::string_view node);

/// The values of an EV_SYN, SYN_CONFIG event.
enum class Marker : std::int32_t {
    grabbed = 1, ///< From now on the panel's events come here
    joined_late, ///< They did already, so some may have been missed
    ping,        ///< Send the claims again, or they lapse
};

inline constexpr std::size_t max_packet_events = 128;
inline constexpr std::size_t max_claims_bytes = 8 + max_panel_claims * sizeof(PanelClaim);

std::string encode_claims(std::span<const PanelClaim> claims);
/// Returns false, and leaves `claims` empty, unless all of it is valid. It does not allocate if
/// `claims` has room for the most that there can be.
bool decode_claims(std::string_view packet, std::vector<PanelClaim>& claims);

} // namespace gestured::channel
