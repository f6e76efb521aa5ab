#pragma once

#include "client/input/dispatcher.hpp"
#include "client/input/local_contacts.hpp"
#include "client/input/subscription.hpp"

namespace gestured::client {

/// An event that is still to be dispatched.
struct Pending {
    Pending(const Event& raw, const Mapping& surface, Gate shut = {})
        : event(raw), mapping(&surface), gate(shut) {}

    Event event;
    const Mapping* mapping;
    Gate gate;
    bool superseded = false; ///< A later update of this frame stands for it
};

/// The daemon and the game's own contacts as one source of events, set up in the game's terms.
/// Touches come from one of the two at a time, and all are closed before the other's begin.
class Sources {
public:
    /// Events are appended to `queue`, by `pull` and by a change of source.
    Sources(const Poller& poller, std::vector<Pending>& queue, const InputOptions& options);

    /// These throw InvalidInput and then change nothing.
    void set_options(const InputOptions& options);
    void set_viewport(const Viewport& viewport);
    void set_zones(std::span<const InputZone> zones);
    void set_consumed(std::span<const ConsumedGesture> gestures);
    void set_consuming(bool consuming);

    /// Keeps what lands in these, or one touch that is down, out of every gesture.
    void set_claimed_areas(std::vector<Rect> areas);
    void exclude(std::uint64_t touch);

    const InputOptions& options() const { return options_; }
    const Viewport& viewport() const { return viewport_; }

    /// Returns false if fed contacts remain, which `pull_more` gets in the same way.
    bool pull();
    bool pull_more();
    /// Shuts one member of the gate on every event so far, including those still on their way.
    void mark_past(bool Gate::* which);

    bool hears_touchscreen() const {
        return daemon_ && daemon_->state() == ConnectionState::active &&
               !daemon_->devices().lacks_touchscreen();
    }
    std::span<const InputZone> zones() const { return zones_; }
    const std::optional<Subscription>& daemon() const { return daemon_; }
    LocalContacts& local() { return local_; }
    /// On the clock of the source that is heard.
    Time now() const;

private:
    void configure(const InputOptions& options, const Viewport& viewport,
                   std::span<const InputZone> zones);
    bool enqueue(std::span<const Event> daemon_events, bool stepwise = false);
    void enqueue_local();

    const Poller& poller_;
    std::vector<Pending>& queue_;
    InputOptions options_;
    Viewport viewport_;
    std::vector<InputZone> zones_;
    std::vector<std::string> zone_names_; ///< What `zones_` refer to
    std::vector<Rect> claimed_areas_;
    std::vector<ConsumedGesture> consumed_;
    bool consuming_ = true;
    Mapping screen_{viewport_, Mapping::Surface::screen};
    Mapping window_{viewport_, Mapping::Surface::window};
    std::optional<Subscription> daemon_;
    Time paused_until_{};
    Time ignoring_until_{};
    LocalContacts local_{options_.window_mm, {}};
};

} // namespace gestured::client
