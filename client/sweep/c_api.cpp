#include "client/c_boundary/errors.hpp"
#include "client/c_boundary/sized.hpp"

#include <gestured/sweep.hpp>

#include <tuple>
#include <vector>

struct gestured_world {
    gestured::sweep::World world;
};

struct gestured_hull {
    gestured::sweep::ConvexHull hull;
};

struct gestured_mesh {
    gestured::sweep::TriangleMesh mesh;
};

struct gestured_slicer {
    gestured::sweep::Slicer slicer;
    std::vector<std::byte> resized_hits;
};

struct gestured_swing {
    gestured::sweep::Swing swing;
    std::vector<std::byte> resized_hits; ///< For a caller whose hits have another size
    std::vector<gestured::sweep::ViaPose> via = std::vector<gestured::sweep::ViaPose>(32);
};

namespace {

using namespace gestured::c;
using namespace gestured::sweep;

auto& world_of(auto* handle) {
    return non_null(handle, "the world")->world;
}

auto& swing_of(auto* handle) {
    return non_null(handle, "the swing")->swing;
}

auto& slicer_of(auto* handle) {
    return non_null(handle, "the slicer")->slicer;
}

Shape shape_of(const gestured_shape* given, size_t size) {
    const gestured_shape shape = read_sized(non_null(given, "the shape"), size);
    const auto& [x, y, z, w] = shape.rotation;
    const Quaternion rotation{x, y, z, x == 0 && y == 0 && z == 0 && w == 0 ? 1 : w};
    switch (shape.kind) {
    case GESTURED_SPHERE: return Sphere{shape.center, shape.radius};
    case GESTURED_CAPSULE: return Capsule{shape.a, shape.b, shape.radius};
    case GESTURED_BOX: return Box{shape.center, shape.half_extents, rotation};
    case GESTURED_HULL:
        return HullInstance{non_null(shape.hull, "the hull")->hull, shape.center, rotation};
    case GESTURED_MESH:
        return MeshInstance{non_null(shape.mesh, "the mesh")->mesh, shape.center, rotation};
    default: throw std::invalid_argument(std::to_string(shape.kind) + " is not a kind of shape");
    }
}

Filter filter_of(const gestured_filter* given, size_t size) {
    const gestured_filter filter = read_sized(given, size);
    return {
        filter.mask == 0 ? all_layers : filter.mask,
        array_of(filter.ignore, filter.ignore_count, "the list to ignore"),
        array_of(filter.ignore_owners, filter.ignore_owner_count, "the list of owners to ignore"),
        filter.skip_initial_contacts};
}

std::optional<Turn> turn_of(const gestured_turn* given, size_t size) {
    if (!given)
        return std::nullopt;
    const gestured_turn turn = read_sized(given, size);
    return Turn{turn.pivot, turn.axis, turn.velocity, turn.angle_deg};
}

Camera camera_of(const gestured_camera* given, size_t size) {
    const gestured_camera camera = read_sized(non_null(given, "the camera"), size);
    return {std::to_array(camera.view_projection),
            enum_of(camera.depth, Depth::one_to_zero, "the camera's depth"), camera.y_down};
}

DrawLine pen_of(gestured_draw_line draw, void* user_data) {
    return [draw = non_null(draw, "the callback"), user_data](const Line& line) {
        draw(line.from, line.to, static_cast<int>(line.kind), user_data);
    };
}

size_t write_hits(std::span<const Hit> found, void* hits, size_t hit_size) {
    for (size_t i = 0; i < found.size(); ++i)
        write_sized(found[i], hits, hit_size, i);
    return found.size();
}

/// Points `hits` at what was found, or at a copy in `resized` if the caller's have another size.
size_t lend(std::span<const Hit> found, const gestured_hit** hits, size_t hit_size,
            std::vector<std::byte>& resized) {
    *hits = found.data();
    if (hit_size == sizeof(Hit))
        return found.size();
    resized.resize(found.size() * hit_size);
    *hits = reinterpret_cast<const Hit*>(resized.data());
    return write_hits(found, resized.data(), hit_size);
}

/// Runs `query(room)`, in the caller's array if its hits are the size of ours.
int fill(gestured_hit* hits, size_t capacity, size_t hit_size, auto query) {
    return guarded([&] {
        const std::span room = array_of(hits, capacity, "the room for hits");
        if (hit_size == sizeof(Hit))
            return query(room).size();
        thread_local std::vector<Hit> ours;
        ours.resize(capacity);
        return write_hits(query(ours), hits, hit_size);
    });
}

} // namespace

const char* gestured_sweep_last_error() {
    return gestured_error_text.data();
}

gestured_hull* gestured_hull_new(const gestured_vec3* points, size_t point_count) {
    return guarded_new<gestured_hull>(
        [&] { return ConvexHull(array_of(points, point_count, "the list of points")); });
}

void gestured_hull_free(gestured_hull* hull) {
    delete hull;
}

gestured_mesh* gestured_mesh_new(const gestured_vec3* vertices, size_t vertex_count,
                                 const uint32_t* indices, size_t triangle_count) {
    return guarded_new<gestured_mesh>([&] {
        return TriangleMesh(array_of(vertices, vertex_count, "the list of vertices"),
                            array_of(reinterpret_cast<const TriangleIndices*>(indices),
                                     triangle_count, "the list of indices"));
    });
}

void gestured_mesh_free(gestured_mesh* mesh) {
    delete mesh;
}

gestured_world* gestured_world_new() {
    return guarded_new<gestured_world>([] { return World(); });
}

void gestured_world_free(gestured_world* world) {
    delete world;
}

int gestured_world_copy(gestured_world* world, const gestured_world* from) {
    return guarded([&] { world_of(world) = world_of(from); });
}

int gestured_world_add_sized(gestured_world* world, uint64_t id, const gestured_shape* shape,
                             uint32_t layers, size_t shape_size) {
    return guarded([&] { world_of(world).add(id, shape_of(shape, shape_size), layers); });
}

int gestured_world_remove(gestured_world* world, uint64_t id) {
    return guarded([&] { world_of(world).remove(id); });
}

int gestured_world_move_sized(gestured_world* world, uint64_t id, const gestured_shape* shape,
                              size_t shape_size) {
    return guarded([&] { world_of(world).move(id, shape_of(shape, shape_size)); });
}

int gestured_world_move_by(gestured_world* world, uint64_t id, gestured_vec3 travel) {
    return guarded([&] { world_of(world).move_by(id, travel); });
}

int gestured_world_teleport_sized(gestured_world* world, uint64_t id, const gestured_shape* shape,
                                  size_t shape_size) {
    return guarded([&] { world_of(world).teleport(id, shape_of(shape, shape_size)); });
}

int gestured_world_set_layers(gestured_world* world, uint64_t id, uint32_t layers) {
    return guarded([&] { world_of(world).set_layers(id, layers); });
}

int gestured_world_set_owner(gestured_world* world, uint64_t id, uint64_t owner) {
    return guarded([&] { world_of(world).set_owner(id, owner); });
}

int gestured_world_next_step(gestured_world* world) {
    return guarded([&] { world_of(world).next_step(); });
}

int gestured_world_optimize(gestured_world* world) {
    return guarded([&] { world_of(world).optimize(); });
}

bool gestured_world_contains(const gestured_world* world, uint64_t id) {
    return world != nullptr && world->world.contains(id);
}

size_t gestured_world_size(const gestured_world* world) {
    return world ? world->world.size() : 0;
}

int gestured_world_cast_capsule_sized(const gestured_world* world, gestured_vec3 a, gestured_vec3 b,
                                      double radius, gestured_vec3 travel,
                                      const gestured_filter* filter, gestured_hit* hits,
                                      size_t capacity, size_t filter_size, size_t hit_size) {
    return fill(hits, capacity, hit_size, [&](std::span<Hit> room) {
        return world_of(world).cast_all({{a, b, radius}, travel}, room,
                                        filter_of(filter, filter_size));
    });
}

int gestured_world_pick_sized(const gestured_world* world, const gestured_camera* camera,
                              gestured_picture_point point, const gestured_filter* filter,
                              gestured_hit* hits, size_t capacity, size_t camera_size,
                              size_t filter_size, size_t hit_size) {
    return fill(hits, capacity, hit_size, [&](std::span<Hit> room) {
        return world_of(world).pick_all(camera_of(camera, camera_size), point, room,
                                        filter_of(filter, filter_size));
    });
}

int gestured_world_slice_sized(const gestured_world* world, const gestured_camera* camera,
                               const gestured_picture_point* path, size_t path_size,
                               const gestured_filter* filter, gestured_hit* hits, size_t capacity,
                               size_t camera_size, size_t filter_size, size_t hit_size) {
    return fill(hits, capacity, hit_size, [&](std::span<Hit> room) {
        return world_of(world).slice(camera_of(camera, camera_size),
                                     array_of(path, path_size, "the path"), room,
                                     filter_of(filter, filter_size));
    });
}

int gestured_world_slice_path_sized(const gestured_world* world, const gestured_vec3* path,
                                    size_t path_size, double radius, const gestured_filter* filter,
                                    gestured_hit* hits, size_t capacity, size_t filter_size,
                                    size_t hit_size) {
    return fill(hits, capacity, hit_size, [&](std::span<Hit> room) {
        return world_of(world).slice(array_of(path, path_size, "the path"), radius, room,
                                     filter_of(filter, filter_size));
    });
}

gestured_swing* gestured_swing_new_sized(const gestured_blade* blade, size_t blade_size) {
    return guarded_new<gestured_swing>([&] {
        const gestured_blade given = read_sized(non_null(blade, "the blade"), blade_size);
        Blade converted{given.radius, given.earliest_only, {}, given.blocked_by};
        if (given.sampled)
            converted.trace = {given.trace_amount, given.thickness};
        return Swing(converted);
    });
}

void gestured_swing_free(gestured_swing* swing) {
    delete swing;
}

int gestured_swing_begin(gestured_swing* swing, gestured_vec3 hilt, gestured_vec3 tip) {
    return guarded([&] { swing_of(swing).begin({hilt, tip}); });
}

int gestured_swing_advance_via_sized(gestured_swing* swing, const gestured_world* world,
                                     gestured_vec3 hilt, gestured_vec3 tip,
                                     const gestured_turn* turn, const gestured_via* via,
                                     size_t via_count, const gestured_filter* filter,
                                     const gestured_hit** hits, size_t turn_size, size_t via_size,
                                     size_t filter_size, size_t hit_size) {
    return guarded([&] {
        non_null(hits, "the pointer to the hits");
        std::vector<ViaPose>& poses = non_null(swing, "the swing")->via;
        poses.clear();
        for (size_t i = 0; i < via_count; ++i) {
            const gestured_via pose = read_sized(non_null(via, "the list of poses"), via_size, i);
            poses.push_back({pose.t, pose.hilt, pose.tip, turn_of(pose.turn, turn_size)});
        }
        const Pose pose{hilt, tip, turn_of(turn, turn_size), poses};
        return lend(swing->swing.advance(world_of(world), pose, filter_of(filter, filter_size)),
                    hits, hit_size, swing->resized_hits);
    });
}

int gestured_swing_forget(gestured_swing* swing, uint64_t target) {
    return guarded([&] { swing_of(swing).forget(target); });
}

int gestured_swing_forget_owner(gestured_swing* swing, uint64_t owner) {
    return guarded([&] { swing_of(swing).forget_owner(owner); });
}

bool gestured_swing_blocked(const gestured_swing* swing) {
    return swing != nullptr && swing->swing.blocked();
}

int gestured_swing_pose_at(const gestured_swing* swing, double t, gestured_vec3* hilt,
                           gestured_vec3* tip) {
    return guarded([&] {
        const Pose pose = swing_of(swing).pose_at(t);
        std::tie(*non_null(hilt, "the hilt"), *non_null(tip, "the tip")) =
            std::tie(pose.hilt, pose.tip);
    });
}

int gestured_swing_meet_sized(const gestured_swing* swing, const gestured_swing* other,
                              gestured_hit* hit, size_t hit_size) {
    return guarded([&] {
        non_null(hit, "the hit");
        const std::optional<Hit> found = swing_of(swing).meet(swing_of(other));
        return found ? write_hits({&*found, 1}, hit, hit_size) : 0;
    });
}

gestured_slicer* gestured_slicer_new_sized(const gestured_slicer_options* options,
                                           size_t options_size) {
    return guarded_new<gestured_slicer>([&] {
        const auto [radius, first, last] = read_sized(options, options_size);
        const bool unset = first.x == 0 && first.y == 0 && last.x == 0 && last.y == 0;
        return Slicer({radius, first, unset ? PicturePoint{1, 1} : last});
    });
}

void gestured_slicer_free(gestured_slicer* slicer) {
    delete slicer;
}

int gestured_slicer_add(gestured_slicer* slicer, uint64_t swipe, gestured_vec3 point,
                        int64_t time_us) {
    return guarded([&] { slicer_of(slicer).add(swipe, point, Slicer::Microseconds(time_us)); });
}

int gestured_slicer_lift(gestured_slicer* slicer, uint64_t swipe) {
    return guarded([&] { slicer_of(slicer).lift(swipe); });
}

int gestured_slicer_advance_sized(gestured_slicer* slicer, const gestured_world* world,
                                  const gestured_camera* camera, int64_t start_us, int64_t end_us,
                                  const gestured_filter* filter, const gestured_hit** hits,
                                  size_t camera_size, size_t filter_size, size_t hit_size) {
    return guarded([&] {
        non_null(hits, "the pointer to the hits");
        const Slicer::Microseconds start(start_us), end(end_us);
        const Filter wanted = filter_of(filter, filter_size);
        const auto found =
            camera ? slicer_of(slicer).advance(world_of(world), camera_of(camera, camera_size),
                                               start, end, wanted)
                   : slicer_of(slicer).advance(world_of(world), start, end, wanted);
        return lend(found, hits, hit_size, slicer->resized_hits);
    });
}

int gestured_world_draw(const gestured_world* world, gestured_draw_line draw, void* user_data) {
    return guarded([&] { world_of(world).draw(pen_of(draw, user_data)); });
}

int gestured_swing_draw(const gestured_swing* swing, gestured_draw_line draw, void* user_data) {
    return guarded([&] { swing_of(swing).draw(pen_of(draw, user_data)); });
}

int gestured_slicer_draw(const gestured_slicer* slicer, gestured_draw_line draw, void* user_data) {
    return guarded([&] { slicer_of(slicer).draw(pen_of(draw, user_data)); });
}

int gestured_cast_draw(gestured_vec3 a, gestured_vec3 b, double radius, gestured_vec3 travel,
                       gestured_draw_line draw, void* user_data) {
    return guarded(
        [&] { gestured::sweep::draw({{a, b, radius}, travel}, pen_of(draw, user_data)); });
}

int gestured_hit_draw_sized(const gestured_hit* hit, double size, gestured_draw_line draw,
                            void* user_data, size_t hit_size) {
    return guarded([&] {
        // A newer header's hit is still one that this library wrote.
        const Hit given = read_sized(non_null(hit, "the hit"), std::min(hit_size, sizeof(Hit)));
        gestured::sweep::draw(given, size, pen_of(draw, user_data));
    });
}
