#pragma once

// Between the structs of the C API and their C++ counterparts. Bad values throw InvalidInput.

#include "client/c_boundary/errors.hpp"

#include <gestured/input.h>
#include <gestured/input.hpp>

struct gestured_input {
    gestured::Input input;
    std::vector<std::byte> events; ///< At the caller's stride
};

namespace gestured::client {

inline Input& unwrap(gestured_input* input) {
    return c::non_null(input, "the input")->input;
}

inline gestured_point to_c(Point point) {
    return {point.x, point.y};
}

gestured_device to_c(const DeviceInfo& device);

// Events and fingers have one layout in both languages.
static_assert(sizeof(gestured_event) == sizeof(InputEvent) &&
              sizeof(gestured_finger) == sizeof(InputFinger));

/// Empty for NULL.
template <typename Result>
std::function<Result(const InputEvent&)>
callback_from_c(Result (*callback)(const gestured_event*, void*), void* user_data) {
    if (callback == nullptr)
        return {};
    return [=](const InputEvent& event) {
        return callback(reinterpret_cast<const gestured_event*>(&event), user_data);
    };
}

template <typename Vector = Point>
Rectangle<Vector> from_c(const gestured_rect& rect) {
    return {{rect.x, rect.y}, {rect.width, rect.height}};
}

/// Zero stands for the default.
InputOptions from_c(const gestured_input_options& options);
Viewport from_c(const gestured_viewport& viewport);
BindOptions from_c(const gestured_bind_options& options);
TouchOptions from_c(const gestured_touch_options& options);
InputZone from_c(const gestured_zone& zone);
ConsumedGesture from_c(const gestured_consumed_gesture& gesture);

} // namespace gestured::client
