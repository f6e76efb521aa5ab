// Whatever a packet decodes to must be printable, and must survive the journey again.

#include "protocol/wire/stream.hpp"
#include "protocol/base/error.hpp"
#include "protocol/wire/json.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gestured;
    std::vector<Event> events;
    try {
        decode_packet(std::as_bytes(std::span(data, std::min(size, max_packet_bytes))), events);
    } catch (const InvalidInput&) {
        if (!events.empty())
            std::abort();
    }

    std::string json;
    for (const Event& event : events)
        append_json(json, event);

    std::vector<std::byte> packet;
    std::vector<Event> again;
    encode_packet(packet, events);
    decode_packet(packet, again);
    if (again != events)
        std::abort();
    return 0;
}
