#ifndef GESTURED_REPLAY_H
#define GESTURED_REPLAY_H

/*
 * Recording and replaying a game's input in its own process: pkg-config gestured-replay. This is
 * <gestured/replay.hpp>, which has the rules in full; failures are as in <gestured/input.h>.
 */

#include <gestured/input.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gestured_replay gestured_replay;
typedef struct gestured_recorder gestured_recorder;

GESTURED_EXPORT gestured_replay* gestured_replay_new(const char* path);
GESTURED_EXPORT void gestured_replay_free(gestured_replay* replay);

/** Feeds the next `step_us` of it. Returns 1, or 0 once there was none left. */
GESTURED_EXPORT int gestured_replay_play(gestured_replay* replay, gestured_input* input,
                                         int64_t step_us);
GESTURED_EXPORT int64_t gestured_replay_length_us(const gestured_replay* replay);
GESTURED_EXPORT gestured_point gestured_replay_size_mm(const gestured_replay* replay);

/** Writes what the input is fed from now on to a new file. */
GESTURED_EXPORT gestured_recorder* gestured_recorder_new(gestured_input* input, const char* path);

/** Stops and frees it in any case. Fails if a frame could not be written. */
GESTURED_EXPORT int gestured_recorder_finish(gestured_recorder* recorder);

#ifdef __cplusplus
}
#endif

#endif
