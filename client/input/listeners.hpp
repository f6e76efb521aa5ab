#pragma once

#include <gestured/registration.hpp>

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

    /// Whether it is sure to claim all that lands in its area.
    bool claims_area() const {
        return options.claims && options.area && !options.finger && !options.owner;
    }

    /// Calls back if it is still alive.
    void call(const InputEvent& event);
    /// Lets go of what the callback captured, as soon as it is not running.
    void retire();
};

/// One with a binding's options.
Listener binding_of(const BindOptions& options, Callback callback);

using ListenerList = std::vector<std::shared_ptr<Listener>>;

/// Everyone who is registered, sorted so that finding an event's audience looks at no other
/// binding. Sorting and erasing are put off, so that a burst of changes costs one pass.
class Listeners {
public:
    Listeners() = default;
    Listeners(const Listeners&) = delete;
    Listeners& operator=(const Listeners&) = delete;
    ~Listeners() { clear(); }

    /// Throws InvalidInput for one that could never be called.
    std::shared_ptr<Listener> add(Listener listener);
    void remove(Listener& listener);
    void clear();
    /// Call once a frame. It looks at one listener, and if its owner is gone frees all such.
    void collect() {
        if (any_owned_ && !entries_.empty())
            collect_owned();
    }

    /// Replaces `audience` with those who want what `first` begins, in the order they hear it.
    void find(const InputEvent& first, bool paused, ListenerList& audience);
    std::vector<Rect> claimed_areas(bool paused) const;
    bool names_zone(std::string_view zone) const;

    /// Called, where it may not throw, when one with `claims_area` comes or goes.
    std::function<void()> on_claims_changed = [] {};

private:
    struct Entry {
        std::uint64_t key;
        std::shared_ptr<Listener> listener;
    };

    void erase_removed();
    void collect_owned();
    void remove_ownerless();

    std::vector<Entry> entries_;
    bool sorted_ = true;
    std::size_t removed_ = 0; ///< Of the entries
    bool any_owned_ = false;
    std::size_t next_collection_ = 0; ///< At this many entries, even if no frame comes
    std::uint32_t probe_ = 0;         ///< A place among the entries, as a share of 2^32
    std::uint64_t last_serial_ = 0;
};

} // namespace gestured::client
