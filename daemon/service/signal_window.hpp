#pragma once

#include "daemon/service/channel.hpp"
#include "daemon/service/user_quota.hpp"
#include "protocol/wire/bus_calls.hpp"

namespace gestured {

/// Bounds the signals that one connection has been sent and has not yet read.
///
/// dbus-daemon charges unread messages to their sender, and in the end stops reading from it, so
/// one stalled subscriber would mute us for all. Every D-Bus library answers Peer.Ping, and
/// messages arrive in order, so an answer confirms all that was sent before the ping.
class SignalWindow {
public:
    static constexpr std::size_t size = 512;

    /// The broker lets us await 128 replies, and some must be left for our other calls.
    static constexpr UserQuota::Limits ping_limits{
        .per_user = 104, .common = 104, .guaranteed = 4, .total = 120};

    /// `on_confirmed` may destroy the window.
    SignalWindow(sd_bus* bus, std::string peer, uid_t user, UserQuota& pings,
                 std::function<void()> on_confirmed);

    bool has_room() const { return unconfirmed_ < size; }
    bool is_settled() const { return unconfirmed_ == 0; }

    MessageHandle new_signal(const char* member) const;
    void send(const MessageHandle& signal);
    /// Asks for a confirmation, unless one is awaited already.
    void ping();

private:
    void answered(sd_bus_message* reply);

    sd_bus* bus_;
    std::string peer_;
    uid_t user_;
    UserQuota& pings_;
    std::function<void()> on_confirmed_;

    std::size_t unconfirmed_ = 0;
    std::size_t covered_by_ping_ = 0;
    std::optional<UserQuota::Ticket> ticket_;
    SlotHandle ping_;
    Timer retry_;
};

/// Events as signals addressed to the subscriber alone.
class SignalChannel : public Channel {
public:
    explicit SignalChannel(SignalWindow& window) : window_(window) {}

    std::size_t send(std::span<const Event> events) override;
    bool send(Notice notice) override;

private:
    SignalWindow& window_;
};

} // namespace gestured
