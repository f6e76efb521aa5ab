#pragma once

#include "client/input/fingers.hpp"
#include "client/input/listeners.hpp"
#include "client/input/translator.hpp"

#include <exception>
#include <utility>

namespace gestured::client {

/// What the game was doing when an event happened, or is doing now.
struct Gate {
    bool paused = false;
    bool ignoring = false;
};

/// Decides who hears each event, and tells them.
///
/// Callbacks can reach `listeners`, `claim` and the const members. None of those changes the
/// tracks, so nothing here is pulled away from under a delivery.
class Dispatcher {
public:
    /// Neither argument is used once a callback has run.
    void deliver(const Event& raw, const Mapping& mapping, Gate gate);

    /// Cancels what is open for those who do not run while paused.
    void pause(Time now);
    /// Cancels what is open for everyone, and disowns the fingers that are down.
    void disown_all(Time now);

    void claim() { claim_made_ = true; }

    /// Throws the first exception that a callback has thrown since the last call.
    void rethrow() {
        if (failure_)
            std::rethrow_exception(std::exchange(failure_, nullptr));
    }

    bool is_down(Type type, std::uint32_t fingers, std::optional<std::string_view> zone) const;
    /// Whether one of its fingers is claimed or ignored.
    bool has_withheld_touch(const Event& gesture) const;
    const Fingers& fingers() const { return fingers_; }

    Listeners listeners;
    /// What begins while `polling` is appended to `polled`, through to its end.
    bool polling = false;
    std::vector<InputEvent> polled;

    /// The touch that the last event made someone claim. Its recogniser has still to be told.
    std::optional<std::uint64_t> new_claim;

private:
    /// A gesture or touch that is open, and who hears the rest of it.
    struct Track : Translator {
        enum class Holder : std::uint8_t { everyone, claimant, nobody };

        Holder holder = Holder::everyone; ///< Whose a touch is
        bool polled = false;
        ListenerList updated;
        ListenerList released;
    };

    void tap(const Event& raw, const Mapping& mapping, Gate gate);
    void begin(const Event& raw, const Mapping& mapping, Gate gate);
    void update(Track& track);
    void release(Track& track);
    void cancel(Track& track, Time now);
    void give_to_claimant(Track& touch);
    void take_touch(Track& touch, const Listener& claimant);
    template <typename Leaves>
    void dismiss(Track& track, Time now, Leaves leaves);

    Track& open_track();
    void close_track(const Track& track);
    Track* find_track(std::uint64_t id) const;
    /// Returns whether the listener made a claim.
    bool call(Listener& listener, const InputEvent& event);

    std::vector<std::unique_ptr<Track>> open_;  ///< In the order they began
    std::vector<std::unique_ptr<Track>> spare_; ///< Kept for their audiences' memory
    /// Touches that were not everyone's, and have lifted. A tap names those too.
    std::vector<std::uint64_t> withheld_lifts_;
    Fingers fingers_;
    ListenerList audience_;
    bool claim_made_ = false;
    std::exception_ptr failure_;
};

} // namespace gestured::client
