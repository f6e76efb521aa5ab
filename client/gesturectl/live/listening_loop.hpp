#pragma once

#include "client/gesturectl/live/daemon.hpp"
#include "protocol/base/loop.hpp"

#include <gestured/connection.hpp>

#include <exception>

namespace gestured::ctl {

/// The event loop of a verb that listens. It asks for no more than the user may hear, tells of
/// suspensions and outlives the daemon, but fails if it cannot subscribe at the start.
class ListeningLoop {
public:
    explicit ListeningLoop(const Globals& globals) : globals_(globals) {}
    virtual ~ListeningLoop() = default;

    /// Returns the status given to `stop`, and passes on what the hooks throw.
    int run(Duration call_timeout = Daemon::default_call_timeout);

protected:
    /// What to subscribe to: called at the start, when access changes and on `resubscribe`.
    virtual Options choose_options(bool positions_allowed) = 0;
    virtual void on_events(std::span<const Event> events) = 0;
    /// Once, when the daemon has first accepted the subscription.
    virtual void on_subscribed() {}
    /// The state changed or events were lost. By default `message` goes to standard error.
    virtual void on_state_message(std::string_view message);

    sd_event* loop() const { return loop_.get(); }
    void stop(int status) { sd_event_exit(loop(), status); }
    bool is_active() const { return state_ == ConnectionState::active; }
    void resubscribe();

    /// Makes `work` fit for a watch of the loop: `run` ends with whatever it throws.
    std::function<void()> guarded(std::function<void()> work);
    /// Events that are waiting come before a deadline, so a timer's callback starts with this.
    void take_events();

    /// Empty if the daemon has gone.
    std::vector<Device> devices() const;

private:
    void follow_state();
    bool access_changed();

    Globals globals_;
    LoopHandle loop_ = new_loop();
    std::optional<Connection> connection_;
    ConnectionState state_ = ConnectionState::connecting;
    bool positions_allowed_ = false;
    bool subscribed_ = false;
    std::uint64_t losses_ = 0;
    std::exception_ptr failure_;
};

} // namespace gestured::ctl
