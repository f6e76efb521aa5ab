#pragma once

#include "daemon/service/hub.hpp"
#include "daemon/service/reception.hpp"
#include "daemon/service/signal_window.hpp"

namespace gestured {

/// The bus connections that subscribe, each for as long as it does or has signals to read.
class Peers {
public:
    /// Each costs us one of the 512 match rules that the broker allows.
    static constexpr Share::Limits limits{
        .per_user = 128, .common = 352, .guaranteed = 16, .total = 480};

    Peers(sd_bus* bus, Hub& hub, Gatekeeper& gatekeeper)
        : bus_(bus), hub_(hub), gatekeeper_(gatekeeper) {}

    void subscribe_to_signals(const Call& call, Options options);
    Fd subscribe_to_stream(const Call& call, Options options);
    void set_options(const Call& call, Options options);
    void unsubscribe(const std::string& name);

private:
    struct Peer {
        std::unique_ptr<NameWatch> watch;
        uid_t user = 0;
        std::optional<Share::Ticket> ticket;
        /// Outlives the subscription, or subscribing again would be a way around it.
        std::optional<SignalWindow> window;
        SignalChannel* signals = nullptr;
        std::optional<Subscription> subscription;
    };

    Peer& admit(const Call& call, const Options& options);
    void check_options(uid_t user, const Options& options);
    void signals_confirmed(const std::string& name);
    void disconnected(const std::string& name);

    sd_bus* bus_;
    Hub& hub_;
    Gatekeeper& gatekeeper_;
    Share connections_{limits};
    Share pings_{SignalWindow::ping_limits};
    std::map<std::string, Peer> peers_;
};

} // namespace gestured
