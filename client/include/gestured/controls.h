#ifndef GESTURED_CONTROLS_H
#define GESTURED_CONTROLS_H

/*
 * A button, a joystick, a camera and prediction. This is <gestured/controls.hpp>, which has the
 * rules in full; failures and defaults are as in <gestured/input.h>. Free each control, before or
 * after its input.
 */

#include <gestured/input.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- A button. Its fingers are no part of any gesture. */

typedef struct gestured_button gestured_button;

typedef struct gestured_button_options {
    gestured_rect area;
    gestured_callback on_press; /**< For each finger that lands on it; may be NULL */
    gestured_callback on_click; /**< When its last finger lifts inside it; may be NULL */
    void* user_data;
    int priority;
    bool when_paused;
} gestured_button_options;

static inline gestured_button* gestured_button_new(gestured_input* input,
                                                   const gestured_button_options* options);
GESTURED_EXPORT void gestured_button_free(gestured_button* button);
GESTURED_EXPORT bool gestured_button_down(const gestured_button* button);

/* ---- A joystick. Its fingers are no part of any gesture. */

typedef struct gestured_joystick gestured_joystick;

typedef struct gestured_joystick_options {
    gestured_rect area; /**< Where the thumb may land */
    double radius;      /**< For a full tilt; by default half the area's shorter side */
    double dead_zone;   /**< A share of the radius; by default 0.15, and negative for none */
    int priority;
    bool floating; /**< Its centre is where the thumb lands */
    bool when_paused;
} gestured_joystick_options;

typedef struct gestured_joystick_state {
    bool held;
    gestured_point tilt; /**< Its length is from 0 to 1 */
    gestured_point centre;
    gestured_point knob;
} gestured_joystick_state;

static inline gestured_joystick* gestured_joystick_new(gestured_input* input,
                                                       const gestured_joystick_options* options);
GESTURED_EXPORT void gestured_joystick_free(gestured_joystick* joystick);
static inline int gestured_joystick_read(const gestured_joystick* joystick,
                                         gestured_joystick_state* state);

/* ---- A camera on a flat world: dragged, pinched and flung */

typedef struct gestured_camera2d gestured_camera2d;

typedef struct gestured_camera2d_options {
    gestured_rect view;   /**< The part of the picture that it fills; by default all */
    gestured_rect bounds; /**< The view stays within this part of the world; by default anywhere */
    double min_zoom;      /**< By default 0.25 */
    double max_zoom;      /**< By default 4 */
    int64_t inertia_us;   /**< By default 325 ms, and negative for no gliding */
    double edge_margin;   /**< A hold, or the pointer, this near the edge scrolls; 0 is never */
    double edge_speed;    /**< Per second; by default the view's width */
    const gestured_rect* no_scroll; /**< What starts in one of these neither moves nor stops it */
    size_t no_scroll_count;
    /** Asked, unless NULL, as a gesture begins: false leaves it to the game. */
    bool (*accepts)(const gestured_event* event, void* user_data);
    void* user_data;
} gestured_camera2d_options;

static inline gestured_camera2d* gestured_camera2d_new(gestured_input* input,
                                                       const gestured_camera2d_options* options);
GESTURED_EXPORT void gestured_camera2d_free(gestured_camera2d* camera);
static inline int gestured_camera2d_set_options(gestured_camera2d* camera,
                                                const gestured_camera2d_options* options);

/** Call it once a frame, after dispatching, with gestured_input_now(). */
GESTURED_EXPORT int gestured_camera2d_update(gestured_camera2d* camera, int64_t now_us);
GESTURED_EXPORT bool gestured_camera2d_moving(const gestured_camera2d* camera);
GESTURED_EXPORT double gestured_camera2d_zoom(const gestured_camera2d* camera);
GESTURED_EXPORT gestured_point gestured_camera2d_to_view(const gestured_camera2d* camera,
                                                         gestured_point world);
GESTURED_EXPORT gestured_point gestured_camera2d_to_world(const gestured_camera2d* camera,
                                                          gestured_point view);
/** A `zoom` of 0 stays as it is. */
GESTURED_EXPORT int gestured_camera2d_look_at(gestured_camera2d* camera, gestured_point world,
                                              double zoom);
/** Scrolls at the edge for this point of the picture; NULL is none. */
GESTURED_EXPORT int gestured_camera2d_set_pointer(gestured_camera2d* camera,
                                                  const gestured_point* pointer);

/* ---- Where each finger is about to be */

typedef struct gestured_predictor gestured_predictor;

GESTURED_EXPORT gestured_predictor* gestured_predictor_new(gestured_input* input);
GESTURED_EXPORT void gestured_predictor_free(gestured_predictor* predictor);
/** `now_us` is gestured_input_now(). Returns false, and sets nothing, if the finger is not down. */
GESTURED_EXPORT bool gestured_predictor_position(const gestured_predictor* predictor,
                                                 uint64_t touch, int64_t now_us, int64_t ahead_us,
                                                 gestured_point* position);

/* ---- What the inline functions call */

GESTURED_EXPORT gestured_button* gestured_button_new_sized(gestured_input* input,
                                                           const gestured_button_options* options,
                                                           size_t size);
GESTURED_EXPORT gestured_joystick*
gestured_joystick_new_sized(gestured_input* input, const gestured_joystick_options* options,
                            size_t size);
GESTURED_EXPORT int gestured_joystick_read_sized(const gestured_joystick* joystick,
                                                 gestured_joystick_state* state, size_t size);
GESTURED_EXPORT gestured_camera2d*
gestured_camera2d_new_sized(gestured_input* input, const gestured_camera2d_options* options,
                            size_t size);
GESTURED_EXPORT int gestured_camera2d_set_options_sized(gestured_camera2d* camera,
                                                        const gestured_camera2d_options* options,
                                                        size_t size);

static inline gestured_button* gestured_button_new(gestured_input* input,
                                                   const gestured_button_options* options) {
    return gestured_button_new_sized(input, options, sizeof *options);
}
static inline gestured_joystick* gestured_joystick_new(gestured_input* input,
                                                       const gestured_joystick_options* options) {
    return gestured_joystick_new_sized(input, options, sizeof *options);
}
static inline int gestured_joystick_read(const gestured_joystick* joystick,
                                         gestured_joystick_state* state) {
    return gestured_joystick_read_sized(joystick, state, sizeof *state);
}
static inline gestured_camera2d* gestured_camera2d_new(gestured_input* input,
                                                       const gestured_camera2d_options* options) {
    return gestured_camera2d_new_sized(input, options, sizeof *options);
}
static inline int gestured_camera2d_set_options(gestured_camera2d* camera,
                                                const gestured_camera2d_options* options) {
    return gestured_camera2d_set_options_sized(camera, options, sizeof *options);
}

#ifdef __cplusplus
}
#endif

#endif
