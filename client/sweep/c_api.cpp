#include <gestured/sweep.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <stdexcept>

struct gestured_world {
    gestured::sweep::World world;
};

struct gestured_swing {
    gestured::sweep::Swing swing;
};

namespace {

namespace sweep = gestured::sweep;

/// Of fixed size, so that reporting a lack of memory needs none.
thread_local std::array<char, 256> sweep_error;

int report(int error, std::string_view message) {
    sweep_error[message.copy(sweep_error.data(), sweep_error.size() - 1)] = '\0';
    errno = error;
    return -error;
}

/// Returns the number of hits that `work` returns, 0 if it returns nothing, or a negative errno.
template <typename Work>
int attempt(Work work) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return 0;
        } else {
            return static_cast<int>(work().size());
        }
    } catch (const std::invalid_argument& error) {
        return report(EINVAL, error.what());
    } catch (const std::bad_alloc&) {
        return report(ENOMEM, "out of memory");
    } catch (...) {
        return report(EIO, "a callback threw an exception");
    }
}

template <typename T>
T& required(T* pointer, const char* what) {
    if (!pointer)
        throw std::invalid_argument(fmt::format("{} is NULL", what));
    return *pointer;
}

template <typename T>
std::span<T> array_of(T* first, std::size_t size, const char* what) {
    return size == 0 ? std::span<T>() : std::span<T>(&required(first, what), size);
}

template <typename Handle>
auto& world_of(Handle* handle) {
    return required(handle, "the world").world;
}

template <typename Handle>
auto& swing_of(Handle* handle) {
    return required(handle, "the swing").swing;
}

sweep::Shape shape_of(const gestured_shape* pointer) {
    const gestured_shape& shape = required(pointer, "the shape");
    switch (shape.kind) {
    case GESTURED_SPHERE: return sweep::Sphere{shape.center, shape.radius};
    case GESTURED_CAPSULE: return sweep::Capsule{shape.a, shape.b, shape.radius};
    case GESTURED_BOX: {
        const auto& [x, y, z, w] = shape.rotation;
        const bool unset = x == 0 && y == 0 && z == 0 && w == 0;
        return sweep::Box{shape.center, shape.half_extents, {x, y, z, unset ? 1 : w}};
    }
    default: throw std::invalid_argument(fmt::format("{} is not a kind of shape", shape.kind));
    }
}

sweep::Filter filter_of(const gestured_filter* filter) {
    if (!filter)
        return {};
    return {filter->mask, array_of(filter->ignore, filter->ignore_count, "the list to ignore")};
}

sweep::Camera camera_of(const gestured_camera* pointer) {
    const gestured_camera& given = required(pointer, "the camera");
    if (given.depth < 0 || given.depth > GESTURED_DEPTH_ONE_TO_ZERO)
        throw std::invalid_argument(fmt::format("{} is not a range of depths", given.depth));
    return {std::to_array(given.view_projection), static_cast<sweep::Depth>(given.depth),
            given.y_down};
}

std::span<sweep::Hit> room_of(gestured_hit* hits, std::size_t capacity) {
    return array_of(hits, capacity, "the room for hits");
}

sweep::DrawLine pen_of(gestured_draw_line draw, void* user_data) {
    required(draw, "the callback");
    return [=](const sweep::Line& line) {
        draw(line.from, line.to, static_cast<int>(line.kind), user_data);
    };
}

int cast_into(const gestured_world* world, const sweep::Cast& cast, const gestured_filter* filter,
              gestured_hit* hits, std::size_t capacity) {
    return attempt(
        [&] { return world_of(world).cast_all(cast, room_of(hits, capacity), filter_of(filter)); });
}

} // namespace

const char* gestured_sweep_last_error() {
    return sweep_error.data();
}

gestured_world* gestured_world_new() {
    std::unique_ptr<gestured_world> made;
    attempt([&] { made = std::make_unique<gestured_world>(); });
    return made.release();
}

void gestured_world_free(gestured_world* world) {
    delete world;
}

int gestured_world_add(gestured_world* world, uint64_t id, const gestured_shape* shape,
                       uint32_t layers) {
    return attempt([&] { world_of(world).add(id, shape_of(shape), layers); });
}

int gestured_world_remove(gestured_world* world, uint64_t id) {
    return attempt([&] { world_of(world).remove(id); });
}

int gestured_world_move(gestured_world* world, uint64_t id, const gestured_shape* shape) {
    return attempt([&] { world_of(world).move(id, shape_of(shape)); });
}

int gestured_world_move_by(gestured_world* world, uint64_t id, gestured_vec3 travel) {
    return attempt([&] { world_of(world).move_by(id, travel); });
}

int gestured_world_teleport(gestured_world* world, uint64_t id, const gestured_shape* shape) {
    return attempt([&] { world_of(world).teleport(id, shape_of(shape)); });
}

int gestured_world_set_layers(gestured_world* world, uint64_t id, uint32_t layers) {
    return attempt([&] { world_of(world).set_layers(id, layers); });
}

int gestured_world_next_step(gestured_world* world) {
    return attempt([&] { world_of(world).next_step(); });
}

int gestured_world_optimize(gestured_world* world) {
    return attempt([&] { world_of(world).optimize(); });
}

bool gestured_world_contains(const gestured_world* world, uint64_t id) {
    return world != nullptr && world->world.contains(id);
}

size_t gestured_world_size(const gestured_world* world) {
    return world ? world->world.size() : 0;
}

int gestured_world_cast_ray(const gestured_world* world, gestured_vec3 from, gestured_vec3 to,
                            const gestured_filter* filter, gestured_hit* hits, size_t capacity) {
    return cast_into(world, sweep::Cast::ray(from, to), filter, hits, capacity);
}

int gestured_world_cast_sphere(const gestured_world* world, gestured_vec3 from, gestured_vec3 to,
                               double radius, const gestured_filter* filter, gestured_hit* hits,
                               size_t capacity) {
    return cast_into(world, sweep::Cast::sphere(from, to, radius), filter, hits, capacity);
}

int gestured_world_cast_capsule(const gestured_world* world, gestured_vec3 a, gestured_vec3 b,
                                double radius, gestured_vec3 travel, const gestured_filter* filter,
                                gestured_hit* hits, size_t capacity) {
    return cast_into(world, sweep::Cast::capsule({a, b, radius}, travel), filter, hits, capacity);
}

int gestured_world_pick(const gestured_world* world, const gestured_camera* camera,
                        gestured_picture_point point, const gestured_filter* filter,
                        gestured_hit* hits, size_t capacity) {
    return attempt([&] {
        return world_of(world).pick_all(camera_of(camera), point, room_of(hits, capacity),
                                        filter_of(filter));
    });
}

int gestured_world_slice(const gestured_world* world, const gestured_camera* camera,
                         const gestured_picture_point* path, size_t path_size,
                         const gestured_filter* filter, gestured_hit* hits, size_t capacity) {
    return attempt([&] {
        return world_of(world).slice(camera_of(camera), array_of(path, path_size, "the path"),
                                     room_of(hits, capacity), filter_of(filter));
    });
}

int gestured_world_slice_path(const gestured_world* world, const gestured_vec3* path,
                              size_t path_size, double radius, const gestured_filter* filter,
                              gestured_hit* hits, size_t capacity) {
    return attempt([&] {
        return world_of(world).slice(array_of(path, path_size, "the path"), radius,
                                     room_of(hits, capacity), filter_of(filter));
    });
}

gestured_swing* gestured_swing_new(const gestured_blade* blade) {
    std::unique_ptr<gestured_swing> made;
    attempt([&] {
        const gestured_blade& given = required(blade, "the blade");
        sweep::Blade converted{given.radius, given.earliest_only};
        if (given.sampled)
            converted.trace = {given.trace_amount, given.thickness};
        made = std::make_unique<gestured_swing>(gestured_swing{sweep::Swing(converted)});
    });
    return made.release();
}

void gestured_swing_free(gestured_swing* swing) {
    delete swing;
}

int gestured_swing_begin(gestured_swing* swing, gestured_vec3 hilt, gestured_vec3 tip) {
    return attempt([&] { swing_of(swing).begin({hilt, tip}); });
}

int gestured_swing_advance(gestured_swing* swing, const gestured_world* world, gestured_vec3 hilt,
                           gestured_vec3 tip, const gestured_turn* turn,
                           const gestured_filter* filter, const gestured_hit** hits) {
    return attempt([&] {
        const gestured_hit*& first = required(hits, "the pointer to the hits");
        sweep::Pose pose{hilt, tip};
        if (turn)
            pose.turn = {turn->pivot, turn->axis, turn->velocity, turn->angle_deg};
        const auto found = swing_of(swing).advance(world_of(world), pose, filter_of(filter));
        first = found.data();
        return found;
    });
}

int gestured_world_draw(const gestured_world* world, gestured_draw_line draw, void* user_data) {
    return attempt([&] { world_of(world).draw(pen_of(draw, user_data)); });
}

int gestured_swing_draw(const gestured_swing* swing, gestured_draw_line draw, void* user_data) {
    return attempt([&] { swing_of(swing).draw(pen_of(draw, user_data)); });
}

int gestured_cast_draw(gestured_vec3 a, gestured_vec3 b, double radius, gestured_vec3 travel,
                       gestured_draw_line draw, void* user_data) {
    return attempt([&] { sweep::draw({{a, b, radius}, travel}, pen_of(draw, user_data)); });
}

int gestured_hit_draw(const gestured_hit* hit, double size, gestured_draw_line draw,
                      void* user_data) {
    return attempt([&] { sweep::draw(required(hit, "the hit"), size, pen_of(draw, user_data)); });
}
