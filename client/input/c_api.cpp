#include "client/c_boundary/errors.hpp"
#include "client/c_boundary/sized.hpp"
#include "client/input/c_types.hpp"
#include "client/shapes/c_shapes.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"
#include "protocol/model/names.hpp"

struct gestured_registration {
    gestured::Registration registration;
};

namespace {

using namespace gestured::c;
using gestured::last_value;
using gestured::client::to_c;
using gestured::client::unwrap;

template <typename T>
auto from_c(const T* array, std::size_t size, std::size_t index = 0) {
    return gestured::client::from_c(read_sized(array, size, index));
}

gestured::Callback wrap(gestured_callback callback, void* user_data) {
    return gestured::client::callback_from_c(non_null(callback, "the callback"), user_data);
}

template <typename Enum>
const char* word_for(int value, Enum last = last_value<Enum>) {
    const bool known = value >= 0 && value <= static_cast<int>(last);
    return known ? to_string(static_cast<Enum>(value)).data() : "";
}

} // namespace

const char* gestured_last_error() {
    return gestured_error_text.data();
}

const char* gestured_type_name(int type) {
    return word_for<gestured::Type>(type);
}

const char* gestured_phase_name(int phase) {
    return word_for<gestured::Phase>(phase);
}

const char* gestured_direction_name(int direction) {
    return word_for<gestured::Direction>(direction);
}

const char* gestured_edge_name(int edge) {
    return word_for<gestured::Edge>(edge);
}

const char* gestured_state_name(int state) {
    return word_for(state, gestured::ConnectionState::active);
}

gestured_input* gestured_input_new_sized(const gestured_input_options* options, size_t size) {
    return guarded_new<gestured_input>([&] { return gestured::Input(from_c(options, size)); });
}

void gestured_input_free(gestured_input* input) {
    delete input;
}

int gestured_input_dispatch(gestured_input* input) {
    return guarded([&] { unwrap(input).dispatch(); });
}

int gestured_input_poll_sized(gestured_input* input, const gestured_event** events, size_t size) {
    return guarded([&] {
        *non_null(events, "events") = nullptr;
        const auto polled = unwrap(input).poll();
        // So it is, too, if a callback has freed the input.
        if (polled.empty())
            return 0;
        input->events.resize(std::max(input->events.size(), polled.size() * size));
        for (std::size_t i = 0; i < polled.size(); ++i)
            write_sized(polled[i], input->events.data(), size, i);
        *events = reinterpret_cast<const gestured_event*>(input->events.data());
        return static_cast<int>(polled.size());
    });
}

int gestured_input_fd(gestured_input* input) {
    return guarded([&] { return unwrap(input).fd(); });
}

int gestured_input_wait(gestured_input* input, int timeout_ms) {
    return guarded([&] { unwrap(input).wait(std::chrono::milliseconds(timeout_ms)); });
}

int64_t gestured_input_now(const gestured_input* input) {
    return input != nullptr ? input->input.now().count() : 0;
}

gestured_registration* gestured_input_bind_sized(gestured_input* input, int type, uint32_t fingers,
                                                 int phases, gestured_callback callback,
                                                 void* user_data,
                                                 const gestured_bind_options* options,
                                                 size_t size) {
    return guarded_new<gestured_registration>([&] {
        return unwrap(input).bind(enum_of(type, last_value<gestured::Type>, "type"), fingers,
                                  enum_of(phases, gestured::On::any, "phases"),
                                  wrap(callback, user_data), from_c(options, size));
    });
}

int gestured_input_set_shapes(gestured_input* input, const gestured_shapes* shapes) {
    return guarded([&] { unwrap(input).set_shapes(non_null(shapes, "shapes")->set); });
}

gestured_registration* gestured_input_bind_shape_sized(gestured_input* input, const char* name,
                                                       gestured_shape_callback callback,
                                                       void* user_data,
                                                       const gestured_bind_options* options,
                                                       size_t size) {
    const auto call = [callback, user_data](const gestured::ShapeEvent& shape) {
        const auto [origin, extent] = shape.bounds;
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it ends in a NUL
        const char* const name_text = shape.name.data();
        const gestured_shape_event event{name_text,
                                         shape.score,
                                         to_c(shape.position),
                                         to_c(shape.start),
                                         {origin.x, origin.y, extent.x, extent.y},
                                         shape.time.count(),
                                         shape.duration.count(),
                                         shape.device,
                                         shape.strokes,
                                         shape.zone.c_str()};
        callback(&event, user_data);
    };
    return guarded_new<gestured_registration>([&] {
        non_null(callback, "the callback");
        return unwrap(input).bind_shape(non_null(name, "name"), call, from_c(options, size));
    });
}

gestured_registration* gestured_input_on_touch_sized(gestured_input* input, int phases,
                                                     gestured_callback callback, void* user_data,
                                                     const gestured_touch_options* options,
                                                     size_t size) {
    return guarded_new<gestured_registration>([&] {
        return unwrap(input).on_touch(enum_of(phases, gestured::On::any, "phases"),
                                      wrap(callback, user_data), from_c(options, size));
    });
}

int gestured_input_claim(gestured_input* input) {
    return guarded([&] { unwrap(input).claim(); });
}

int gestured_input_on_warning(gestured_input* input, void (*handler)(const char*, void*),
                              void* user_data) {
    return guarded([&] {
        unwrap(input).on_warning([=](std::string_view line) {
            if (handler != nullptr)
                handler(std::string(line).c_str(), user_data);
        });
    });
}

void gestured_registration_free(gestured_registration* registration) {
    delete registration;
}

bool gestured_input_is_down(const gestured_input* input, int type, uint32_t fingers,
                            const char* zone) {
    const auto where = zone != nullptr ? std::optional<std::string_view>(zone) : std::nullopt;
    return input != nullptr &&
           input->input.is_down(static_cast<gestured::Type>(type), fingers, where);
}

bool gestured_input_touching(const gestured_input* input) {
    return input != nullptr && input->input.touching();
}

gestured_point gestured_input_location(const gestured_input* input) {
    return input != nullptr ? to_c(input->input.location()) : gestured_point{};
}

size_t gestured_input_fingers_sized(const gestured_input* input, gestured_finger* fingers,
                                    size_t capacity, size_t size) {
    if (input == nullptr)
        return 0;
    const auto down = input->input.fingers();
    for (std::size_t i = 0; fingers != nullptr && i < std::min(capacity, down.size()); ++i)
        write_sized(down[i], fingers, size, i);
    return down.size();
}

int gestured_input_set_options_sized(gestured_input* input, const gestured_input_options* options,
                                     size_t size) {
    return guarded([&] { unwrap(input).set_options(from_c(options, size)); });
}

int gestured_input_set_viewport_sized(gestured_input* input, const gestured_viewport* viewport,
                                      size_t size) {
    return guarded([&] { unwrap(input).set_viewport(from_c(viewport, size)); });
}

int gestured_viewport_picture_sized(const gestured_viewport* viewport, gestured_rect* picture,
                                    size_t size) {
    return guarded([&] {
        const auto [origin, extent] = from_c(viewport, size).picture();
        *non_null(picture, "picture") = {origin.x, origin.y, extent.x, extent.y};
    });
}

int gestured_input_set_zones_sized(gestured_input* input, const gestured_zone* zones, size_t count,
                                   size_t size) {
    return guarded([&] {
        // One more than the limit is enough to be refused.
        std::array<gestured::InputZone, gestured::max_input_zones + 1> converted;
        count = std::min(count, converted.size());
        for (std::size_t i = 0; i < count; ++i)
            converted[i] = from_c(non_null(zones, "zones"), size, i);
        unwrap(input).set_zones(std::span(converted).first(count));
    });
}

int gestured_input_set_consumed_sized(gestured_input* input,
                                      const gestured_consumed_gesture* gestures, size_t count,
                                      size_t size) {
    return guarded([&] {
        std::array<gestured::ConsumedGesture, gestured::max_claims + 1> converted;
        count = std::min(count, converted.size());
        for (std::size_t i = 0; i < count; ++i)
            converted[i] = from_c(non_null(gestures, "gestures"), size, i);
        unwrap(input).set_consumed(std::span(converted).first(count));
    });
}

int gestured_input_set_paused(gestured_input* input, bool paused) {
    return guarded([&] { unwrap(input).set_paused(paused); });
}

bool gestured_input_paused(const gestured_input* input) {
    return input != nullptr && input->input.paused();
}

int gestured_input_set_ignoring(gestured_input* input, bool ignoring) {
    return guarded([&] { unwrap(input).set_ignoring(ignoring); });
}

bool gestured_input_ignoring(const gestured_input* input) {
    return input != nullptr && input->input.ignoring();
}

int gestured_input_state(const gestured_input* input) {
    return input != nullptr ? static_cast<int>(input->input.state()) : 0;
}

const char* gestured_input_reason(const gestured_input* input) {
    return input != nullptr ? input->input.reason().c_str() : "";
}

uint64_t gestured_input_losses(const gestured_input* input) {
    return input != nullptr ? input->input.losses() : 0;
}

size_t gestured_input_devices_sized(const gestured_input* input, gestured_device* devices,
                                    size_t capacity, size_t size) {
    if (input == nullptr)
        return 0;
    const auto all = input->input.devices();
    for (std::size_t i = 0; devices != nullptr && i < std::min(capacity, all.size()); ++i)
        write_sized(to_c(all[i]), devices, size, i);
    return all.size();
}

int gestured_input_threshold(const gestured_input* input, uint32_t device, const char* name,
                             double* value) {
    return guarded([&] {
        const auto all = non_null(input, "the input")->input.thresholds(device);
        const auto found = all.find(non_null(name, "the name"));
        if (found == all.end())
            throw gestured::InvalidInput("unknown threshold {}", gestured::quote(name));
        *non_null(value, "value") = found->second;
    });
}

bool gestured_input_hears_touchscreen(const gestured_input* input) {
    return input != nullptr && input->input.hears_touchscreen();
}

int gestured_input_feed(gestured_input* input, int what, int64_t id, double x, double y,
                        int64_t time_us) {
    return guarded([&] {
        const auto time =
            time_us == GESTURED_NOW ? std::nullopt : std::optional(gestured::Time(time_us));
        unwrap(input).feed(enum_of(what, gestured::Feed::cancel, "what"), id, {x, y}, time);
    });
}

int gestured_input_advance(gestured_input* input, int64_t now_us) {
    return guarded([&] { unwrap(input).advance(gestured::Time(now_us)); });
}
