#include "client/c_boundary/errors.hpp"
#include "client/c_boundary/sized.hpp"
#include "client/input/c_types.hpp"

#include <gestured/controls.h>
#include <gestured/controls.hpp>

struct gestured_button : gestured::controls::Button {};
struct gestured_joystick : gestured::controls::Joystick {};
struct gestured_camera2d : gestured::controls::Camera2D {};
struct gestured_predictor : gestured::controls::Predictor {};

namespace gestured::controls {
namespace {

using client::callback_from_c;
using client::from_c;

ButtonOptions from_c(const gestured_button_options& options) {
    return {.area = from_c(options.area),
            .on_press = callback_from_c(options.on_press, options.user_data),
            .on_click = callback_from_c(options.on_click, options.user_data),
            .priority = options.priority,
            .when_paused = options.when_paused};
}

JoystickOptions from_c(const gestured_joystick_options& options) {
    JoystickOptions result{.area = from_c(options.area),
                           .radius = options.radius,
                           .floating = options.floating,
                           .priority = options.priority,
                           .when_paused = options.when_paused};
    if (options.dead_zone != 0)
        result.dead_zone = std::max(options.dead_zone, 0.0);
    return result;
}

CameraOptions from_c(const gestured_camera2d_options& options) {
    CameraOptions result{.view = from_c(options.view),
                         .edge_margin = options.edge_margin,
                         .edge_speed = options.edge_speed,
                         .accepts = callback_from_c(options.accepts, options.user_data)};
    if (const Rect bounds = from_c(options.bounds); bounds != Rect{})
        result.bounds = bounds;
    if (options.min_zoom != 0)
        result.min_zoom = options.min_zoom;
    if (options.max_zoom != 0)
        result.max_zoom = options.max_zoom;
    if (options.inertia_us != 0)
        result.inertia = std::max(Duration(options.inertia_us), Duration::zero());
    for (const gestured_rect& area :
         c::array_of(options.no_scroll, options.no_scroll_count, "no_scroll"))
        result.no_scroll.push_back(from_c(area));
    return result;
}

template <typename Options>
auto options_from_c(const Options* options, std::size_t size) {
    return from_c(c::read_sized(options, size));
}

} // namespace
} // namespace gestured::controls

using namespace gestured::c;
using gestured::client::to_c;
using gestured::client::unwrap;
using gestured::controls::options_from_c;

gestured_button* gestured_button_new_sized(gestured_input* input,
                                           const gestured_button_options* options, size_t size) {
    return guarded_new<gestured_button>(
        [&] { return gestured::controls::Button(unwrap(input), options_from_c(options, size)); });
}

void gestured_button_free(gestured_button* button) {
    delete button;
}

bool gestured_button_down(const gestured_button* button) {
    return button != nullptr && button->down();
}

gestured_joystick* gestured_joystick_new_sized(gestured_input* input,
                                               const gestured_joystick_options* options,
                                               size_t size) {
    return guarded_new<gestured_joystick>(
        [&] { return gestured::controls::Joystick(unwrap(input), options_from_c(options, size)); });
}

void gestured_joystick_free(gestured_joystick* joystick) {
    delete joystick;
}

int gestured_joystick_read_sized(const gestured_joystick* joystick, gestured_joystick_state* state,
                                 size_t size) {
    return guarded([&] {
        const auto& [held, tilt, centre, knob] = non_null(joystick, "the joystick")->state();
        write_sized(gestured_joystick_state{held, to_c(tilt), to_c(centre), to_c(knob)},
                    non_null(state, "state"), size);
    });
}

gestured_camera2d* gestured_camera2d_new_sized(gestured_input* input,
                                               const gestured_camera2d_options* options,
                                               size_t size) {
    return guarded_new<gestured_camera2d>(
        [&] { return gestured::controls::Camera2D(unwrap(input), options_from_c(options, size)); });
}

void gestured_camera2d_free(gestured_camera2d* camera) {
    delete camera;
}

int gestured_camera2d_set_options_sized(gestured_camera2d* camera,
                                        const gestured_camera2d_options* options, size_t size) {
    return guarded(
        [&] { non_null(camera, "the camera")->set_options(options_from_c(options, size)); });
}

int gestured_camera2d_update(gestured_camera2d* camera, int64_t now_us) {
    return guarded([&] { non_null(camera, "the camera")->update(gestured::Time(now_us)); });
}

bool gestured_camera2d_moving(const gestured_camera2d* camera) {
    return camera != nullptr && camera->moving();
}

double gestured_camera2d_zoom(const gestured_camera2d* camera) {
    return camera != nullptr ? camera->zoom() : 0;
}

gestured_point gestured_camera2d_to_view(const gestured_camera2d* camera, gestured_point world) {
    return camera != nullptr ? to_c(camera->to_view({world.x, world.y})) : gestured_point{};
}

gestured_point gestured_camera2d_to_world(const gestured_camera2d* camera, gestured_point view) {
    return camera != nullptr ? to_c(camera->to_world({view.x, view.y})) : gestured_point{};
}

int gestured_camera2d_look_at(gestured_camera2d* camera, gestured_point world, double zoom) {
    return guarded([&] {
        non_null(camera, "the camera")
            ->look_at({world.x, world.y}, zoom != 0 ? std::optional(zoom) : std::nullopt);
    });
}

int gestured_camera2d_set_pointer(gestured_camera2d* camera, const gestured_point* pointer) {
    return guarded([&] {
        non_null(camera, "the camera")
            ->set_pointer(pointer != nullptr
                              ? std::optional(gestured::Point{pointer->x, pointer->y})
                              : std::nullopt);
    });
}

gestured_predictor* gestured_predictor_new(gestured_input* input) {
    return guarded_new<gestured_predictor>(
        [&] { return gestured::controls::Predictor(unwrap(input)); });
}

void gestured_predictor_free(gestured_predictor* predictor) {
    delete predictor;
}

bool gestured_predictor_position(const gestured_predictor* predictor, uint64_t touch,
                                 int64_t now_us, int64_t ahead_us, gestured_point* position) {
    if (predictor == nullptr || position == nullptr)
        return false;
    const auto found =
        predictor->position(touch, gestured::Time(now_us), gestured::Duration(ahead_us));
    if (found)
        *position = to_c(*found);
    return found.has_value();
}
