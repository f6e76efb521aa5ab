#ifndef GESTURED_GESTURED_H
#define GESTURED_GESTURED_H

/* libgestured for C. The controls, SDL and replay have headers of their own. */

#include <gestured/input.h>
#include <gestured/shapes.h>
#include <gestured/sweep.h>

/** Gives the slicer an event of a swipe or a touch. Returns 0 or a negative errno. */
static inline int gestured_slicer_add_event(gestured_slicer* slicer, const gestured_event* event) {
    const gestured_vec3 start = {event->start.x, event->start.y, 0};
    const gestured_vec3 position = {event->position.x, event->position.y, 0};
    int result = 0;
    if (event->has_position && event->phase == GESTURED_BEGIN)
        result = gestured_slicer_add(slicer, event->id, start, event->time_us - event->duration_us);
    if (result == 0 && event->has_position && event->phase != GESTURED_CANCEL)
        result = gestured_slicer_add(slicer, event->id, position, event->time_us);
    if (result == 0 && (event->phase == GESTURED_END || event->phase == GESTURED_CANCEL))
        result = gestured_slicer_lift(slicer, event->id);
    return result;
}

#endif
