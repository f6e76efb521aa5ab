#include "client/input/c_types.hpp"

#include <algorithm>
#include <cerrno>

struct gestured_input {
    gestured::Input input;
    std::vector<gestured_event> events;
};

struct gestured_registration {
    gestured::Registration registration;
};

namespace {

using gestured::client::enum_from_c;
using gestured::client::from_c;
using gestured::client::non_null;
using gestured::client::to_c;

/// Of fixed size, so that reporting a lack of memory needs none.
thread_local std::array<char, 512> last_error;

int fail(int error, std::string_view message) {
    last_error[message.copy(last_error.data(), last_error.size() - 1)] = '\0';
    errno = error;
    return -error;
}

/// Returns what `work` does, or 0 if that is nothing, or a negative errno if it throws.
template <typename Work>
int guarded(Work work) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return 0;
        } else {
            return work();
        }
    } catch (const std::invalid_argument& error) {
        return fail(EINVAL, error.what());
    } catch (const std::system_error& error) {
        return fail(error.code().value() > 0 ? error.code().value() : EIO, error.what());
    } catch (const std::bad_alloc&) {
        return fail(ENOMEM, "out of memory");
    } catch (const std::exception& error) {
        return fail(EIO, error.what());
    } catch (...) {
        return fail(EIO, "a callback threw an exception");
    }
}

/// Returns a new T that holds what `make` returns, or null if it throws.
template <typename T, typename Make>
T* guarded_new(Make make) noexcept {
    T* made = nullptr;
    guarded([&] { made = new T{make()}; }); // NOLINT(bugprone-unhandled-exception-at-new)
    return made;
}

gestured::Input& unwrap(gestured_input* input) {
    return non_null(input, "the input")->input;
}

gestured::Callback wrap(gestured_callback callback, void* user_data) {
    non_null(callback, "the callback");
    return [callback, user_data](const gestured::InputEvent& event) {
        gestured_event converted;
        to_c(event, converted);
        callback(&converted, user_data);
    };
}

template <typename Enum>
const char* word_for(int value, Enum last) {
    const bool known = value >= 0 && value <= static_cast<int>(last);
    return known ? to_string(static_cast<Enum>(value)).data() : "";
}

} // namespace

const char* gestured_last_error() {
    return last_error.data();
}

const char* gestured_type_name(int type) {
    return word_for(type, gestured::Type::touch);
}

const char* gestured_phase_name(int phase) {
    return word_for(phase, gestured::Phase::cancel);
}

const char* gestured_direction_name(int direction) {
    return word_for(direction, gestured::Direction::down);
}

const char* gestured_edge_name(int edge) {
    return word_for(edge, gestured::Edge::bottom);
}

const char* gestured_state_name(int state) {
    return word_for(state, gestured::ConnectionState::active);
}

gestured_input* gestured_input_new(const gestured_input_options* options) {
    return guarded_new<gestured_input>([&] { return gestured::Input(from_c(options)); });
}

void gestured_input_free(gestured_input* input) {
    delete input;
}

int gestured_input_dispatch(gestured_input* input) {
    return guarded([&] { unwrap(input).dispatch(); });
}

int gestured_input_poll(gestured_input* input, const gestured_event** events) {
    return guarded([&] {
        *non_null(events, "events") = nullptr;
        const auto polled = unwrap(input).poll();
        // So it is, too, if a callback has freed the input.
        if (polled.empty())
            return 0;
        input->events.resize(std::max(input->events.size(), polled.size()));
        for (std::size_t i = 0; i < polled.size(); ++i)
            to_c(polled[i], input->events[i]);
        *events = input->events.data();
        return static_cast<int>(polled.size());
    });
}

int gestured_input_fd(gestured_input* input) {
    return guarded([&] { return unwrap(input).fd(); });
}

int gestured_input_wait(gestured_input* input, int timeout_ms) {
    return guarded([&] { unwrap(input).wait(std::chrono::milliseconds(timeout_ms)); });
}

gestured_registration* gestured_input_bind(gestured_input* input, int type, uint32_t fingers,
                                           int phases, gestured_callback callback, void* user_data,
                                           const gestured_bind_options* options) {
    return guarded_new<gestured_registration>([&] {
        return unwrap(input).bind(enum_from_c(type, gestured::Type::touch, "type"), fingers,
                                  enum_from_c(phases, gestured::On::any, "phases"),
                                  wrap(callback, user_data), from_c(options));
    });
}

gestured_registration* gestured_input_on_touch(gestured_input* input, int phases,
                                               gestured_callback callback, void* user_data,
                                               const gestured_touch_options* options) {
    return guarded_new<gestured_registration>([&] {
        return unwrap(input).on_touch(enum_from_c(phases, gestured::On::any, "phases"),
                                      wrap(callback, user_data), from_c(options));
    });
}

int gestured_input_claim(gestured_input* input) {
    return guarded([&] { unwrap(input).claim(); });
}

void gestured_registration_free(gestured_registration* registration) {
    delete registration;
}

bool gestured_input_is_down(const gestured_input* input, int type, uint32_t fingers,
                            const char* zone) {
    const auto where = zone != nullptr ? std::optional<std::string_view>(zone) : std::nullopt;
    return input != nullptr && type >= GESTURED_TAP && type <= GESTURED_TOUCH &&
           input->input.is_down(static_cast<gestured::Type>(type), fingers, where);
}

bool gestured_input_touching(const gestured_input* input) {
    return input != nullptr && input->input.touching();
}

gestured_point gestured_input_location(const gestured_input* input) {
    return input != nullptr ? to_c(input->input.location()) : gestured_point{};
}

size_t gestured_input_fingers(const gestured_input* input, gestured_finger* fingers,
                              size_t capacity) {
    if (input == nullptr)
        return 0;
    const auto down = input->input.fingers();
    for (std::size_t i = 0; fingers != nullptr && i < std::min(capacity, down.size()); ++i)
        fingers[i] = {down[i].id, down[i].index, to_c(down[i].position), to_c(down[i].start)};
    return down.size();
}

int gestured_input_set_options(gestured_input* input, const gestured_input_options* options) {
    return guarded([&] { unwrap(input).set_options(from_c(options)); });
}

int gestured_input_set_viewport(gestured_input* input, const gestured_viewport* viewport) {
    return guarded([&] { unwrap(input).set_viewport(from_c(viewport)); });
}

int gestured_viewport_picture(const gestured_viewport* viewport, gestured_rect* picture) {
    return guarded([&] {
        const auto [origin, size] = from_c(viewport).picture();
        *non_null(picture, "picture") = {origin.x, origin.y, size.x, size.y};
    });
}

int gestured_input_set_zones(gestured_input* input, const gestured_zone* zones, size_t count) {
    return guarded([&] {
        // One more than the limit is enough to be refused.
        std::array<gestured::InputZone, gestured::max_input_zones + 1> converted;
        const auto given =
            gestured::client::array_from_c(zones, std::min(count, converted.size()), "zones");
        for (std::size_t i = 0; i < given.size(); ++i)
            converted[i] = from_c(given[i]);
        unwrap(input).set_zones(std::span(converted).first(given.size()));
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

int gestured_input_feed(gestured_input* input, int what, int64_t id, double x, double y,
                        int64_t time_us) {
    return guarded([&] {
        const auto time =
            time_us == GESTURED_NOW ? std::nullopt : std::optional(gestured::Time(time_us));
        unwrap(input).feed(enum_from_c(what, gestured::Feed::cancel, "what"), id, {x, y}, time);
    });
}

int gestured_input_advance(gestured_input* input, int64_t now_us) {
    return guarded([&] { unwrap(input).advance(gestured::Time(now_us)); });
}
