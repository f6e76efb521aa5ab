#include "daemon/engine/arbiter/channel.hpp"

#include <fmt/format.h>

#include <cstring>

namespace gestured::channel {
namespace {

/// Changes with PanelClaim, since an upgrade restarts the two ends one after the other.
constexpr std::string_view claims_header = "claims 1";

} // namespace

std::string socket_path(std::string_view node) {
    return fmt::format("{}/{}", folder, node.substr(node.rfind('/') + 1));
}

std::string encode_claims(std::span<const PanelClaim> claims) {
    std::string packet(claims_header);
    if (!claims.empty())
        packet.append(reinterpret_cast<const char*>(claims.data()), claims.size_bytes());
    return packet;
}

bool decode_claims(std::string_view packet, std::vector<PanelClaim>& claims) {
    claims.clear();
    if (!packet.starts_with(claims_header) || packet.size() > max_claims_bytes)
        return false;
    packet.remove_prefix(claims_header.size());
    for (; packet.size() >= sizeof(PanelClaim); packet.remove_prefix(sizeof(PanelClaim)))
        std::memcpy(&claims.emplace_back(), packet.data(), sizeof(PanelClaim));
    const bool valid = packet.empty() && std::ranges::all_of(claims, is_valid);
    if (!valid)
        claims.clear();
    return valid;
}

} // namespace gestured::channel
