#include "daemon/service/peers.hpp"

#include "daemon/service/stream_channel.hpp"
#include "protocol/base/error.hpp"
#include "protocol/wire/validation.hpp"

namespace gestured {
namespace {

constexpr const char* already_subscribed = "org.gestured.Gestures1.Error.AlreadySubscribed";
constexpr const char* not_subscribed = "org.gestured.Gestures1.Error.NotSubscribed";

void check_options(const Call& call, const Options& options) {
    if (const auto refusal = call.rights.refusal(options))
        throw CallError(SD_BUS_ERROR_ACCESS_DENIED, *refusal);
    validate(options);
}

} // namespace

void Peers::subscribe_to_signals(const Call& call, Options options) {
    Peer& peer = admit(call, options);
    const std::string& name = call.sender;
    if (!peer.window)
        peer.window.emplace(bus_, name, peer.user, pings_,
                            [this, name] { signals_confirmed(name); });
    auto channel = std::make_unique<SignalChannel>(*peer.window);
    peer.signals = channel.get();
    hub_.add(peer.subscription.emplace(peer.user, std::move(options), std::move(channel),
                                       hub_.backlogs()));
}

Fd Peers::subscribe_to_stream(const Call& call, Options options) {
    Fd far_end;
    auto channel = std::make_unique<StreamChannel>(
        sd_bus_get_event(bus_), far_end, [this, name = call.sender] { unsubscribe(name); });
    // After a refusal the far end is closed, which also settles this.
    unclaimed_.add(call, channel->socket());
    Peer& peer = admit(call, options);
    hub_.add(peer.subscription.emplace(peer.user, std::move(options), std::move(channel),
                                       hub_.backlogs()));
    return far_end;
}

void Peers::set_options(const Call& call, Options options) {
    Subscription& subscription = subscription_of(call);
    check_options(call, options);
    hub_.set_options(subscription, std::move(options));
}

void Peers::exclude(const Call& call, std::uint64_t touch) {
    Subscription& subscription = subscription_of(call);
    // Taking fingers out of shortcuts by guessed ids would tell of the touches that are hidden.
    if (!subscription.options().positions)
        throw InvalidInput("Exclude cannot be combined with positions: false");
    hub_.exclude(subscription, touch);
}

Subscription& Peers::subscription_of(const Call& call) {
    const auto entry = peers_.find(call.sender);
    if (entry == peers_.end() || !entry->second.subscription)
        throw CallError(not_subscribed, "Call Subscribe or OpenStream on this connection first");
    return *entry->second.subscription;
}

void Peers::unsubscribe(const std::string& name) {
    const auto entry = peers_.find(name);
    if (entry == peers_.end())
        return;
    Peer& peer = entry->second;
    if (peer.subscription)
        hub_.remove(*peer.subscription);
    peer.subscription.reset();
    peer.signals = nullptr;

    if (peer.window && !peer.window->is_settled())
        peer.window->ping();
    else
        peers_.erase(entry);
}

Peers::Peer& Peers::admit(const Call& call, const Options& options) {
    const std::string& name = call.sender;
    if (const auto known = peers_.find(name); known != peers_.end()) {
        if (known->second.subscription)
            throw CallError(already_subscribed,
                            "This connection has a subscription; call SetOptions or Unsubscribe");
        check_options(call, options);
        return known->second;
    }

    check_options(call, options);
    auto ticket = connections_.take(call.user);
    if (!ticket)
        throw CallError(SD_BUS_ERROR_LIMITS_EXCEEDED,
                        fmt::format("Too many subscriptions: a user may have {}, and all together "
                                    "{}; close some",
                                    limits.per_user, limits.total));

    auto watch = std::make_unique<NameWatch>(bus_, name, [this, name](bool owned) {
        if (!owned)
            disconnected(name);
    });
    Peer& peer = peers_[name];
    peer.watch = std::move(watch);
    peer.user = call.user;
    peer.ticket = std::move(ticket);
    return peer;
}

void Peers::signals_confirmed(const std::string& name) {
    const Peer& peer = peers_.at(name);
    if (peer.signals != nullptr)
        peer.signals->on_room();
    else if (!peer.subscription)
        unsubscribe(name);
}

void Peers::disconnected(const std::string& name) {
    const auto entry = peers_.find(name);
    if (entry->second.subscription)
        hub_.remove(*entry->second.subscription);
    peers_.erase(entry);
}

} // namespace gestured
