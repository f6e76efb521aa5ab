#include "client/input/c_types.hpp"

#include <gestured/replay.h>
#include <gestured/replay.hpp>

struct gestured_replay : gestured::Replay {};
struct gestured_recorder : gestured::Recorder {};

using namespace gestured::c;
using gestured::client::unwrap;

gestured_replay* gestured_replay_new(const char* path) {
    return guarded_new<gestured_replay>(
        [&] { return gestured::Replay(non_null(path, "the path")); });
}

void gestured_replay_free(gestured_replay* replay) {
    delete replay;
}

int gestured_replay_play(gestured_replay* replay, gestured_input* input, int64_t step_us) {
    return guarded([&] {
        return non_null(replay, "the replay")->play(unwrap(input), gestured::Duration(step_us));
    });
}

int64_t gestured_replay_length_us(const gestured_replay* replay) {
    return replay != nullptr ? replay->length().count() : 0;
}

gestured_point gestured_replay_size_mm(const gestured_replay* replay) {
    return replay != nullptr ? gestured_point{replay->size().x, replay->size().y}
                             : gestured_point{};
}

gestured_recorder* gestured_recorder_new(gestured_input* input, const char* path) {
    return guarded_new<gestured_recorder>(
        [&] { return gestured::Recorder(unwrap(input), non_null(path, "the path")); });
}

int gestured_recorder_finish(gestured_recorder* recorder) {
    const std::unique_ptr<gestured_recorder> owned(recorder);
    return owned ? guarded([&] { owned->finish(); }) : 0;
}
