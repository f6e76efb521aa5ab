#ifndef GESTURED_SHAPES_H
#define GESTURED_SHAPES_H

/*
 * Drawn shapes. This is gestured::ShapeSet of <gestured/shapes.hpp>, which has the rules and the
 * limits. Failures are reported as <gestured/input.h> says.
 */

#include <gestured/input.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gestured_shapes gestured_shapes;

/** A finger's path. x and y have the same unit, and y points down. */
typedef struct gestured_stroke {
    const gestured_point* points;
    size_t count;
} gestured_stroke;

GESTURED_EXPORT gestured_shapes* gestured_shapes_new(void);
GESTURED_EXPORT void gestured_shapes_free(gestured_shapes* shapes);

/**
 * With `any_order`, the number, order and direction of the strokes do not matter. `min_score` is up
 * to 1, and 0 stands for the default of 0.5.
 */
GESTURED_EXPORT int gestured_shapes_add(gestured_shapes* shapes, const char* name,
                                        const gestured_stroke* strokes, size_t count,
                                        bool any_order, double min_score);

/** "circle", "check", "cross", "triangle" or "zigzag". */
GESTURED_EXPORT int gestured_shapes_add_ready(gestured_shapes* shapes, const char* name);

/**
 * Returns 1 and sets `name` and `score`, or returns 0 and sets them to NULL and 0. Either may be
 * left out. The name lasts until the set is changed. It allocates nothing.
 */
GESTURED_EXPORT int gestured_shapes_match(const gestured_shapes* shapes,
                                          const gestured_stroke* strokes, size_t count,
                                          const char** name, double* score);

/** Returns 1 if the drawing is like a part of an example that has more strokes, or else 0. */
GESTURED_EXPORT int gestured_shapes_could_continue(const gestured_shapes* shapes,
                                                   const gestured_stroke* strokes, size_t count);

/* ---- Shapes on the screen */

/** In the game's coordinates. It lasts, with its strings, until the callback returns. */
typedef struct gestured_shape_event {
    const char* name;
    double score;
    gestured_point position; /**< The middle of `bounds` */
    gestured_point start;
    gestured_rect bounds;
    int64_t time_us;     /**< Of the last lift */
    int64_t duration_us; /**< Since the first landing */
    uint32_t device;
    uint32_t strokes;
    const char* zone; /**< Empty outside every zone */
} gestured_shape_event;

typedef void (*gestured_shape_callback)(const gestured_shape_event* shape, void* user_data);

/** The input takes a copy. */
GESTURED_EXPORT int gestured_input_set_shapes(gestured_input* input, const gestured_shapes* shapes);

GESTURED_EXPORT gestured_registration*
gestured_input_bind_shape_sized(gestured_input* input, const char* name,
                                gestured_shape_callback callback, void* user_data,
                                const gestured_bind_options* options, size_t size);

/** Binds one of those shapes, or with "" all of them. */
static inline gestured_registration*
gestured_input_bind_shape(gestured_input* input, const char* name, gestured_shape_callback callback,
                          void* user_data, const gestured_bind_options* options) {
    return gestured_input_bind_shape_sized(input, name, callback, user_data, options,
                                           sizeof *options);
}

#ifdef __cplusplus
}
#endif

#endif
