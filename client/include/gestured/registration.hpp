#pragma once

#include <gestured/input_event.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace gestured {

/// The phases that a callback wants. Combine them with `|`.
enum class On : std::uint8_t {
    pressed = 1,  ///< `begin`
    updated = 2,  ///< `update`
    released = 4, ///< `end` or `cancel`; see InputEvent::cancelled
    any = pressed | updated | released,

    started = pressed,
    down = pressed,
    move = updated,
    up = released,
};

constexpr On operator|(On a, On b) {
    return static_cast<On>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

inline constexpr std::uint32_t any_fingers = 0;

/// The event lasts until the callback returns.
using Callback = std::function<void(const InputEvent&)>;

/// An object that a callback belongs to. It is held only during a call, and once it is gone the
/// callback is unregistered, and soon freed.
using Owner = std::optional<std::weak_ptr<const void>>;

struct BindOptions {
    std::optional<std::string> zone{}; ///< Only in this zone; "" is outside every zone
    bool when_paused = false;          ///< Also while paused
    Owner owner{};
};

struct TouchOptions {
    int priority = 0;                      ///< Higher hears first; among equals, the earlier does
    std::optional<std::uint32_t> finger{}; ///< Only the finger with this index
    std::optional<Rect> area{};            ///< Only touches that land here
    bool claims = false;                   ///< Claims every touch that it gets; see Input::claim
    bool when_paused = false;              ///< Also while paused
    Owner owner{};
};

namespace client {
struct Listener;
}

/// Keeps a callback registered, and unregisters it when destroyed. It owns nothing: it may outlive
/// the Input, and the callback, with all that it captured, goes when either of them does.
class GESTURED_EXPORT Registration {
public:
    Registration() = default;
    Registration(Registration&&) noexcept = default;
    Registration& operator=(Registration&& other) noexcept;
    ~Registration();

    /// Unregisters now. The callback is not called again, not even for the event under way.
    void reset() noexcept;
    /// Leaves the callback registered for the life of the Input.
    void detach() noexcept;
    /// Whether there is a callback that can still be called.
    explicit operator bool() const noexcept;

private:
    friend class Input;
    explicit Registration(std::weak_ptr<client::Listener> listener)
        : listener_(std::move(listener)) {}

    std::weak_ptr<client::Listener> listener_;
};

} // namespace gestured
