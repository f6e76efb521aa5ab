#pragma once

#include "daemon/service/caller_lookup.hpp"
#include "daemon/service/hub.hpp"
#include "daemon/service/signal_window.hpp"
#include "daemon/service/unclaimed_streams.hpp"

namespace gestured {

/// The bus connections that subscribe, each for as long as it does or has signals to read.
class Peers {
public:
    /// Each costs us one of the 512 match rules that the broker allows.
    static constexpr UserQuota::Limits limits{
        .per_user = 128, .common = 352, .guaranteed = 16, .total = 480};

    Peers(sd_bus* bus, Hub& hub) : bus_(bus), hub_(hub) {}

    void subscribe_to_signals(const Call& call, Options options);
    Fd subscribe_to_stream(const Call& call, Options options);
    void set_options(const Call& call, Options options);
    void exclude(const Call& call, std::uint64_t touch);
    void unsubscribe(const std::string& name);

private:
    struct Peer {
        std::unique_ptr<NameWatch> watch;
        uid_t user = 0;
        std::optional<UserQuota::Ticket> ticket;
        /// Outlives the subscription, or subscribing again would be a way around it.
        std::optional<SignalWindow> window;
        SignalChannel* signals = nullptr;
        std::optional<Subscription> subscription;
    };

    Subscription& subscription_of(const Call& call);
    Peer& admit(const Call& call, const Options& options);
    void signals_confirmed(const std::string& name);
    void disconnected(const std::string& name);

    sd_bus* bus_;
    Hub& hub_;
    UserQuota connections_{limits};
    UserQuota pings_{SignalWindow::ping_limits};
    UnclaimedStreams unclaimed_;
    std::map<std::string, Peer> peers_;
};

} // namespace gestured
