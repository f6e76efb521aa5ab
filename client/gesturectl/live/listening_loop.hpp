#pragma once

#include "client/gesturectl/live/daemon.hpp"
#include "protocol/base/loop.hpp"

#include <gestured/connection.hpp>

#include <exception>

namespace gestured::ctl {

/// The event loop of a verb that listens. It asks for no more than the user may hear, tells of
/// suspensions and outlives the daemon, but fails if it cannot subscribe at the start, unless it is
/// told to `wait_for_daemon`.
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
    /// `is_active` may have changed.
    virtual void on_state_changed() {}
    virtual void on_devices_changed() {}

    sd_event* loop() const { return loop_.get(); }
    void stop(int status) { sd_event_exit(loop(), status); }
    bool is_active() const { return state_ == ConnectionState::active; }
    /// Before `run`.
    void wait_for_daemon() { waits_for_daemon_ = true; }
    /// Finds out again what the user may hear, and has the options chosen again.
    void resubscribe();
    void set_options(const Options& options) { connection_->set_options(options); }

    /// Makes `work` fit for a watch of the loop: `run` ends with whatever it throws.
    std::function<void()> guarded(std::function<void()> work);
    /// Events that are waiting come before a deadline, so a timer's callback starts with this.
    void take_events();

    /// Empty if the daemon has gone. They have only what a DeviceInfo tells.
    const std::vector<Device>& devices() const { return devices_; }

private:
    void follow_state();
    void follow_devices();
    bool access_changed();
    void try_to_start_daemon();

    Globals globals_;
    LoopHandle loop_ = new_loop();
    std::optional<Connection> connection_;
    ConnectionState state_ = ConnectionState::connecting;
    std::vector<DeviceInfo> listed_;
    std::vector<Device> devices_;
    bool positions_allowed_ = true; ///< Until the daemon says otherwise
    bool waits_for_daemon_ = false;
    bool subscribed_ = false;
    std::uint64_t losses_ = 0;
    std::exception_ptr failure_;
    Timer next_start_{loop(), guarded([this] { try_to_start_daemon(); })};
};

} // namespace gestured::ctl
