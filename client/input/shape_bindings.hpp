#pragma once

#include "client/input/sources.hpp"
#include "client/shapes/tracker.hpp"

namespace gestured::client {

/// Follows the strokes among an Input's events, and calls back for the shapes that they make.
class ShapeBindings {
public:
    explicit ShapeBindings(const Sources& sources) : sources_(sources) {}

    void set_shapes(ShapeSet shapes) { tracker_.set_shapes(std::move(shapes)); }
    /// Throws InvalidInput for a name that the set lacks.
    std::shared_ptr<Listener> add(std::string_view name, ShapeCallback callback,
                                  const BindOptions& options);
    bool names_zone(std::string_view zone) const { return listeners_.names_zone(zone); }
    void close() { listeners_.clear(); }

    /// Until the first binding nothing need be fed, and nothing else here does anything.
    bool in_use() const { return in_use_; }

    /// A `withheld` gesture is of a finger that is claimed or ignored.
    void feed(const Pending& pending, Gate gate, bool withheld);
    void pause(Time now) { last_paused_ = now; }
    void forget_drawings();

    /// After a frame's events: ends the drawings whose pause is over.
    void advance();
    /// When that is next needed, on CLOCK_MONOTONIC.
    std::optional<Time> due() const;

    bool has_calls() const { return !found_.empty(); }
    /// Makes at most one call, since any may pause the game, throw or destroy the Input.
    void call_next(Gate gate);

private:
    struct Found {
        std::string name;
        ShapeEvent event;
        bool paused;
    };

    std::optional<Millimetres> size_of(std::uint32_t device) const;
    void take_drawn();

    const Sources& sources_;
    shapes::Tracker tracker_;
    Listeners listeners_;
    bool in_use_ = false;
    std::optional<Time> last_paused_;
    const Mapping* mapping_ = nullptr; ///< Of the source that is being drawn on

    std::vector<shapes::DrawnShape> drawn_;
    std::vector<Found> found_;
    std::optional<std::size_t> called_; ///< How many of `audience_` have heard the first found
    ListenerList audience_;
    Found current_; ///< What a callback is being told
};

} // namespace gestured::client
