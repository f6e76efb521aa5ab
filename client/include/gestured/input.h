#ifndef GESTURED_INPUT_H
#define GESTURED_INPUT_H

/*
 * A game's touch input. Call gestured_input_poll() or gestured_input_dispatch() once a frame;
 * nothing is lost in between. This is gestured::Input of <gestured/input.hpp>, which has the rules
 * in full.
 *
 * There is no thread, and only gestured_input_wait() blocks. Use an input, with its registrations,
 * from one thread at a time. Callbacks run inside poll and dispatch only, and may call anything
 * here, gestured_input_free() included.
 *
 * A function that fails returns a negative errno, or NULL with errno set, and changes nothing:
 * EINVAL is a bad argument. gestured_last_error() then names the cause. Queries of a NULL input
 * give zero. A struct that is all zeros, or a NULL pointer to one, means the defaults, and nothing
 * that is passed in needs to outlive the call, except `user_data`.
 *
 * Structs may gain members. The inline functions tell the library how large yours are; another
 * language calls the `_sized` functions at the end of this file itself.
 */

#include <gestured/export.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gestured_input gestured_input;
typedef struct gestured_registration gestured_registration;

/** One line on this thread's latest failure, the hit test's too, valid until its next. */
GESTURED_EXPORT const char* gestured_last_error(void);

/* ---- Events. Values of these enums are passed and stored as int. */

enum { GESTURED_ANY_FINGERS = 0, GESTURED_MAX_FINGERS = 10, GESTURED_MAX_ZONES = 60 };

enum gestured_type {
    GESTURED_TAP,
    GESTURED_HOLD,
    GESTURED_SWIPE,
    GESTURED_PINCH,
    GESTURED_TOUCH,
    GESTURED_IDLE,
    GESTURED_ACTIVE
};

/** Every begin gets exactly one end or cancel. A tap is a single end. */
enum gestured_phase { GESTURED_BEGIN, GESTURED_UPDATE, GESTURED_END, GESTURED_CANCEL };

enum gestured_direction {
    GESTURED_DIRECTION_NONE,
    GESTURED_DIRECTION_LEFT,
    GESTURED_DIRECTION_RIGHT,
    GESTURED_DIRECTION_UP,
    GESTURED_DIRECTION_DOWN
};

enum gestured_edge {
    GESTURED_EDGE_NONE,
    GESTURED_EDGE_LEFT,
    GESTURED_EDGE_RIGHT,
    GESTURED_EDGE_TOP,
    GESTURED_EDGE_BOTTOM
};

/** In the game's coordinates, unless its name gives a unit. */
typedef struct gestured_point {
    double x, y;
} gestured_point;

/** `x` and `y` are the corner with the least of each. */
typedef struct gestured_rect {
    double x, y, width, height;
} gestured_rect;

/** Directions, edges, angles and millimetres are as the player sees them, whichever way is up. */
typedef struct gestured_event {
    int type;
    int phase;
    int direction;     /**< swipe: the dominant axis of the net travel */
    int edge;          /**< swipe: the edge that it came in from */
    bool after_hold;   /**< swipe, pinch: it grew out of a hold */
    bool has_position; /**< False for a touchpad, which has only millimetres */

    uint64_t id;     /**< The same on all events of one gesture or touch */
    uint32_t device; /**< 0 for contacts that the game fed */
    uint32_t fingers;
    uint32_t index;      /**< touch: the finger's index, the lowest free when it landed */
    uint32_t count;      /**< tap: 1, 2 for a double tap, and so on */
    int64_t time_us;     /**< When it happened, however much later it is polled */
    int64_t duration_us; /**< The time held: since the first finger landed */

    gestured_point position; /**< The centre of the fingers */
    gestured_point start;
    gestured_point velocity;  /**< swipe, pinch, touch: per second */
    gestured_point travel_mm; /**< swipe, pinch, touch: since the start */
    gestured_point velocity_mm_s;
    double scale;     /**< pinch: since the start */
    double angle_deg; /**< pinch: since the start, clockwise, without wrapping */

    /** Since this gesture's previous event; the totals are the same at any frame rate. */
    struct {
        gestured_point travel;
        gestured_point travel_mm;
        double scale;
        double zoom; /**< The ratio of the two scales */
        double angle_deg;
    } change;

    char zone[64];                               /**< Empty outside every zone */
    gestured_point points[GESTURED_MAX_FINGERS]; /**< The first `fingers` apply */
    uint64_t touches[GESTURED_MAX_FINGERS];      /**< The `id` of each point's touch */
} gestured_event;

/** The word for a value, as in JSON; "" if it is none of the enum's. */
GESTURED_EXPORT const char* gestured_type_name(int type);
GESTURED_EXPORT const char* gestured_phase_name(int phase);
GESTURED_EXPORT const char* gestured_direction_name(int direction);
GESTURED_EXPORT const char* gestured_edge_name(int edge);

/* ---- Making one */

/** A setting of gestured.json(5), such as {"slop_mm", 4}. */
typedef struct gestured_threshold {
    const char* name;
    double value;
} gestured_threshold;

typedef struct gestured_input_options {
    bool local;               /**< Only contacts that the game feeds; no bus is opened */
    bool merge_updates;       /**< At most one update a frame for each gesture and touch */
    bool session_bus;         /**< For a daemon started with --session */
    bool touchpads;           /**< Their gestures too */
    uint32_t device;          /**< Only this device; 0 is all */
    int rotation;             /**< 0, 90, 180 or 270, on top of the device's own */
    gestured_point window_mm; /**< The window on the glass, for fed contacts; default 300 by 200 */
    const gestured_threshold* thresholds;
    size_t threshold_count;
    double idle_seconds; /**< From 5: asks for GESTURED_IDLE and GESTURED_ACTIVE, to poll or bind */
} gestured_input_options;

/** An absent daemon is a state, not a failure. */
static inline gestured_input* gestured_input_new(const gestured_input_options* options);
GESTURED_EXPORT void gestured_input_free(gestured_input* input);

/* ---- Once a frame */

/** Runs the callbacks for all that happened since the last frame. */
GESTURED_EXPORT int gestured_input_dispatch(gestured_input* input);

/**
 * Dispatches, points `events` at what no recipient claimed, and returns how many that is. They last
 * until the next poll.
 */
static inline int gestured_input_poll(gestured_input* input, const gestured_event** events);

/** For an event loop: poll or dispatch while this is readable. It never changes. */
GESTURED_EXPORT int gestured_input_fd(gestured_input* input);

/** Blocks until that is readable, a signal arrives or the time is up. Negative means no limit. */
GESTURED_EXPORT int gestured_input_wait(gestured_input* input, int timeout_ms);

/** The present on the clock of events' times. */
GESTURED_EXPORT int64_t gestured_input_now(const gestured_input* input);

/* ---- Callbacks */

/** Phases to call back on; combine them with `|`. Released is an end or a cancel. */
enum gestured_on {
    GESTURED_ON_PRESSED = 1,
    GESTURED_ON_UPDATED = 2,
    GESTURED_ON_RELEASED = 4,
    GESTURED_ON_ANY = 7,
    GESTURED_ON_STARTED = GESTURED_ON_PRESSED,
    GESTURED_ON_DOWN = GESTURED_ON_PRESSED,
    GESTURED_ON_MOVE = GESTURED_ON_UPDATED,
    GESTURED_ON_UP = GESTURED_ON_RELEASED
};

/** The event lasts until the callback returns. */
typedef void (*gestured_callback)(const gestured_event* event, void* user_data);

typedef struct gestured_bind_options {
    const char* zone; /**< Only in this zone; "" is outside every zone, NULL anywhere */
    bool when_paused; /**< Also while paused */
} gestured_bind_options;

typedef struct gestured_touch_options {
    int priority;     /**< Higher hears first; among equals, the earlier does */
    bool claims;      /**< Claims every touch that it gets */
    bool when_paused; /**< Also while paused */
    bool one_finger;  /**< Only the finger whose index is `finger` */
    uint32_t finger;
    const gestured_rect* area; /**< Only touches that land here */
} gestured_touch_options;

/** Binds a tap, hold, swipe or pinch. A tap is pressed and released in one event. */
static inline gestured_registration* gestured_input_bind(gestured_input* input, int type,
                                                         uint32_t fingers, int phases,
                                                         gestured_callback callback,
                                                         void* user_data,
                                                         const gestured_bind_options* options);

/** Registers a recipient of single touches. */
static inline gestured_registration* gestured_input_on_touch(gestured_input* input, int phases,
                                                             gestured_callback callback,
                                                             void* user_data,
                                                             const gestured_touch_options* options);

/**
 * From a recipient's callback for down or move: keeps this touch from all who come after, and from
 * every gesture binding.
 */
GESTURED_EXPORT int gestured_input_claim(gestured_input* input);

/**
 * Hears, at the next frame, of a binding whose zone does not exist or leaves out its type. By
 * default that is written to standard error; a NULL handler says nothing.
 */
GESTURED_EXPORT int gestured_input_on_warning(gestured_input* input,
                                              void (*handler)(const char* line, void* user_data),
                                              void* user_data);

/** Unregisters. Free every registration, before or after its input. */
GESTURED_EXPORT void gestured_registration_free(gestured_registration* registration);

/* ---- What is down, as of the last event dispatched */

typedef struct gestured_finger {
    uint64_t id; /**< As in its touch events */
    uint32_t index;
    gestured_point position;
    gestured_point start;
    gestured_point velocity; /**< Per second, as of its last event */
} gestured_finger;

/** Whether such a hold, swipe, pinch or touch has begun and not ended. `zone` may be NULL. */
GESTURED_EXPORT bool gestured_input_is_down(const gestured_input* input, int type, uint32_t fingers,
                                            const char* zone);
GESTURED_EXPORT bool gestured_input_touching(const gestured_input* input);

/** Where the first finger is, or else where the last one lifted. */
GESTURED_EXPORT gestured_point gestured_input_location(const gestured_input* input);

/** Copies up to `capacity` fingers, in the order they landed, and returns how many are down. */
static inline size_t gestured_input_fingers(const gestured_input* input, gestured_finger* fingers,
                                            size_t capacity);

/* ---- Settings. Setting the viewport or the zones that are already set costs a comparison. */

typedef struct gestured_viewport {
    gestured_point screen; /**< The touchscreen's display in pixels; by default the window's */
    gestured_rect window;  /**< On that display, in pixels; by default as large as it */
    gestured_point size;   /**< Of the picture, to the game; by default the window's pixels */
    bool bottom_left;      /**< The origin is there and y points up, as in OpenGL */
    bool stretch;          /**< Instead of letterboxing */
} gestured_viewport;

#define GESTURED_TYPE_BIT(type) (1U << (type))

/** A part of the picture that recognises on its own. */
typedef struct gestured_zone {
    const char* name; /**< Unique, 1 to 63 bytes of UTF-8 */
    gestured_rect area;
    /** GESTURED_TYPE_BITs; 0 is all. Touches are always reported, so their bit alone is no gesture.
     */
    unsigned types;
} gestured_zone;

/** Gestures that the desktop must not hear; see gestured-filter(8). */
typedef struct gestured_consumed_gesture {
    gestured_rect area; /**< Where the fingers land; all zero is the whole picture */
    int type;           /**< GESTURED_TOUCH is whatever the fingers do */
    unsigned fingers;   /**< Three or more are consumed at that count, whatever they then do */
    int edge;           /**< Only swipes that come in from there */
} gestured_consumed_gesture;

static inline int gestured_input_set_options(gestured_input* input,
                                             const gestured_input_options* options);

/** Touches that land outside the picture are not the game's. */
static inline int gestured_input_set_viewport(gestured_input* input,
                                              const gestured_viewport* viewport);

/** The part of the window to draw in, in pixels from the window's top left. */
static inline int gestured_viewport_picture(const gestured_viewport* viewport,
                                            gestured_rect* picture);

static inline int gestured_input_set_zones(gestured_input* input, const gestured_zone* zones,
                                           size_t count);

/** Replaces up to 64 of them. Nothing is consumed while the game is ignoring. */
static inline int gestured_input_set_consumed(gestured_input* input,
                                              const gestured_consumed_gesture* gestures,
                                              size_t count);

/** While paused, only callbacks marked `when_paused` run; the others get a cancel. */
GESTURED_EXPORT int gestured_input_set_paused(gestured_input* input, bool paused);
GESTURED_EXPORT bool gestured_input_paused(const gestured_input* input);

/** While input is ignored, all that was open is cancelled and nothing else arrives. */
GESTURED_EXPORT int gestured_input_set_ignoring(gestured_input* input, bool ignoring);
GESTURED_EXPORT bool gestured_input_ignoring(const gestured_input* input);

/* ---- The daemon */

/** Every state but active mends by itself once its cause is gone. A local input is active. */
enum gestured_state {
    GESTURED_STATE_CONNECTING,
    GESTURED_STATE_NO_BUS,
    GESTURED_STATE_NO_DAEMON,
    GESTURED_STATE_DENIED,
    GESTURED_STATE_SUSPENDED,
    GESTURED_STATE_ACTIVE
};

GESTURED_EXPORT int gestured_input_state(const gestured_input* input);
GESTURED_EXPORT const char* gestured_state_name(int state);

/** One line for people on why the state is not active. Copy it before the next call that is no
 * query. */
GESTURED_EXPORT const char* gestured_input_reason(const gestured_input* input);

/** How often the daemon dropped events because they were polled far too late. */
GESTURED_EXPORT uint64_t gestured_input_losses(const gestured_input* input);

/** A touchscreen or touchpad that the daemon reads. */
typedef struct gestured_device {
    uint32_t id; /**< As in its events */
    uint32_t slots;
    const char* name; /**< UTF-8, but otherwise whatever the hardware says */
    const char* node; /**< Empty for a recording */
    gestured_point size_mm;
    int rotation; /**< From the daemon's configuration */
    bool touchpad;
    bool filtered; /**< gestured-filter has it, so gestures can be consumed */
} gestured_device;

/**
 * Copies up to `capacity` devices, and returns how many there are. Their text lasts until the next
 * call that is no query.
 */
static inline size_t gestured_input_devices(const gestured_input* input, gestured_device* devices,
                                            size_t capacity);

/** Reads a threshold as it is in effect on a device, or for device 0 on fed contacts. */
GESTURED_EXPORT int gestured_input_threshold(const gestured_input* input, uint32_t device,
                                             const char* name, double* value);

/** Whether the daemon delivers a touchscreen. Fed contacts count unless it does. */
GESTURED_EXPORT bool gestured_input_hears_touchscreen(const gestured_input* input);

/* ---- Without the daemon */

/** Feed a cancel for a contact that turns out to be a palm. */
enum gestured_feed {
    GESTURED_FEED_DOWN,
    GESTURED_FEED_MOVE,
    GESTURED_FEED_UP,
    GESTURED_FEED_CANCEL
};

enum { GESTURED_NOW = -1 };

/**
 * Gives the recogniser a contact of the game's own; it counts unless a touchscreen is heard.
 * `id` is any number that names it while it is down. `x` and `y` are 0 to 1 across the window, from
 * its top left. `time_us` is GESTURED_NOW or on the game's own clock, which
 * gestured_input_advance() must then report every frame.
 */
GESTURED_EXPORT int gestured_input_feed(gestured_input* input, int what, int64_t id, double x,
                                        double y, int64_t time_us);
GESTURED_EXPORT int gestured_input_advance(gestured_input* input, int64_t now_us);

/* ---- What the inline functions call. `size` is that of the one struct that can grow. */

GESTURED_EXPORT gestured_input* gestured_input_new_sized(const gestured_input_options* options,
                                                         size_t size);
GESTURED_EXPORT int gestured_input_poll_sized(gestured_input* input, const gestured_event** events,
                                              size_t size);
GESTURED_EXPORT gestured_registration*
gestured_input_bind_sized(gestured_input* input, int type, uint32_t fingers, int phases,
                          gestured_callback callback, void* user_data,
                          const gestured_bind_options* options, size_t size);
GESTURED_EXPORT gestured_registration*
gestured_input_on_touch_sized(gestured_input* input, int phases, gestured_callback callback,
                              void* user_data, const gestured_touch_options* options, size_t size);
GESTURED_EXPORT size_t gestured_input_fingers_sized(const gestured_input* input,
                                                    gestured_finger* fingers, size_t capacity,
                                                    size_t size);
GESTURED_EXPORT size_t gestured_input_devices_sized(const gestured_input* input,
                                                    gestured_device* devices, size_t capacity,
                                                    size_t size);
GESTURED_EXPORT int gestured_input_set_options_sized(gestured_input* input,
                                                     const gestured_input_options* options,
                                                     size_t size);
GESTURED_EXPORT int gestured_input_set_viewport_sized(gestured_input* input,
                                                      const gestured_viewport* viewport,
                                                      size_t size);
GESTURED_EXPORT int gestured_viewport_picture_sized(const gestured_viewport* viewport,
                                                    gestured_rect* picture, size_t size);
GESTURED_EXPORT int gestured_input_set_zones_sized(gestured_input* input,
                                                   const gestured_zone* zones, size_t count,
                                                   size_t size);
GESTURED_EXPORT int gestured_input_set_consumed_sized(gestured_input* input,
                                                      const gestured_consumed_gesture* gestures,
                                                      size_t count, size_t size);

static inline gestured_input* gestured_input_new(const gestured_input_options* options) {
    return gestured_input_new_sized(options, sizeof *options);
}
static inline int gestured_input_poll(gestured_input* input, const gestured_event** events) {
    return gestured_input_poll_sized(input, events, sizeof **events);
}
static inline gestured_registration* gestured_input_bind(gestured_input* input, int type,
                                                         uint32_t fingers, int phases,
                                                         gestured_callback callback,
                                                         void* user_data,
                                                         const gestured_bind_options* options) {
    return gestured_input_bind_sized(input, type, fingers, phases, callback, user_data, options,
                                     sizeof *options);
}
static inline gestured_registration*
gestured_input_on_touch(gestured_input* input, int phases, gestured_callback callback,
                        void* user_data, const gestured_touch_options* options) {
    return gestured_input_on_touch_sized(input, phases, callback, user_data, options,
                                         sizeof *options);
}
static inline size_t gestured_input_fingers(const gestured_input* input, gestured_finger* fingers,
                                            size_t capacity) {
    return gestured_input_fingers_sized(input, fingers, capacity, sizeof *fingers);
}
static inline size_t gestured_input_devices(const gestured_input* input, gestured_device* devices,
                                            size_t capacity) {
    return gestured_input_devices_sized(input, devices, capacity, sizeof *devices);
}
static inline int gestured_input_set_options(gestured_input* input,
                                             const gestured_input_options* options) {
    return gestured_input_set_options_sized(input, options, sizeof *options);
}
static inline int gestured_input_set_viewport(gestured_input* input,
                                              const gestured_viewport* viewport) {
    return gestured_input_set_viewport_sized(input, viewport, sizeof *viewport);
}
static inline int gestured_viewport_picture(const gestured_viewport* viewport,
                                            gestured_rect* picture) {
    return gestured_viewport_picture_sized(viewport, picture, sizeof *viewport);
}
static inline int gestured_input_set_zones(gestured_input* input, const gestured_zone* zones,
                                           size_t count) {
    return gestured_input_set_zones_sized(input, zones, count, sizeof *zones);
}
static inline int gestured_input_set_consumed(gestured_input* input,
                                              const gestured_consumed_gesture* gestures,
                                              size_t count) {
    return gestured_input_set_consumed_sized(input, gestures, count, sizeof *gestures);
}

#ifdef __cplusplus
}
#endif

#endif
