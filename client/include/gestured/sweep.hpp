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
using Hit = gestured_hit;                    ///< {target, t, point, normal}
using PicturePoint = gestured_picture_point; ///< {x, y}, 0 to 1 from the picture's top left
using Id = std::uint64_t;
using Layers = std::uint32_t;

inline constexpr Layers all_layers = GESTURED_ALL_LAYERS;
inline constexpr double max_coordinate = 1e7;
inline constexpr std::size_t max_targets = 1 << 24;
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

using Shape = std::variant<Sphere, Capsule, Box>;

struct Filter {
    Layers mask = all_layers;     ///< A target needs one of these bits
    std::span<const Id> ignore{}; ///< The attacker, say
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
    /// A world that was moved from can only be assigned to or destroyed.
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    void add(Id id, const Shape& shape, Layers layers = 1);
    void remove(Id id);
    void set_layers(Id id, Layers layers);

    /// Call once a frame, before moving targets: the last frame's movement is over.
    void next_step();
    /// The target gets to `shape` during this step, and swings meet it on the way. From where it
    /// was when the step began, its middle travels straight while it turns evenly by the smallest
    /// rotation. A new size holds for the whole step.
    void move(Id id, const Shape& shape);
    void move_by(Id id, Vec3 travel);
    /// The target is at `shape` at once, without passing through anything.
    void teleport(Id id, const Shape& shape);

    /// Makes queries a little faster after loading a level. Never needed.
    void optimize();

    bool contains(Id id) const;
    std::size_t size() const;

    // These queries see each target where it is now, and allocate nothing. Those that take `hits`
    // fill it with the earliest, in order, and return the part that they filled.

    std::optional<Hit> cast(const Cast& cast, const Filter& filter = {}) const;
    std::span<Hit> cast_all(const Cast& cast, std::span<Hit> hits, const Filter& filter = {}) const;

    /// What is under a finger. `t` only orders the hits by depth.
    std::optional<Hit> pick(const Camera& camera, PicturePoint point,
                            const Filter& filter = {}) const;
    std::span<Hit> pick_all(const Camera& camera, PicturePoint point, std::span<Hit> hits,
                            const Filter& filter = {}) const;

    /// What a swipe cut, at any depth, each target once. `t` counts the path's points: 2.5 is
    /// midway from path[2] to path[3].
    std::span<Hit> slice(const Camera& camera, std::span<const PicturePoint> path,
                         std::span<Hit> hits, const Filter& filter = {}) const;
    /// The same for a path through the world, as in a 2D game.
    std::span<Hit> slice(std::span<const Vec3> path, double radius, std::span<Hit> hits,
                         const Filter& filter = {}) const;

    /// Every target, and the travel of those that moved in this step.
    void draw(const DrawLine& draw_line) const;

private:
    friend class Swing;
    std::unique_ptr<class Targets> targets_;
};

/// A turn, anticlockwise as seen from the end of `axis`.
struct Turn {
    Vec3 pivot{}; ///< Where it was when the step began
    Vec3 axis{};
    Vec3 velocity{};      ///< Of the pivot, in units a step
    double angle_deg = 0; ///< 0 takes it from the poses, as less than a full turn
};

struct Pose {
    Vec3 hilt{}, tip{};
    /// The turn that led here. Without it, the blade took the screw with the smallest rotation.
    std::optional<Turn> turn{};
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
    /// are valid until the next `begin` or `advance`. It allocates only when a swing hits more than
    /// 64 targets, and more than any before it.
    std::span<const Hit> advance(const World& world, const Pose& pose, const Filter& filter = {});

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
