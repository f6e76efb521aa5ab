#pragma once

#include "daemon/engine/recordings/formats.hpp"
#include "protocol/base/error.hpp"

namespace gestured::ctl {

/// All that comes of reading a recording.
struct Reading {
    std::optional<Description> description;
    std::vector<RawEvent> events;
    std::string messages;

    friend bool operator==(const Reading&, const Reading&) = default;
};

/// Hands the text over in pieces of up to `chunk_size()` bytes.
template <typename ChunkSize>
Reading read_in_chunks(std::string_view text, ChunkSize chunk_size) {
    Reading reading;
    RecordingReader reader =
        reader_of_any_format("file", {}, [&](std::string_view note) { reading.messages += note; });
    try {
        while (!reader.ended()) {
            const std::span<char> space = reader.space();
            const std::size_t count = text.copy(space.data(), std::min(space.size(), chunk_size()));
            text.remove_prefix(count);
            reader.supply(count);
            while (const RawEvent* event = reader.next())
                reading.events.push_back(*event);
        }
    } catch (const InvalidInput& error) {
        reading.messages += error.what();
    }
    if (reader.description())
        reading.description = *reader.description();
    return reading;
}

inline Reading read_at_once(std::string_view text) {
    return read_in_chunks(text, [] { return SIZE_MAX; });
}

} // namespace gestured::ctl
