#include "protocol/wire/stream.hpp"

#include "protocol/base/error.hpp"
#include "protocol/model/names.hpp"

#include <algorithm>
#include <cstring>

namespace gestured {
namespace {

enum class PacketKind : std::uint16_t { events, suspended, resumed, lost };

struct PacketHeader {
    std::uint16_t version;
    PacketKind kind;
    std::uint32_t detail; ///< How many events, or the reason for a suspension
};

constexpr std::size_t fixed_bytes = 128;
constexpr std::size_t finger_bytes = 24;

/// The start of a record, in order, for reading and writing alike. The fingers and the zone's name
/// follow. A new field goes after those, since that is where older readers skip it.
template <typename Coder, typename AnyEvent>
void code_fixed_part(Coder& code, AnyEvent& event, std::uint16_t& size, std::uint32_t& zone_bytes) {
    std::uint32_t reserved = 0;
    code(size);
    code.as_bytes(event.type, event.phase, event.direction, event.edge);
    code.as_bits(event.after_hold, event.has_position, event.has_motion, event.shortcut);
    code.as_bytes(event.fingers);
    code(event.device, event.count, zone_bytes, reserved, event.id, event.time, event.duration);
    code(event.position, event.start, event.travel, event.velocity, event.scale, event.angle_deg);
}

std::size_t listed_fingers(const Event& event) {
    return event.has_position ? event.fingers : 0;
}

/// Writes where there is known to be room.
struct Writer {
    void operator()(const auto&... values) {
        ((std::memcpy(at, &values, sizeof values), at += sizeof values), ...);
    }
    void as_bytes(auto... values) { (*this)(static_cast<std::uint8_t>(values)...); }
    void as_bits(auto... flags) {
        int bit = 0;
        int bits = 0;
        ((bits |= int{flags} << bit++), ...);
        as_bytes(bits);
    }

    std::byte* at;
};

/// Reads what is known to be there.
struct Reader {
    void operator()(auto&... values) {
        ((std::memcpy(&values, at, sizeof values), at += sizeof values, check(values)), ...);
    }
    template <typename... Values>
    void as_bytes(Values&... values) {
        ((values = static_cast<Values>(*at++)), ...);
    }
    void as_bits(auto&... flags) {
        int bits = std::to_integer<int>(*at++);
        ((flags = (bits & 1) != 0, bits >>= 1), ...);
    }
    template <typename T>
    void check(const T& value) {
        if constexpr (requires { value.x; })
            finite = finite && std::isfinite(value.x) && std::isfinite(value.y);
        else if constexpr (std::is_floating_point_v<T>)
            finite = finite && std::isfinite(value);
    }

    const std::byte* at;
    bool finite = true;
};

/// Returns false if the packet is full.
bool put_event(std::vector<std::byte>& packet, const Event& event) {
    const std::string_view zone = event.zone.view();
    auto zone_bytes = static_cast<std::uint32_t>(zone.size());
    auto size =
        static_cast<std::uint16_t>(fixed_bytes + listed_fingers(event) * finger_bytes + zone_bytes);
    if (packet.size() + size > max_packet_bytes)
        return false;
    packet.resize(packet.size() + size);
    Writer write{packet.data() + packet.size() - size};
    code_fixed_part(write, event, size, zone_bytes);
    for (std::size_t i = 0; i < listed_fingers(event); ++i)
        write(event.points[i], event.touches[i]);
    std::ranges::copy(std::as_bytes(std::span(zone)), write.at);
    return true;
}

[[gnu::hot]] void require(bool sound, const char* what) {
    if (!sound)
        throw InvalidInput("damaged stream packet: {}", what);
}

/// Takes one record off the packet. Returns false if it is of a type or phase that came later.
bool take_event(std::span<const std::byte>& packet, Event& event) {
    require(packet.size() >= fixed_bytes, "it is cut short");
    std::uint16_t size = 0;
    std::uint32_t zone_bytes = 0;
    Reader read{packet.data()};
    code_fixed_part(read, event, size, zone_bytes);
    require(size >= fixed_bytes && size <= packet.size(), "it is cut short");
    packet = packet.subspan(size);
    if (!has_name(event.type) || !has_name(event.phase))
        return false;
    if (!has_name(event.direction))
        event.direction = Direction::none;
    if (!has_name(event.edge))
        event.edge = Edge::none;

    require(event.fingers <= max_fingers && zone_bytes <= ZoneName::max_bytes,
            "too many fingers or too long a zone name");
    require(fixed_bytes + listed_fingers(event) * finger_bytes + zone_bytes <= size,
            "a record is too small");
    for (std::size_t i = 0; i < listed_fingers(event); ++i)
        read(event.points[i], event.touches[i]);
    require(read.finite, "a number is not finite");
    const std::string_view zone(reinterpret_cast<const char*>(read.at), zone_bytes);
    if (!zone.empty())
        event.zone = ZoneName(zone.substr(0, zone.find('\0')));
    return true;
}

void take_events(std::span<const std::byte> packet, std::size_t count, std::vector<Event>& events) {
    const std::size_t before = events.size();
    try {
        while (count-- > 0)
            if (!take_event(packet, events.emplace_back()))
                events.pop_back();
        require(packet.empty(), "bytes are left over");
    } catch (...) {
        events.resize(before);
        throw;
    }
}

} // namespace

[[gnu::hot]] std::size_t encode_packet(std::vector<std::byte>& packet,
                                       std::span<const Event> events) {
    PacketHeader header{stream_version, PacketKind::events, 0};
    packet.resize(sizeof header);
    while (header.detail < events.size() && put_event(packet, events[header.detail]))
        ++header.detail;
    std::memcpy(packet.data(), &header, sizeof header);
    return header.detail;
}

void encode_packet(std::vector<std::byte>& packet, Notice notice) {
    // Version 0.1's library hangs up on any later reason, and no option asks for one.
    const Suspension reason =
        notice.reason <= Suspension::not_member ? notice.reason : Suspension::inactive;
    const PacketHeader header{stream_version,
                              static_cast<PacketKind>(static_cast<int>(notice.kind) + 1),
                              static_cast<std::uint32_t>(reason)};
    packet.resize(sizeof header);
    std::memcpy(packet.data(), &header, sizeof header);
}

[[gnu::hot]] std::optional<Notice> decode_packet(std::span<const std::byte> packet,
                                                 std::vector<Event>& events) {
    require(packet.size() >= sizeof(PacketHeader), "it is cut short");
    PacketHeader header{};
    Reader{packet.data()}(header);
    if (header.version != stream_version)
        throw InvalidInput("the daemon's stream is version {}, but this library reads version {}",
                           header.version, stream_version);
    switch (header.kind) {
    case PacketKind::events:
        take_events(packet.subspan(sizeof header), header.detail, events);
        break;
    case PacketKind::suspended: {
        const bool known = header.detail > 0 && header.detail < names<Suspension>.size();
        return Notice{Notice::Kind::suspended,
                      known ? static_cast<Suspension>(header.detail) : Suspension::unknown};
    }
    case PacketKind::resumed: return Notice{Notice::Kind::resumed};
    case PacketKind::lost: return Notice{Notice::Kind::lost};
    }
    return std::nullopt;
}

} // namespace gestured
