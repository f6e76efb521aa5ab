#pragma once

// A hit test that finds everything a blade passed through since the last frame.
//
//     world.next_step();                       // once a frame
//     world.move(orc, Capsule{feet, head, 0.3});
//     for (const Hit& hit : swing.advance(world, {hilt, tip}))
//         wound(hit.target, hit.point);
//
// NaN, infinity, negative sizes and numbers beyond `max_coordinate` are refused with
// std::invalid_argument, as are unknown and repeated ids, and nothing is then changed.

#include <gestured/export.h>
#include <gestured/sweep.h>

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <variant>

constexpr gestured_vec3 operator+(const gestured_vec3& a, const gestured_vec3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr gestured_vec3 operator-(const gestured_vec3& a, const gestured_vec3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr gestured_vec3 operator-(const gestured_vec3& v) {
    return {-v.x, -v.y, -v.z};
}
constexpr gestured_vec3 operator*(const gestured_vec3& v, double factor) {
    return {v.x * factor, v.y * factor, v.z * factor};
}
constexpr gestured_vec3 operator*(double factor, const gestured_vec3& v) {
    return v * factor;
}
constexpr bool operator==(const gestured_vec3& a, const gestured_vec3& b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

namespace gestured::sweep {

using Vec3 = gestured_vec3;                  ///< {x, y, z}; 2D games write {x, y}
using Hit = gestured_hit;                    ///< Its members are told in sweep.h
using PicturePoint = gestured_picture_point; ///< {x, y}, 0 to 1 from the picture's top left
using Id = std::uint64_t;
using Layers = std::uint32_t;

inline constexpr Layers all_layers = GESTURED_ALL_LAYERS;
inline constexpr Id no_owner = GESTURED_NO_OWNER;
inline constexpr std::uint32_t no_triangle = GESTURED_NO_TRIANGLE;
inline constexpr double max_coordinate = 1e7;
inline constexpr std::size_t max_targets = 1 << 24;
inline constexpr std::size_t max_hull_points = 10'000;
inline constexpr std::size_t max_triangles = 1 << 24;
inline constexpr std::size_t max_via_poses = 1000;
inline constexpr int max_trace_amount = 1000;
inline constexpr double max_turn_deg = 3600;

/// Of any length but zero.
struct Quaternion {
    double x = 0, y = 0, z = 0, w = 1;

    friend bool operator==(const Quaternion&, const Quaternion&) = default;
};

struct Sphere {
    Vec3 center{};
    double radius = 0;
};

struct Capsule {
    Vec3 a{}, b{}; ///< The centres of its two caps
    double radius = 0;
};

struct Box {
    Vec3 center{};
    Vec3 half_extents{};
    Quaternion rotation{};
};

struct TargetGeometry;

/// The solid that some points enclose. Points in one plane make a polygon, as for a 2D game.
/// It never changes, and copies and targets share it.
class GESTURED_EXPORT ConvexHull {
public:
    explicit ConvexHull(std::span<const Vec3> points);
    ConvexHull(const ConvexHull&) = default;
    ConvexHull& operator=(const ConvexHull&) = default;

private:
    friend class Targets;
    std::shared_ptr<const TargetGeometry> geometry_;
};

using TriangleIndices = std::array<std::uint32_t, 3>;

/// A surface with two sides and no inside. It never changes, and copies and targets share it.
class GESTURED_EXPORT TriangleMesh {
public:
    TriangleMesh(std::span<const Vec3> vertices, std::span<const TriangleIndices> triangles);
    TriangleMesh(const TriangleMesh&) = default;
    TriangleMesh& operator=(const TriangleMesh&) = default;

private:
    friend class Targets;
    std::shared_ptr<const TargetGeometry> geometry_;
};

/// A hull, turned about its own origin, which is then put at `position`.
struct HullInstance {
    ConvexHull hull;
    Vec3 position{};
    Quaternion rotation{};
};

/// A mesh, placed in the same way.
struct MeshInstance {
    TriangleMesh mesh;
    Vec3 position{};
    Quaternion rotation{};
};

using Shape = std::variant<Sphere, Capsule, Box, HullInstance, MeshInstance>;

struct Filter {
    Layers mask = all_layers;     ///< A target needs one of these bits
    std::span<const Id> ignore{}; ///< The attacker, say
    std::span<const Id> ignore_owners{};
    /// Passes over what the query starts in contact with, as a ricochet must, even from a
    /// point that was rounded to floats. Of a mesh, that is only the triangles there.
    bool skip_initial_contacts = false;
};

/// A shape that travels in a straight line.
struct Cast {
    Capsule shape;
    Vec3 travel{};

    static constexpr Cast ray(Vec3 from, Vec3 to) { return sphere(from, to, 0); }
    static constexpr Cast sphere(Vec3 from, Vec3 to, double radius) {
        return {{from, from, radius}, to - from};
    }
    static constexpr Cast capsule(const Capsule& start, Vec3 by) { return {start, by}; }
};

/// The depths that a projection gives its near and far planes. The far one may be at infinity.
enum class Depth : std::uint8_t {
    minus_one_to_one, ///< OpenGL
    zero_to_one,      ///< Vulkan, Direct3D, Metal
    one_to_zero,      ///< Reversed depth
};

struct Camera {
    std::array<double, 16> view_projection{}; ///< Column by column: translation in 12, 13 and 14
    Depth depth = Depth::minus_one_to_one;
    bool y_down = false; ///< Clip space's y points down the picture, as in Vulkan
};

struct Line {
    enum class Kind : std::uint8_t { target, sweep, impact };

    Vec3 from{}, to{};
    Kind kind = Kind::target;
};

using DrawLine = std::function<void(const Line&)>;

/// The targets. Any number of threads may use its const members, and advance swings through it,
/// while none changes it.
class GESTURED_EXPORT World {
public:
    World();
    /// A copy has the same step under way, and shares only hulls and meshes. Assigning one
    /// allocates nothing if this world has been as large.
    World(const World& other);
    World& operator=(const World& other);
    /// A world that was moved from can only be assigned to or destroyed.
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    /// Targets with one owner, such as the bones of a skeleton, are hit once between them.
    void add(Id id, const Shape& shape, Layers layers = 1, Id owner = no_owner);
    void remove(Id id);
    void set_layers(Id id, Layers layers);
    void set_owner(Id id, Id owner);

    /// Call once a frame, before moving targets: the last frame's movement is over.
    void next_step();
    /// The target gets to `shape` during this step, and swings meet it on the way. From where it
    /// was when the step began, its middle, or an instance's position, travels straight while it
    /// turns evenly by the smallest rotation. A new size holds for the whole step.
    void move(Id id, const Shape& shape);
    void move_by(Id id, Vec3 travel);
    /// The target is at `shape` at once, without passing through anything.
    void teleport(Id id, const Shape& shape);

    /// Makes queries a little faster after loading a level. Never needed.
    void optimize();

    bool contains(Id id) const;
    std::size_t size() const;

    // These queries allocate nothing. Those that take `hits` fill it with the earliest, in order,
    // and return the part that they filled. Casts and picks see each target where it is now.

    std::optional<Hit> cast(const Cast& cast, const Filter& filter = {}) const;
    std::span<Hit> cast_all(const Cast& cast, std::span<Hit> hits, const Filter& filter = {}) const;

    /// What is under a finger. `t` only orders the hits by depth.
    std::optional<Hit> pick(const Camera& camera, PicturePoint point,
                            const Filter& filter = {}) const;
    std::span<Hit> pick_all(const Camera& camera, PicturePoint point, std::span<Hit> hits,
                            const Filter& filter = {}) const;

    /// What a path cut in this step, at any depth, each target once. Its points are evenly spread
    /// over the step, and `t` counts them: 2.5 is midway from path[2] to path[3]. For a swipe that
    /// lasts several frames, use a Slicer.
    std::span<Hit> slice(const Camera& camera, std::span<const PicturePoint> path,
                         std::span<Hit> hits, const Filter& filter = {}) const;
    /// The same for a path through the world, as in a 2D game.
    std::span<Hit> slice(std::span<const Vec3> path, double radius, std::span<Hit> hits,
                         const Filter& filter = {}) const;

    /// Every target, and the travel of those that moved in this step.
    void draw(const DrawLine& draw_line) const;

private:
    friend class Swing;
    friend class Slicer;
    std::unique_ptr<class Targets> targets_;
};

/// A turn, anticlockwise as seen from the end of `axis`.
struct Turn {
    Vec3 pivot{}; ///< Where it was when the step began
    Vec3 axis{};
    Vec3 velocity{};      ///< Of the pivot, in units a step
    double angle_deg = 0; ///< 0 takes it from the poses, as over -90 and up to 270
};

/// A pose on the way to another.
struct ViaPose {
    double t = 0; ///< From 0 to 1 within the step, and no less than that of the one before
    Vec3 hilt{}, tip{};
    std::optional<Turn> turn{}; ///< From the pose before this one
};

struct Pose {
    Vec3 hilt{}, tip{};
    /// The turn that led here. Without it, the blade took the screw with the smallest rotation.
    std::optional<Turn> turn{};
    /// The animation's poses since the last frame. `turn` then leads here from the last of them.
    std::span<const ViaPose> via{};
};

/// The sampled trace known from Unreal, which follows chords and not the arc.
struct Trace {
    /// N puts N + 2 points along the blade, and each sweeps a box from its last position to its new
    /// one. -1 is one sphere trace from hilt to tip at the new pose, whose hits all have `t` 1.
    int trace_amount = 0;
    double thickness = 0; ///< The boxes' half-extent; they are widened until they leave no gaps
};

struct Blade {
    double radius = 0;
    /// Each step gives only its earliest new hit, and the other targets can still be hit later.
    bool earliest_only = false;
    std::optional<Trace> trace{}; ///< In place of the exact test
    /// The first target on one of these layers is the swing's last hit, whatever the filter's mask.
    Layers blocked_by = 0;
};

/// One weapon, for swing after swing. Use it from one thread at a time.
class GESTURED_EXPORT Swing {
public:
    explicit Swing(const Blade& blade);
    /// A swing that was moved from can only be assigned to or destroyed.
    Swing(Swing&&) noexcept;
    Swing& operator=(Swing&&) noexcept;
    ~Swing();

    /// Starts a swing, in which every target can be hit once.
    void begin(const Pose& pose);

    /// Sweeps the blade from its last pose to `pose`, and returns the new hits in time order. They
    /// are valid until the next `begin` or `advance`. It allocates only for more than 64 hits in a
    /// swing or 32 poses in a step, and more than ever before.
    std::span<const Hit> advance(const World& world, const Pose& pose, const Filter& filter = {});

    /// Lets the target, with the others of its owner, be hit again.
    void forget(Id target);
    void forget_owner(Id owner);

    /// It has met a target of `blocked_by`, and stays there until the next `begin`.
    bool blocked() const;
    /// Where the blade was at a time from 0 to 1 within the latest step.
    Pose pose_at(double t) const;
    /// The first touch of the two blades in their latest steps, as a hit on `other`, for a parry.
    /// A swing that has only begun is held still.
    std::optional<Hit> meet(const Swing& other) const;

    /// What the latest step tested, and its hits.
    void draw(const DrawLine& draw_line) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

struct SlicerOptions {
    double radius = 0; ///< Of the cut. Through a camera it has none
    /// The corners of a camera's picture, in the coordinates of the swipes.
    PicturePoint top_left{0, 0}, bottom_right{1, 1};
};

/// Cuts along swipes, meeting each target where it was when the finger passed. A target is cut once
/// until every finger has lifted. Use it from one thread at a time.
class GESTURED_EXPORT Slicer {
public:
    /// On any one clock. That of events is std::chrono::steady_clock.
    using Microseconds = std::chrono::microseconds;
    /// A finger that is silent for longer rested, and then took this long to its next point.
    static constexpr Microseconds longest_stretch{125'000};

    explicit Slicer(const SlicerOptions& options = {});
    /// A slicer that was moved from can only be assigned to or destroyed.
    Slicer(Slicer&&) noexcept;
    Slicer& operator=(Slicer&&) noexcept;
    ~Slicer();

    /// Takes every event of a swipe or a touch, as a gestured::InputEvent or a gestured::Event.
    template <typename Event>
    void add(const Event& event) {
        using Phases = decltype(event.phase);
        if (event.has_position && event.phase == Phases::begin)
            add(event.id, {event.start.x, event.start.y, 0}, event.time - event.duration);
        if (event.has_position && event.phase != Phases::cancel)
            add(event.id, {event.position.x, event.position.y, 0}, event.time);
        if (event.phase == Phases::end || event.phase == Phases::cancel)
            lift(event.id);
    }
    /// The same by hand: a swipe's next point, and its end.
    void add(Id swipe, Vec3 point, Microseconds time);
    void lift(Id swipe);

    /// Cuts along what was added, up to the end of the world's step, which lasts from `start` to
    /// `end`. The points are in the world. Returns the new hits in time order, valid until the next
    /// `advance`; `t` is negative for a point that came too late for its own step.
    std::span<const Hit> advance(const World& world, Microseconds start, Microseconds end,
                                 const Filter& filter = {});
    /// The same for points in a camera's picture, which cut at any depth.
    std::span<const Hit> advance(const World& world, const Camera& camera, Microseconds start,
                                 Microseconds end, const Filter& filter = {});

    /// What the latest step tested, and its hits.
    void draw(const DrawLine& draw_line) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

GESTURED_EXPORT void draw(const Cast& cast, const DrawLine& draw_line);
/// A cross at the point, and the normal, `size` long.
GESTURED_EXPORT void draw(const Hit& hit, double size, const DrawLine& draw_line);

} // namespace gestured::sweep
