// Any bytes, through every reader, the decoder, the recogniser and back into evemu's format.

#include "client/gesturectl/panels/analysis.hpp"
#include "client/gesturectl/svg/drawing.hpp"
#include "daemon/engine/recordings/formats.hpp"
#include "tests/support/chunked_reading.hpp"

#include <cstdio>
#include <cstdlib>
#include <set>
#include <source_location>

namespace {

using namespace gestured;
using namespace gestured::ctl;

void require(bool condition, std::source_location where = std::source_location::current()) {
    if (!condition) {
        std::fprintf(stderr, "%s:%u: does not hold\n", where.file_name(), where.line());
        std::abort();
    }
}

void check_analysis(const Reading& reading) {
    Output output;
    Analysis analysis(*reading.description, {}, {.types = TypeSet::gestures().with(Type::touch)},
                      output);
    for (const RawEvent& event : reading.events)
        analysis.feed(event);
    analysis.finish();

    Drawing drawing(*analysis.device());
    std::set<std::uint64_t> open;
    Time latest{};
    for (const Event& event : output.events) {
        require(std::exchange(latest, event.time) <= event.time);
        require(std::isfinite(length(event.position) + length(event.travel) +
                              length(event.velocity) + event.scale + event.angle_deg));
        if (event.phase == Phase::begin)
            require(open.insert(event.id).second);
        else if (event.type != Type::tap)
            require(event.phase == Phase::update ? open.contains(event.id)
                                                 : open.erase(event.id) == 1);
        drawing.add(event);
    }
    require(open.empty());
    require(drawing.svg("file").ends_with("</svg>\n"));
}

void check_conversion(const Reading& reading) {
    std::string text;
    append_evemu(text, *reading.description);
    for (const RawEvent& event : reading.events)
        append_evemu(text, event);
    const Reading again = read_at_once(text);
    // Escapes can make a name too long for a line.
    require(again.events == reading.events || reading.description->identity.name.size() > 1000);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    const Reading reading = read_at_once(text);
    require(reading == read_in_chunks(text, [&] { return 1 + size % 97; }));
    if (reading.description) {
        check_analysis(reading);
        check_conversion(reading);
    }
    return 0;
}
