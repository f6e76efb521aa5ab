#include "client/input/bus_link.hpp"
#include "client/input/open_events.hpp"
#include "client/input/packet_reader.hpp"
#include "protocol/error.hpp"
#include "protocol/loop.hpp"
#include "protocol/names.hpp"
#include "protocol/options.hpp"

#include <gestured/connection.hpp>

namespace gestured {
namespace {

using namespace std::chrono_literals;

/// The pause before another try doubles between these.
constexpr Duration first_retry = 25ms;
constexpr Duration slowest_retry = 1s;
/// Joining the group takes effect at the next try. Nothing else changes a refusal this soon.
constexpr Duration refused_retry = 5s;

/// A peer that never stops sending must not hold up a frame. The rest waits for the next.
constexpr int max_batches_per_poll = 64;
constexpr int max_messages_per_poll = 64;

} // namespace

template <>
inline constexpr auto names<ConnectionState> =
    words("connecting", "no-bus", "no-daemon", "denied", "suspended", "active");

std::string_view to_string(ConnectionState state) {
    return name_of(state);
}

class [[gnu::visibility("hidden")]] Connection::Impl {
public:
    Impl(const Options& initial, BusKind kind) : options(initial), kind_(kind) {
        validate(options);
        use_bus([&] { link_.emplace(kind_, poller); });
    }

    std::span<const Event> poll() {
        events_.clear();
        // While events flow, what woke the caller is nearly always the next packet, so read it
        // without asking. If it was something else, the descriptor stays readable.
        const bool flowing = flowing_ && stream_ && !link_->busy();
        const auto ready =
            flowing ? Poller::Ready::only_that : poller.ready(stream_ ? stream_->fd() : -1);
        if (ready != Poller::Ready::nothing)
            read_stream();
        if (ready == Poller::Ready::others || (ready == Poller::Ready::only_that && !stream_))
            use_bus([&] { serve_bus(); });
        flowing_ = !events_.empty();
        return events_;
    }

    void set_options(const Options& changed) {
        if (changed == options)
            return;
        validate(changed);
        options = changed;
        options_sent_ = false;
        if (state == ConnectionState::denied && !link_->busy())
            retry_at_ = Time::zero();
        flowing_ = false;
        alarm_.set(Time::zero());
        try {
            update_daemon();
        } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch)
            // The next poll meets the same failure. Giving up here would add cancels to the events
            // that the caller may still be reading.
        }
    }

    using Poller = client::Poller;

    Options options;
    Poller poller;
    ConnectionState state = ConnectionState::connecting;
    std::string reason = "waiting for the bus";
    std::uint64_t losses = 0;

private:
    using BusLink = client::BusLink;

    /// Everything that touches the bus goes through here, to survive its failure and to set the
    /// next wake-up.
    template <typename Work>
    void use_bus(Work work) {
        std::optional<Time> wake;
        try {
            work();
            if (link_)
                wake = link_->prepare_to_sleep();
        } catch (const std::system_error& error) {
            read_stream();
            give_up(ConnectionState::no_bus, error.what());
            link_.reset();
        }
        if (retry_at_ && (!wake || *retry_at_ < *wake))
            wake = retry_at_;
        alarm_.set(wake);
    }

    void serve_bus() {
        for (int i = 0; link_ && i < max_messages_per_poll; ++i) {
            auto news = link_->step();
            if (!news)
                break;
            std::visit([this](const auto& item) { on(item); }, *news);
        }
        if (retry_at_ && *retry_at_ <= monotonic_now())
            retry();
        update_daemon();
    }

    void update_daemon() {
        if (stream_ && !options_sent_ && !link_->busy())
            send_options("SetOptions");
    }

    void retry() {
        retry_at_.reset();
        if (!link_) {
            link_.emplace(kind_, poller);
        } else if (link_->has_owner()) {
            // The daemon may still hold the subscription that we gave up on.
            link_->unsubscribe();
            send_options("OpenStream");
        }
    }

    void send_options(const char* method) {
        link_->call(method, options);
        options_sent_ = true;
    }

    void on(BusLink::Nothing /*news*/) {}

    void on(BusLink::OwnerChanged /*news*/) {
        read_stream();
        close_stream();
        retry_at_.reset();
        retry_delay_ = first_retry;
        if (!link_->has_owner()) {
            enter(ConnectionState::no_daemon,
                  kind_ == BusKind::system
                      ? "gestured is not running; try: systemctl start gestured"
                      : "gestured is not running on the session bus; try: gestured --session");
            return;
        }
        enter(ConnectionState::connecting, "waiting for gestured to answer");
        send_options("OpenStream");
    }

    void on(const BusLink::Replied& news) {
        if (stream_)
            return;
        int socket = -1;
        if (sd_bus_message_read(news.reply.get(), "h", &socket) <= 0) {
            give_up(ConnectionState::no_daemon, "gestured answered without a stream");
            return;
        }
        stream_.emplace(poller, socket);
        enter(ConnectionState::active, "");
        // A stream that starts suspended already says so.
        read_stream();
    }

    void on(const BusLink::Failed& news) {
        read_stream();
        if (!news.refused) {
            give_up(ConnectionState::no_daemon, "gestured does not answer: " + news.message);
            return;
        }
        give_up(ConnectionState::denied, news.message);
        retry_at_ = options_sent_ ? monotonic_now() + refused_retry : Time::zero();
    }

    void on(Notice notice) {
        switch (notice.kind) {
        case Notice::Kind::resumed: enter(ConnectionState::active, ""); return;
        case Notice::Kind::suspended:
            enter(ConnectionState::suspended, explain(notice.reason));
            break;
        case Notice::Kind::lost: ++losses; break;
        }
        open_.cancel_all(monotonic_now(), events_);
    }

    void read_stream() {
        for (int batch = 0; stream_ && batch < max_batches_per_poll; ++batch) {
            const std::size_t count = reader_.read(stream_->fd());
            for (std::size_t i = 0; stream_ && i < count; ++i)
                take_packet(reader_.packet(i));
            if (count < client::PacketReader::batch_size)
                return;
        }
    }

    void take_packet(std::span<const std::byte> packet) {
        if (packet.empty()) {
            give_up(ConnectionState::no_daemon, "gestured has gone away");
            return;
        }
        try {
            const std::size_t first = events_.size();
            if (const auto notice = decode_packet(packet, events_)) {
                on(*notice);
                return;
            }
            for (const Event& event : std::span(events_).subspan(first))
                open_.note(event);
            retry_delay_ = first_retry;
        } catch (const InvalidInput& error) {
            give_up(ConnectionState::no_daemon,
                    fmt::format("cannot read what gestured sends: {}", error.what()));
        }
    }

    void close_stream() {
        stream_.reset();
        open_.cancel_all(monotonic_now(), events_);
    }

    void give_up(ConnectionState next, std::string_view why) {
        close_stream();
        if (link_)
            link_->forget_call();
        enter(next, why);
        retry_at_ = monotonic_now() + retry_delay_;
        retry_delay_ = std::min(2 * retry_delay_, slowest_retry);
    }

    void enter(ConnectionState next, std::string_view why) {
        state = next;
        reason = why;
    }

    BusKind kind_;
    client::Alarm alarm_;
    Poller::Watch alarm_watch_{poller, alarm_.fd()};
    std::optional<BusLink> link_;
    std::optional<Poller::Watch> stream_; ///< Only while there is a link
    client::PacketReader reader_;
    client::OpenEvents open_;
    std::vector<Event> events_;
    std::optional<Time> retry_at_;
    Duration retry_delay_ = first_retry;
    bool options_sent_ = false;
    bool flowing_ = false; ///< The last poll had events
};

Connection::Connection(const Options& options, BusKind bus)
    : impl_(std::make_unique<Impl>(options, bus)) {}
Connection::Connection(Connection&&) noexcept = default;
Connection& Connection::operator=(Connection&&) noexcept = default;
Connection::~Connection() = default;

std::span<const Event> Connection::poll() {
    return impl_->poll();
}

int Connection::fd() const {
    return impl_->poller.fd();
}

void Connection::wait(Duration timeout) const {
    client::wait_readable(fd(), timeout);
}

void Connection::set_options(const Options& options) {
    impl_->set_options(options);
}

const Options& Connection::options() const {
    return impl_->options;
}

ConnectionState Connection::state() const {
    return impl_->state;
}

const std::string& Connection::reason() const {
    return impl_->reason;
}

std::uint64_t Connection::losses() const {
    return impl_->losses;
}

} // namespace gestured
