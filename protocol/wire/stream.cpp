#include "protocol/wire/stream.hpp"

#include "protocol/base/error.hpp"
#include "protocol/model/names.hpp"

#include <cstring>

namespace gestured {
namespace {

enum class PacketKind : std::uint16_t { events, suspended, resumed, lost };

struct PacketHeader {
    std::uint16_t version;
    PacketKind kind;
    std::uint32_t detail; ///< How many events, or the reason for a suspension
};

/// Followed by `fingers` WireFingers if it has a position, then by the zone's name.
struct WireEvent {
    std::uint16_t size; ///< Of the whole record. Readers skip what they do not know at its end.
    Type type;
    Phase phase;
    Direction direction;
    Edge edge;
    std::uint8_t flags;
    std::uint8_t fingers;
    std::uint32_t device;
    std::uint32_t count;
    std::uint32_t zone_bytes;
    std::uint32_t reserved;
    std::uint64_t id;
    Time time;
    Duration duration;
    ScreenPoint position;
    ScreenPoint start;
    Millimetres travel;
    MillimetresPerSecond velocity;
    double scale;
    double angle_deg;
};

struct WireFinger {
    ScreenPoint point;
    std::uint64_t touch;
};

static_assert(sizeof(PacketHeader) == 8 && sizeof(WireEvent) == 128 && sizeof(WireFinger) == 24);

constexpr std::uint8_t after_hold_flag = 1;
constexpr std::uint8_t position_flag = 2;
constexpr std::uint8_t motion_flag = 4;

template <typename T>
void put(std::vector<std::byte>& packet, std::span<const T> values) {
    const auto bytes = std::as_bytes(values);
    packet.insert(packet.end(), bytes.begin(), bytes.end());
}

template <typename T>
void put(std::vector<std::byte>& packet, const T& value) {
    put(packet, std::span(&value, 1));
}

std::size_t listed_fingers(const Event& event) {
    return event.has_position ? event.fingers : 0;
}

std::size_t record_size(const Event& event) {
    return sizeof(WireEvent) + listed_fingers(event) * sizeof(WireFinger) +
           event.zone.view().size();
}

void put_event(std::vector<std::byte>& packet, const Event& event) {
    const std::string_view zone = event.zone.view();
    put(packet, WireEvent{
                    .size = static_cast<std::uint16_t>(record_size(event)),
                    .type = event.type,
                    .phase = event.phase,
                    .direction = event.direction,
                    .edge = event.edge,
                    .flags = static_cast<std::uint8_t>((event.after_hold ? after_hold_flag : 0) |
                                                       (event.has_position ? position_flag : 0) |
                                                       (event.has_motion ? motion_flag : 0)),
                    .fingers = static_cast<std::uint8_t>(event.fingers),
                    .device = event.device,
                    .count = event.count,
                    .zone_bytes = static_cast<std::uint32_t>(zone.size()),
                    .reserved = 0,
                    .id = event.id,
                    .time = event.time,
                    .duration = event.duration,
                    .position = event.position,
                    .start = event.start,
                    .travel = event.travel,
                    .velocity = event.velocity,
                    .scale = event.scale,
                    .angle_deg = event.angle_deg,
                });
    for (std::size_t i = 0; i < listed_fingers(event); ++i)
        put(packet, WireFinger{event.points[i], event.touches[i]});
    put(packet, std::span<const char>(zone));
}

void require(bool sound, const char* what) {
    if (!sound)
        throw InvalidInput("damaged stream packet: {}", what);
}

std::span<const std::byte> take(std::span<const std::byte>& bytes, std::size_t size) {
    require(size <= bytes.size(), "it is cut short");
    const auto taken = bytes.first(size);
    bytes = bytes.subspan(size);
    return taken;
}

template <typename T>
T take(std::span<const std::byte>& bytes) {
    T value{};
    std::memcpy(&value, take(bytes, sizeof value).data(), sizeof value);
    return value;
}

template <typename... Enums>
bool are_named(Enums... values) {
    return ((static_cast<std::size_t>(values) < names<Enums>.size()) && ...);
}

template <typename... Vectors>
bool are_finite(Vectors... vectors) {
    return ((std::isfinite(vectors.x) && std::isfinite(vectors.y)) && ...);
}

void take_event(std::span<const std::byte>& packet, Event& event) {
    const auto wire = take<WireEvent>(packet);
    require(wire.size >= sizeof wire, "a record is too small");
    auto rest = take(packet, wire.size - sizeof wire);
    require(are_named(wire.type, wire.phase, wire.direction, wire.edge), "an unknown value");
    require(wire.fingers <= max_fingers && wire.zone_bytes <= ZoneName::max_bytes,
            "too many fingers or too long a zone name");
    require(are_finite(wire.position, wire.start, wire.travel, wire.velocity) &&
                std::isfinite(wire.scale) && std::isfinite(wire.angle_deg),
            "a number is not finite");

    event.type = wire.type;
    event.phase = wire.phase;
    event.direction = wire.direction;
    event.edge = wire.edge;
    event.after_hold = (wire.flags & after_hold_flag) != 0;
    event.has_position = (wire.flags & position_flag) != 0;
    event.has_motion = (wire.flags & motion_flag) != 0;
    event.id = wire.id;
    event.device = wire.device;
    event.fingers = wire.fingers;
    event.count = wire.count;
    event.time = wire.time;
    event.duration = wire.duration;
    event.position = wire.position;
    event.start = wire.start;
    event.travel = wire.travel;
    event.velocity = wire.velocity;
    event.scale = wire.scale;
    event.angle_deg = wire.angle_deg;
    for (std::size_t i = 0; i < listed_fingers(event); ++i) {
        const auto finger = take<WireFinger>(rest);
        require(are_finite(finger.point), "a number is not finite");
        event.points[i] = finger.point;
        event.touches[i] = finger.touch;
    }
    const auto zone = take(rest, wire.zone_bytes);
    const std::string_view name(reinterpret_cast<const char*>(zone.data()), zone.size());
    event.zone = ZoneName(name.substr(0, name.find('\0')));
}

void take_events(std::span<const std::byte> packet, std::size_t count, std::vector<Event>& events) {
    const std::size_t before = events.size();
    try {
        while (count-- > 0)
            take_event(packet, events.emplace_back());
        require(packet.empty(), "bytes are left over");
    } catch (...) {
        events.resize(before);
        throw;
    }
}

} // namespace

std::size_t encode_packet(std::vector<std::byte>& packet, std::span<const Event> events) {
    PacketHeader header{stream_version, PacketKind::events, 0};
    packet.resize(sizeof header);
    for (const Event& event : events) {
        if (packet.size() + record_size(event) > max_packet_bytes)
            break;
        put_event(packet, event);
        ++header.detail;
    }
    std::memcpy(packet.data(), &header, sizeof header);
    return header.detail;
}

void encode_packet(std::vector<std::byte>& packet, Notice notice) {
    const PacketHeader header{stream_version,
                              static_cast<PacketKind>(static_cast<int>(notice.kind) + 1),
                              static_cast<std::uint32_t>(notice.reason)};
    packet.resize(sizeof header);
    std::memcpy(packet.data(), &header, sizeof header);
}

std::optional<Notice> decode_packet(std::span<const std::byte> packet, std::vector<Event>& events) {
    const auto header = take<PacketHeader>(packet);
    if (header.version != stream_version)
        throw InvalidInput("the daemon's stream is version {}, but this library reads version {}",
                           header.version, stream_version);
    switch (header.kind) {
    case PacketKind::events: take_events(packet, header.detail, events); return std::nullopt;
    case PacketKind::suspended:
        require(header.detail > 0 && header.detail < names<Suspension>.size(), "an unknown reason");
        return Notice{Notice::Kind::suspended, static_cast<Suspension>(header.detail)};
    case PacketKind::resumed: return Notice{Notice::Kind::resumed};
    case PacketKind::lost: return Notice{Notice::Kind::lost};
    }
    throw InvalidInput("damaged stream packet: an unknown kind");
}

} // namespace gestured
