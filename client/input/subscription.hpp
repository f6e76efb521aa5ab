#pragma once

#include "client/input/bus_link.hpp"
#include "client/input/device_list.hpp"
#include "client/input/open_events.hpp"
#include "client/input/packet_reader.hpp"

namespace gestured::client {

/// Room is made for this many events from the start, so that a slow frame allocates nothing. Pages
/// that no event reaches take up no memory.
inline constexpr std::size_t usual_backlog = 1024;

/// Keeps a stream from the daemon open, or knows why it cannot. See Connection for the contract.
///
///     state        how it is reached                            what is tried next
///     no_bus       the bus fails or cannot be opened            opening it, after a pause
///     no_daemon    the name has no owner                        nothing until it has one
///                  the stream ends or is damaged; no answer     OpenStream, after a pause
///     connecting   the name gets an owner                       OpenStream, at once
///     denied       OpenStream or SetOptions is refused          OpenStream, after a long pause
///                                                               or with other options
///     active       OpenStream returns; a `resumed` notice
///     suspended    a `suspended` notice
class Subscription {
public:
    /// `poller` is readable whenever `poll` has work.
    Subscription(const Poller& poller, Options options, BusKind kind);

    std::span<const Event> poll();
    /// Instead of the last `poll`: what is pending, and cancels for what is then open.
    std::span<const Event> finish();

    void set_options(const Options& options);
    void exclude(std::uint64_t touch);
    const Options& options() const { return options_; }
    ConnectionState state() const { return state_; }
    const std::string& reason() const { return reason_; }
    std::uint64_t losses() const { return losses_; }
    const DeviceList& devices() const { return devices_; }

private:
    template <typename Work>
    void use_bus(Work work);
    template <typename Send>
    void send_between_polls(Send send);
    void serve_bus();
    void retry();
    void update_daemon();
    void open_stream();
    void send_options(const char* method);

    void on(BusLink::Nothing /*news*/) {}
    void on(BusLink::OwnerChanged news);
    void on(const BusLink::Replied& news);
    void on(const BusLink::Failed& news);
    void on(const BusLink::DevicesListed& news) { devices_.replace(news.devices, options_); }
    void on(const BusLink::DeviceChanged& news) {
        devices_.change(news.device, news.present, options_);
    }
    void on(Notice notice);

    void read_stream();
    void take_packet(std::span<const std::byte> packet);
    void close_stream();
    void give_up(ConnectionState state, std::string_view reason);
    void enter(ConnectionState state, std::string_view reason);

    const Poller& poller_;
    BusKind kind_;
    Options options_;
    bool options_sent_ = false;
    ConnectionState state_ = ConnectionState::connecting;
    std::string reason_ = "waiting for the bus";
    std::uint64_t losses_ = 0;
    DeviceList devices_;

    Alarm alarm_{poller_};
    std::optional<Time> retry_at_;
    Duration retry_delay_;
    std::optional<BusLink> link_;

    std::optional<Poller::Watch> stream_; ///< Only while there is a link
    PacketReader reader_;
    OpenEvents open_;
    std::vector<Event> events_;
    bool flowing_ = false; ///< The last poll had events
};

} // namespace gestured::client
