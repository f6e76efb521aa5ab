#pragma once

#include <gestured/registration.hpp>

#include <map>
#include <set>
#include <vector>

namespace gestured::client {

class Listeners;

/// A binding or a touch recipient. Open gestures may hold on to one that is unregistered.
struct Listener {
    Type type = Type::touch;
    std::uint32_t fingers = any_fingers;
    On phases = On::any;
    std::optional<std::string> zone;
    TouchOptions options; ///< A binding has only `when_paused` and `owner`
    Callback callback;

    std::uint64_t serial = 0;
    Listeners* registry = nullptr; ///< Null once unregistered
    bool running = false;

    bool wants(On phase) const {
        return (static_cast<unsigned>(phases) & static_cast<unsigned>(phase)) != 0;
    }
    bool alive() const {
        return registry != nullptr && !(options.owner && options.owner->expired());
    }
    bool hears_before(const Listener& other) const {
        return options.priority != other.options.priority
                   ? options.priority > other.options.priority
                   : serial < other.serial;
    }

    /// Calls back if it is still alive.
    void call(const InputEvent& event);
    /// Lets go of what the callback captured, as soon as it is not running.
    void retire();
};

using Audience = std::vector<std::shared_ptr<Listener>>;

/// Everyone who is registered, filed so that finding an event's audience looks at no other binding.
class Listeners {
public:
    Listeners() = default;
    Listeners(const Listeners&) = delete;
    Listeners& operator=(const Listeners&) = delete;
    ~Listeners() { clear(); }

    /// Throws InvalidInput for one that could never be called.
    std::shared_ptr<Listener> add(Listener listener);
    void remove(const std::shared_ptr<Listener>& listener);
    void clear();

    /// Replaces `audience` with those who want what `first` begins, in the order they hear it.
    void find(const InputEvent& first, bool paused, Audience& audience) const;

private:
    struct HearsBefore {
        bool operator()(const std::shared_ptr<Listener>& a,
                        const std::shared_ptr<Listener>& b) const {
            return a->hears_before(*b);
        }
    };
    using ByZone = std::map<std::optional<std::string>,
                            std::set<std::shared_ptr<Listener>, HearsBefore>, std::less<>>;

    static constexpr std::size_t shelf_of(Type type, std::uint32_t fingers, bool when_paused) {
        return (static_cast<std::size_t>(type) * (max_fingers + 1) + fingers) * 2 +
               (when_paused ? 1 : 0);
    }
    ByZone& shelf_for(const Listener& listener) {
        return shelves_[shelf_of(listener.type, listener.fingers, listener.options.when_paused)];
    }

    std::vector<ByZone> shelves_{shelf_of(Type::touch, max_fingers, true) + 1};
    std::uint64_t last_serial_ = 0;
};

} // namespace gestured::client
