#pragma once

#include "client/gesturectl/bindings/binding.hpp"

#include <functional>

namespace gestured::ctl {

/// Decides which bindings fire, and when. It is pure: events and time in, calls to `fire` out.
class Matcher {
public:
    using Fire = std::function<void(const Binding&, const Event&)>;

    /// `hears_touches` says whether `touch` events will be fed as well.
    Matcher(Bindings bindings, bool hears_touches, Fire fire);

    void feed(const Event& event, std::string_view device_name);

    /// When `advance` should next be called if no event comes first.
    std::optional<Time> deadline() const;
    void advance(Time now);

private:
    using Selection = std::vector<std::size_t>;
    enum class FireMode : std::uint8_t { once, each_stretch };

    /// A binding that fires at `due`, unless its hold ends or its tap is followed by another.
    struct Waiting {
        Time due;
        std::size_t binding;
        Event event;
    };

    /// Where a repeating binding's last stretch of an open swipe ended.
    struct Repeat {
        std::uint64_t swipe;
        std::size_t binding;
        Millimetres travel;
    };

    void on_tap(const Event& tap);
    void on_touch(const Event& touch);
    void on_hold(const Event& hold);
    void on_movement(const Event& event);
    void fire_stretches(Repeat& progress, const Event& swipe) const;

    /// The bindings that fire this way and match, less those that give way to a more exact one.
    Selection select(const Event& event, FireMode mode = FireMode::once) const;
    bool could_become_multi_tap(Event tap) const;
    void fire(std::size_t binding, Event event) const;

    Bindings bindings_;
    bool hears_touches_;
    Fire fire_;
    std::string device_name_; ///< Of the event being fed
    std::vector<Waiting> waiting_;
    std::vector<Repeat> repeats_;
};

} // namespace gestured::ctl
