#include "daemon/service/signal_window.hpp"

#include "protocol/base/error.hpp"
#include "protocol/base/log.hpp"
#include "protocol/model/names.hpp"

namespace gestured {
namespace {

constexpr std::size_t signals_per_ping = SignalWindow::size / 4;
constexpr Duration ping_retry_delay = std::chrono::seconds(1);

constexpr std::array event_signals{"Tap", "Hold", "Swipe", "Pinch", "Touch", "Idle", "Active"};
constexpr std::array notice_signals{"Suspended", "Resumed", "Lost"};

} // namespace

SignalWindow::SignalWindow(sd_bus* bus, std::string peer, uid_t user, UserQuota& pings,
                           std::function<void()> on_confirmed)
    : bus_(bus), peer_(std::move(peer)), user_(user), pings_(pings),
      on_confirmed_(std::move(on_confirmed)), retry_(sd_bus_get_event(bus), [this] { ping(); }) {}

MessageHandle SignalWindow::new_signal(const char* member) const {
    return gestured::new_signal(bus_, member, peer_.c_str());
}

void SignalWindow::send(const MessageHandle& signal) {
    send_message(signal);
    if (++unconfirmed_ >= signals_per_ping)
        ping();
}

void SignalWindow::ping() {
    if (ticket_ || retry_.deadline())
        return;
    ticket_ = pings_.take(user_);
    if (!ticket_) {
        retry_.set(monotonic_now() + ping_retry_delay);
        return;
    }
    MessageHandle call;
    check(sd_bus_message_new_method_call(bus_, Out(call), peer_.c_str(), "/",
                                         "org.freedesktop.DBus.Peer", "Ping"),
          "cannot make a ping");
    // The broker would go on counting a call that we had timed out.
    constexpr std::uint64_t no_timeout = UINT64_MAX;
    check(sd_bus_call_async(bus_, Out(ping_), call.get(),
                            call_member<SignalWindow, &SignalWindow::answered>, this, no_timeout),
          "cannot send a ping");
    covered_by_ping_ = unconfirmed_;
}

void SignalWindow::answered(sd_bus_message* reply) {
    ticket_.reset();
    // An error from the peer itself shows just as well that it is reading.
    if (!is_from(reply, peer_)) {
        if (sd_bus_message_is_method_error(reply, SD_BUS_ERROR_ACCESS_DENIED) > 0)
            log_line(LOG_ERR, "The bus policy forbids pinging subscribers, so their signals stop. "
                              "Install org.gestured.Gestures1.conf and reload the bus.");
        retry_.set(monotonic_now() + ping_retry_delay);
        return;
    }
    unconfirmed_ -= covered_by_ping_;
    if (unconfirmed_ >= signals_per_ping)
        ping();
    const auto confirmed = on_confirmed_;
    confirmed();
}

std::size_t SignalChannel::send(std::span<const Event> events) {
    std::size_t sent = 0;
    for (; sent < events.size() && window_.has_room(); ++sent) {
        const Event& event = events[sent];
        const MessageHandle signal =
            window_.new_signal(event_signals[static_cast<std::size_t>(event.type)]);
        append_dict(signal.get(), event);
        window_.send(signal);
    }
    return sent;
}

bool SignalChannel::send(Notice notice) {
    if (!window_.has_room())
        return false;
    const MessageHandle signal =
        window_.new_signal(notice_signals[static_cast<std::size_t>(notice.kind)]);
    if (notice.kind == Notice::Kind::suspended)
        check(sd_bus_message_append(signal.get(), "s", std::string(name_of(notice.reason)).c_str()),
              "cannot write a signal");
    window_.send(signal);
    return true;
}

} // namespace gestured
