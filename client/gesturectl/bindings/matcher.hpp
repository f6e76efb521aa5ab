#pragma once

#include "client/gesturectl/bindings/repeater.hpp"
#include "client/shapes/tracker.hpp"

#include <map>
#include <memory>

namespace gestured::ctl {

/// Decides which bindings fire, and when. It is pure: events and time in, calls to `fire` out.
///
/// It remembers gestures and not bindings, so those under way outlast a change of the file.
class Matcher {
public:
    /// `due` is the event's time, or for a tap that waited, when it stopped waiting.
    using Fire = std::function<void(const Binding&, const Event&, Time due)>;

    explicit Matcher(Fire fire) : fire_(std::move(fire)) {}

    /// `hears_touches` says whether `touch` events will be fed as well.
    void set_bindings(Bindings bindings, bool hears_touches);

    /// `device` is the event's, as the daemon lists it.
    void feed(const Event& event, const Device& device);

    /// When `advance` should next be called if no event comes first.
    std::optional<Time> deadline() const;
    void advance(Time now);

    /// For when `active` might go unheard: stops timing longer idleness.
    void forget_idleness();

private:
    /// A tap that fires at `due` unless another follows it, or a hold or idleness whose next
    /// binding fires then unless it ends.
    struct Waiting {
        Time due;
        Event event;
        Device device;
        Duration fired_through{-1}; ///< After the event's time
    };

    std::optional<Time> first_due() const;
    void on_stroke(const Event& event, const Device& device);
    void fire_shapes(Time due);
    void on_tap(const Event& tap, const Device& device);
    void on_touch(const Event& touch);
    void on_movement(const Event& event, const Device& device);

    /// For a hold or idleness: fires the bindings whose time is `due`, and finds the next time.
    void fire_timed(Waiting& waiting) const;
    void schedule(Waiting& waiting) const;

    Duration multi_tap(const Device& device) const;
    Device as_viewed(Device device) const;
    void fire_all(Selection selection, const Event& event, Time due) const;
    void fire(const Binding& binding, Event event, Time due) const;

    Fire fire_;
    std::unique_ptr<Selector> selector_ = std::make_unique<Selector>(Bindings{});
    bool hears_touches_ = false;
    std::vector<Waiting> waiting_;
    std::vector<Repeater> movements_;
    shapes::Tracker tracker_;
    std::vector<shapes::DrawnShape> drawn_;
    std::map<std::uint32_t, Device> drawn_on_;
};

} // namespace gestured::ctl
