#ifndef GESTURED_SWEEP_H
#define GESTURED_SWEEP_H

/*
 * A hit test that finds everything a blade passed through since the last frame. This is
 * <gestured/sweep.hpp>, which has the rules in full.
 *
 * A function that fails returns a negative errno, or NULL with errno set, and changes nothing:
 * EINVAL is a bad argument. gestured_sweep_last_error() then names the cause. Nothing that is
 * passed in needs to outlive the call.
 */

#include <gestured/export.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gestured_world gestured_world;
typedef struct gestured_hull gestured_hull;
typedef struct gestured_mesh gestured_mesh;
typedef struct gestured_swing gestured_swing;
typedef struct gestured_slicer gestured_slicer;

/** One line on this thread's latest failure: gestured_last_error(), for the sweep alone. */
GESTURED_EXPORT const char* gestured_sweep_last_error(void);

/** In the world's units. 2D games leave z at 0. */
typedef struct gestured_vec3 {
    double x, y, z;
} gestured_vec3;

#define GESTURED_NO_OWNER UINT64_MAX
#define GESTURED_NO_TRIANGLE UINT32_MAX

typedef struct gestured_hit {
    uint64_t target;
    double t;               /**< From 0 to 1 within the step or cast; 0 if it began in contact */
    gestured_vec3 point;    /**< On the target's surface, where that was at `t` */
    gestured_vec3 normal;   /**< Of length 1, out of the target */
    uint64_t owner;         /**< The target's, or GESTURED_NO_OWNER */
    double along;           /**< Where on the blade, from the hilt at 0 to the tip at 1 */
    gestured_vec3 velocity; /**< The blade's there, relative to the target, in units a step */
    uint32_t triangle;      /**< Its index in a mesh, or GESTURED_NO_TRIANGLE */
    bool blocked;           /**< This hit ended the swing */
} gestured_hit;

/* ---- Targets */

/* Targets share a hull or a mesh and keep it alive, so it may be freed once they are added. */

/** The solid that the points enclose. Points in one plane make a polygon. */
GESTURED_EXPORT gestured_hull* gestured_hull_new(const gestured_vec3* points, size_t point_count);
GESTURED_EXPORT void gestured_hull_free(gestured_hull* hull);
/** A surface with two sides. `indices` has three for each triangle. */
GESTURED_EXPORT gestured_mesh* gestured_mesh_new(const gestured_vec3* vertices, size_t vertex_count,
                                                 const uint32_t* indices, size_t triangle_count);
GESTURED_EXPORT void gestured_mesh_free(gestured_mesh* mesh);

enum gestured_shape_kind {
    GESTURED_SPHERE,
    GESTURED_CAPSULE,
    GESTURED_BOX,
    GESTURED_HULL,
    GESTURED_MESH
};

/** Only the members of its kind are read. */
typedef struct gestured_shape {
    int kind;
    gestured_vec3 center;       /**< Sphere, box; where the origin of a hull or mesh goes */
    gestured_vec3 a, b;         /**< Capsule */
    double radius;              /**< Sphere, capsule */
    gestured_vec3 half_extents; /**< Box */
    double rotation[4];         /**< Box, hull, mesh: a quaternion x, y, z, w, or all zeros */
    const gestured_hull* hull;
    const gestured_mesh* mesh;
} gestured_shape;

GESTURED_EXPORT gestured_world* gestured_world_new(void);
GESTURED_EXPORT void gestured_world_free(gestured_world* world);
/** Makes `world` the same as `from`, with the same step under way. */
GESTURED_EXPORT int gestured_world_copy(gestured_world* world, const gestured_world* from);

static inline int gestured_world_add(gestured_world* world, uint64_t id,
                                     const gestured_shape* shape, uint32_t layers);
GESTURED_EXPORT int gestured_world_remove(gestured_world* world, uint64_t id);
/** The target travels to `shape` during this step, and swings meet it on the way. */
static inline int gestured_world_move(gestured_world* world, uint64_t id,
                                      const gestured_shape* shape);
GESTURED_EXPORT int gestured_world_move_by(gestured_world* world, uint64_t id,
                                           gestured_vec3 travel);
/** The target is at `shape` at once, without passing through anything. */
static inline int gestured_world_teleport(gestured_world* world, uint64_t id,
                                          const gestured_shape* shape);
GESTURED_EXPORT int gestured_world_set_layers(gestured_world* world, uint64_t id, uint32_t layers);
/** Targets with one owner are hit once between them. */
GESTURED_EXPORT int gestured_world_set_owner(gestured_world* world, uint64_t id, uint64_t owner);
/** Call once a frame, before moving targets: the last frame's movement is over. */
GESTURED_EXPORT int gestured_world_next_step(gestured_world* world);
GESTURED_EXPORT int gestured_world_optimize(gestured_world* world);
GESTURED_EXPORT bool gestured_world_contains(const gestured_world* world, uint64_t id);
GESTURED_EXPORT size_t gestured_world_size(const gestured_world* world);

/* ---- Queries. Each writes its earliest `capacity` hits in order and returns how many it wrote. */

#define GESTURED_ALL_LAYERS UINT32_MAX

/** One that is NULL or all zeros lets everything be hit. */
typedef struct gestured_filter {
    uint32_t mask; /**< A target needs one of these layer bits; 0 means all layers */
    const uint64_t* ignore;
    size_t ignore_count;
    const uint64_t* ignore_owners;
    size_t ignore_owner_count;
    bool skip_initial_contacts; /**< Pass over what the query starts in, as a ricochet must */
} gestured_filter;

static inline int gestured_world_cast_capsule(const gestured_world* world, gestured_vec3 a,
                                              gestured_vec3 b, double radius, gestured_vec3 travel,
                                              const gestured_filter* filter, gestured_hit* hits,
                                              size_t capacity);
static inline int gestured_world_cast_sphere(const gestured_world* world, gestured_vec3 from,
                                             gestured_vec3 to, double radius,
                                             const gestured_filter* filter, gestured_hit* hits,
                                             size_t capacity) {
    const gestured_vec3 travel = {to.x - from.x, to.y - from.y, to.z - from.z};
    return gestured_world_cast_capsule(world, from, from, radius, travel, filter, hits, capacity);
}
static inline int gestured_world_cast_ray(const gestured_world* world, gestured_vec3 from,
                                          gestured_vec3 to, const gestured_filter* filter,
                                          gestured_hit* hits, size_t capacity) {
    return gestured_world_cast_sphere(world, from, to, 0, filter, hits, capacity);
}

/** From 0 to 1 across the camera's picture, from its top left. */
typedef struct gestured_picture_point {
    double x, y;
} gestured_picture_point;

/** The depths that a projection gives its near and far planes. */
enum gestured_depth {
    GESTURED_DEPTH_MINUS_ONE_TO_ONE,
    GESTURED_DEPTH_ZERO_TO_ONE,
    GESTURED_DEPTH_ONE_TO_ZERO
};

typedef struct gestured_camera {
    double view_projection[16]; /**< Column by column: the translation is in 12, 13 and 14 */
    int depth;
    bool y_down; /**< Clip space's y points down the picture, as in Vulkan */
} gestured_camera;

static inline int gestured_world_pick(const gestured_world* world, const gestured_camera* camera,
                                      gestured_picture_point point, const gestured_filter* filter,
                                      gestured_hit* hits, size_t capacity);
/**
 * What a path across the picture cut in this step, over which its points are evenly spread. `t`
 * counts them: 2.5 is midway from [2] to [3].
 */
static inline int gestured_world_slice(const gestured_world* world, const gestured_camera* camera,
                                       const gestured_picture_point* path, size_t path_size,
                                       const gestured_filter* filter, gestured_hit* hits,
                                       size_t capacity);
/** The same for a path through the world, as in a 2D game. */
static inline int gestured_world_slice_path(const gestured_world* world, const gestured_vec3* path,
                                            size_t path_size, double radius,
                                            const gestured_filter* filter, gestured_hit* hits,
                                            size_t capacity);

/* ---- Swings */

typedef struct gestured_blade {
    double radius;
    bool earliest_only;
    bool sampled; /**< Use the sampled trace, with the next two, in place of the exact test */
    int trace_amount;
    double thickness;
    uint32_t blocked_by; /**< The first target on one of these layers is the swing's last hit */
} gestured_blade;

/** The turn that led to a pose: anticlockwise, seen from the end of `axis`. */
typedef struct gestured_turn {
    gestured_vec3 pivot; /**< Where it was when the step began */
    gestured_vec3 axis;
    gestured_vec3 velocity; /**< Of the pivot, in units a step */
    double angle_deg;       /**< 0 takes it from the poses, as over -90 and up to 270 */
} gestured_turn;

/** A pose on the way to another. */
typedef struct gestured_via {
    double t; /**< From 0 to 1 within the step, and no less than that of the one before */
    gestured_vec3 hilt, tip;
    const gestured_turn* turn; /**< From the pose before this one; may be NULL */
} gestured_via;

static inline gestured_swing* gestured_swing_new(const gestured_blade* blade);
GESTURED_EXPORT void gestured_swing_free(gestured_swing* swing);
GESTURED_EXPORT int gestured_swing_begin(gestured_swing* swing, gestured_vec3 hilt,
                                         gestured_vec3 tip);
/**
 * Returns the number of new hits and points `*hits` at them, in time order, until the swing is next
 * begun, advanced or freed. `turn` may be NULL.
 */
static inline int gestured_swing_advance(gestured_swing* swing, const gestured_world* world,
                                         gestured_vec3 hilt, gestured_vec3 tip,
                                         const gestured_turn* turn, const gestured_filter* filter,
                                         const gestured_hit** hits);
/** The same through the animation's poses since the last frame. `turn` leads on from the last. */
static inline int gestured_swing_advance_via(gestured_swing* swing, const gestured_world* world,
                                             gestured_vec3 hilt, gestured_vec3 tip,
                                             const gestured_turn* turn, const gestured_via* via,
                                             size_t via_count, const gestured_filter* filter,
                                             const gestured_hit** hits);
/** Lets the target, with the others of its owner, be hit again. */
GESTURED_EXPORT int gestured_swing_forget(gestured_swing* swing, uint64_t target);
GESTURED_EXPORT int gestured_swing_forget_owner(gestured_swing* swing, uint64_t owner);
GESTURED_EXPORT bool gestured_swing_blocked(const gestured_swing* swing);
/** Where the blade was at a time from 0 to 1 within the latest step. */
GESTURED_EXPORT int gestured_swing_pose_at(const gestured_swing* swing, double t,
                                           gestured_vec3* hilt, gestured_vec3* tip);
/** Returns 1, and a hit on `other`, if the two blades touched in their latest steps; or else 0. */
static inline int gestured_swing_meet(const gestured_swing* swing, const gestured_swing* other,
                                      gestured_hit* hit);

/* ---- Slicing along swipes. gestured_slicer_add_event() is in <gestured/gestured.h>. */

/** NULL or all zeros is a cut with no radius, and a picture from 0 to 1. */
typedef struct gestured_slicer_options {
    double radius;
    gestured_picture_point top_left, bottom_right; /**< In the coordinates of the swipes */
} gestured_slicer_options;

static inline gestured_slicer* gestured_slicer_new(const gestured_slicer_options* options);
GESTURED_EXPORT void gestured_slicer_free(gestured_slicer* slicer);
GESTURED_EXPORT int gestured_slicer_add(gestured_slicer* slicer, uint64_t swipe,
                                        gestured_vec3 point, int64_t time_us);
GESTURED_EXPORT int gestured_slicer_lift(gestured_slicer* slicer, uint64_t swipe);
/**
 * Cuts along what was added, up to the end of the world's step, and returns the hits as a swing
 * does. With a NULL `camera` the points are in the world.
 */
static inline int gestured_slicer_advance(gestured_slicer* slicer, const gestured_world* world,
                                          const gestured_camera* camera, int64_t start_us,
                                          int64_t end_us, const gestured_filter* filter,
                                          const gestured_hit** hits);

/* ---- Debug drawing */

enum gestured_line_kind { GESTURED_LINE_TARGET, GESTURED_LINE_SWEEP, GESTURED_LINE_IMPACT };

typedef void (*gestured_draw_line)(gestured_vec3 from, gestured_vec3 to, int kind, void* user_data);

GESTURED_EXPORT int gestured_world_draw(const gestured_world* world, gestured_draw_line draw,
                                        void* user_data);
/** What the latest step tested, and its hits. */
GESTURED_EXPORT int gestured_swing_draw(const gestured_swing* swing, gestured_draw_line draw,
                                        void* user_data);
GESTURED_EXPORT int gestured_slicer_draw(const gestured_slicer* slicer, gestured_draw_line draw,
                                         void* user_data);
/** A sphere's cast has `a` equal to `b`, and a ray's also has no radius. */
GESTURED_EXPORT int gestured_cast_draw(gestured_vec3 a, gestured_vec3 b, double radius,
                                       gestured_vec3 travel, gestured_draw_line draw,
                                       void* user_data);
static inline int gestured_hit_draw(const gestured_hit* hit, double size, gestured_draw_line draw,
                                    void* user_data);

/* ---- What the functions above call, with the size of each struct that may grow. */

GESTURED_EXPORT int gestured_world_add_sized(gestured_world*, uint64_t, const gestured_shape*,
                                             uint32_t, size_t);
static inline int gestured_world_add(gestured_world* world, uint64_t id,
                                     const gestured_shape* shape, uint32_t layers) {
    return gestured_world_add_sized(world, id, shape, layers, sizeof(gestured_shape));
}
GESTURED_EXPORT int gestured_world_move_sized(gestured_world*, uint64_t, const gestured_shape*,
                                              size_t);
static inline int gestured_world_move(gestured_world* world, uint64_t id,
                                      const gestured_shape* shape) {
    return gestured_world_move_sized(world, id, shape, sizeof(gestured_shape));
}
GESTURED_EXPORT int gestured_world_teleport_sized(gestured_world*, uint64_t, const gestured_shape*,
                                                  size_t);
static inline int gestured_world_teleport(gestured_world* world, uint64_t id,
                                          const gestured_shape* shape) {
    return gestured_world_teleport_sized(world, id, shape, sizeof(gestured_shape));
}
GESTURED_EXPORT int gestured_world_cast_capsule_sized(const gestured_world*, gestured_vec3,
                                                      gestured_vec3, double, gestured_vec3,
                                                      const gestured_filter*, gestured_hit*, size_t,
                                                      size_t, size_t);
static inline int gestured_world_cast_capsule(const gestured_world* world, gestured_vec3 a,
                                              gestured_vec3 b, double radius, gestured_vec3 travel,
                                              const gestured_filter* filter, gestured_hit* hits,
                                              size_t capacity) {
    return gestured_world_cast_capsule_sized(world, a, b, radius, travel, filter, hits, capacity,
                                             sizeof(gestured_filter), sizeof(gestured_hit));
}
GESTURED_EXPORT int gestured_world_pick_sized(const gestured_world*, const gestured_camera*,
                                              gestured_picture_point, const gestured_filter*,
                                              gestured_hit*, size_t, size_t, size_t, size_t);
static inline int gestured_world_pick(const gestured_world* world, const gestured_camera* camera,
                                      gestured_picture_point point, const gestured_filter* filter,
                                      gestured_hit* hits, size_t capacity) {
    return gestured_world_pick_sized(world, camera, point, filter, hits, capacity,
                                     sizeof(gestured_camera), sizeof(gestured_filter),
                                     sizeof(gestured_hit));
}
GESTURED_EXPORT int gestured_world_slice_sized(const gestured_world*, const gestured_camera*,
                                               const gestured_picture_point*, size_t,
                                               const gestured_filter*, gestured_hit*, size_t,
                                               size_t, size_t, size_t);
static inline int gestured_world_slice(const gestured_world* world, const gestured_camera* camera,
                                       const gestured_picture_point* path, size_t path_size,
                                       const gestured_filter* filter, gestured_hit* hits,
                                       size_t capacity) {
    return gestured_world_slice_sized(world, camera, path, path_size, filter, hits, capacity,
                                      sizeof(gestured_camera), sizeof(gestured_filter),
                                      sizeof(gestured_hit));
}
GESTURED_EXPORT int gestured_world_slice_path_sized(const gestured_world*, const gestured_vec3*,
                                                    size_t, double, const gestured_filter*,
                                                    gestured_hit*, size_t, size_t, size_t);
static inline int gestured_world_slice_path(const gestured_world* world, const gestured_vec3* path,
                                            size_t path_size, double radius,
                                            const gestured_filter* filter, gestured_hit* hits,
                                            size_t capacity) {
    return gestured_world_slice_path_sized(world, path, path_size, radius, filter, hits, capacity,
                                           sizeof(gestured_filter), sizeof(gestured_hit));
}
GESTURED_EXPORT gestured_swing* gestured_swing_new_sized(const gestured_blade*, size_t);
static inline gestured_swing* gestured_swing_new(const gestured_blade* blade) {
    return gestured_swing_new_sized(blade, sizeof(gestured_blade));
}
static inline int gestured_swing_advance(gestured_swing* swing, const gestured_world* world,
                                         gestured_vec3 hilt, gestured_vec3 tip,
                                         const gestured_turn* turn, const gestured_filter* filter,
                                         const gestured_hit** hits) {
    /* NOLINTNEXTLINE(modernize-use-nullptr) */
    return gestured_swing_advance_via(swing, world, hilt, tip, turn, NULL, 0, filter, hits);
}
GESTURED_EXPORT int gestured_swing_advance_via_sized(gestured_swing*, const gestured_world*,
                                                     gestured_vec3, gestured_vec3,
                                                     const gestured_turn*, const gestured_via*,
                                                     size_t, const gestured_filter*,
                                                     const gestured_hit**, size_t, size_t, size_t,
                                                     size_t);
static inline int gestured_swing_advance_via(gestured_swing* swing, const gestured_world* world,
                                             gestured_vec3 hilt, gestured_vec3 tip,
                                             const gestured_turn* turn, const gestured_via* via,
                                             size_t via_count, const gestured_filter* filter,
                                             const gestured_hit** hits) {
    return gestured_swing_advance_via_sized(swing, world, hilt, tip, turn, via, via_count, filter,
                                            hits, sizeof(gestured_turn), sizeof(gestured_via),
                                            sizeof(gestured_filter), sizeof(gestured_hit));
}
GESTURED_EXPORT int gestured_swing_meet_sized(const gestured_swing*, const gestured_swing*,
                                              gestured_hit*, size_t);
static inline int gestured_swing_meet(const gestured_swing* swing, const gestured_swing* other,
                                      gestured_hit* hit) {
    return gestured_swing_meet_sized(swing, other, hit, sizeof(gestured_hit));
}
GESTURED_EXPORT gestured_slicer* gestured_slicer_new_sized(const gestured_slicer_options*, size_t);
static inline gestured_slicer* gestured_slicer_new(const gestured_slicer_options* options) {
    return gestured_slicer_new_sized(options, sizeof(gestured_slicer_options));
}
GESTURED_EXPORT int gestured_slicer_advance_sized(gestured_slicer*, const gestured_world*,
                                                  const gestured_camera*, int64_t, int64_t,
                                                  const gestured_filter*, const gestured_hit**,
                                                  size_t, size_t, size_t);
static inline int gestured_slicer_advance(gestured_slicer* slicer, const gestured_world* world,
                                          const gestured_camera* camera, int64_t start_us,
                                          int64_t end_us, const gestured_filter* filter,
                                          const gestured_hit** hits) {
    return gestured_slicer_advance_sized(slicer, world, camera, start_us, end_us, filter, hits,
                                         sizeof(gestured_camera), sizeof(gestured_filter),
                                         sizeof(gestured_hit));
}
GESTURED_EXPORT int gestured_hit_draw_sized(const gestured_hit*, double, gestured_draw_line, void*,
                                            size_t);
static inline int gestured_hit_draw(const gestured_hit* hit, double size, gestured_draw_line draw,
                                    void* user_data) {
    return gestured_hit_draw_sized(hit, size, draw, user_data, sizeof(gestured_hit));
}

#ifdef __cplusplus
}
#endif

#endif
