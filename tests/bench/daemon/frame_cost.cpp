// Decodes and recognises two-finger frames, for frame_cost.py to count under callgrind.

#include "daemon/engine/evdev/decoder.hpp"
#include "daemon/engine/recognition/recognizer.hpp"
#include "daemon/engine/recognition/repair.hpp"
#include "tests/support/allocations.hpp"

#include <valgrind/callgrind.h>

#include <cstdio>
#include <string>

namespace gestured::bench {
namespace {

constexpr int warm_up_frames = 100;
constexpr int counted_frames = 10000;

/// Two fingers go to and fro, together or opposed, with the other axes that a real panel sends.
std::vector<RawEvent> two_fingers(bool pinch, int hertz) {
    std::vector<RawEvent> events;
    for (int frame = 0; frame < warm_up_frames + counted_frames; ++frame) {
        const Time time(frame * 1'000'000L / hertz);
        const int offset = 8 * std::min(frame % 160, 160 - frame % 160);
        for (const int slot : {0, 1}) {
            const int own_offset = pinch && slot == 0 ? -offset : offset;
            events.push_back({time, EV_ABS, ABS_MT_SLOT, slot});
            if (frame == 0)
                events.push_back({time, EV_ABS, ABS_MT_TRACKING_ID, slot});
            events.push_back({time, EV_ABS, ABS_MT_POSITION_X, 1000 + 300 * slot + own_offset});
            events.push_back({time, EV_ABS, ABS_MT_POSITION_Y, 900 + 100 * slot + own_offset / 3});
        }
        events.push_back({time, EV_ABS, ABS_X, 1000 + offset});
        events.push_back({time, EV_ABS, ABS_Y, 900 + offset / 3});
        events.push_back({time, EV_SYN, SYN_REPORT, 0});
    }
    return events;
}

int run(bool pinch, int hertz) {
    const Surface surface{.slots = 10, .x = {0, 2999}, .y = {0, 1999}};
    const Geometry geometry(surface, {{300, 200}}, {1, 0, 0, 0, 1, 0});
    Decoder decoder(surface, geometry);
    Repair repair({geometry.size()}, surface.slots, {});
    Output output;
    Recognizer recognizer(output, 1, geometry.size(), {}, {});

    int frames = 0;
    std::size_t updates = 0;
    std::size_t allocations_before = 0;
    const std::vector<RawEvent> events = two_fingers(pinch, hertz);
    for (const RawEvent& event : events) {
        if (decoder.feed(event) != Decoder::Result::frame)
            continue;
        recognizer.feed(repair.mend(decoder.frame()));
        updates += output.events.size();
        output.events.clear();
        if (++frames == warm_up_frames) {
            updates = 0;
            allocations_before = allocation_count();
            CALLGRIND_TOGGLE_COLLECT;
        }
    }
    CALLGRIND_TOGGLE_COLLECT;
    std::printf("%d %zu\n", counted_frames, allocation_count() - allocations_before);
    return updates == counted_frames ? 0 : 1;
}

} // namespace
} // namespace gestured::bench

int main(int argc, char** argv) {
    return argc == 3
               ? gestured::bench::run(argv[1] == std::string_view("pinch"), std::atoi(argv[2]))
               : 2;
}
