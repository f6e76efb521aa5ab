#include "client/input/subscription.hpp"

#include "protocol/base/clock.hpp"
#include "protocol/base/error.hpp"
#include "protocol/model/deadline.hpp"
#include "protocol/wire/validation.hpp"

namespace gestured::client {
namespace {

/// The pause before another try doubles between these.
constexpr Duration first_retry = std::chrono::milliseconds(25);
constexpr Duration slowest_retry = std::chrono::seconds(1);
/// A refusal lasts until someone acts, as by joining the group.
constexpr Duration refused_retry = std::chrono::seconds(5);

/// A peer that never stops sending must not hold up a frame. The rest waits for the next.
constexpr int max_batches_per_poll = 64;
constexpr int max_messages_per_poll = 64;

} // namespace

/// Work on the bus goes through here, to survive its failure and to set the next wake-up.
template <typename Work>
void Subscription::use_bus(Work work) {
    const Uncancellable scope;
    std::optional<Time> wake;
    try {
        work();
        if (link_)
            wake = link_->prepare_to_sleep();
    } catch (const std::system_error& error) {
        read_stream();
        give_up(ConnectionState::no_bus, error.what());
        link_.reset();
        devices_.replace({}, options_);
    }
    alarm_.set(earliest(wake, retry_at_));
}

template <typename Send>
void Subscription::send_between_polls(Send send) {
    const Uncancellable scope;
    flowing_ = false;
    alarm_.set(Time::zero());
    try {
        send();
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch)
        // The next poll meets the same failure. Giving up here would add cancels to the events
        // that the caller may still be reading.
    }
}

Subscription::Subscription(const Poller& poller, Options options, BusKind kind)
    : poller_(poller), kind_(kind), options_(std::move(options)), retry_delay_(first_retry) {
    validate(options_);
    events_.reserve(usual_backlog);
    use_bus([&] { link_.emplace(kind_, poller_); });
}

[[gnu::hot]] std::span<const Event> Subscription::poll() {
    events_.clear();
    // While events flow, what woke the caller is nearly always the next packet, so read it without
    // asking. If it was something else, the descriptor stays readable for the next poll.
    const bool flowing = flowing_ && stream_ && !link_->busy();
    const auto ready =
        flowing ? Poller::Ready::only_that : poller_.ready(stream_ ? stream_->fd() : -1);
    if (ready != Poller::Ready::nothing) {
        read_stream();
        if (ready == Poller::Ready::others || !stream_)
            use_bus([&] { serve_bus(); });
    }
    flowing_ = !events_.empty();
    return events_;
}

std::span<const Event> Subscription::finish() {
    events_.clear();
    read_stream();
    close_stream();
    return events_;
}

void Subscription::set_options(const Options& options) {
    if (options == options_)
        return;
    validate(options);
    const Options before = std::exchange(options_, options);
    if (before.gestures != options_.gestures || before.device != options_.device)
        devices_.apply(options_);
    options_sent_ = false;
    if (state_ == ConnectionState::denied && !link_->busy())
        retry_at_ = Time::zero();
    send_between_polls([&] { update_daemon(); });
}

void Subscription::exclude(std::uint64_t touch) {
    if (stream_)
        send_between_polls([&] { link_->exclude(touch); });
}

void Subscription::serve_bus() {
    for (int i = 0; link_ && i < max_messages_per_poll; ++i) {
        const auto news = link_->step();
        if (!news)
            break;
        std::visit([this](const auto& item) { on(item); }, *news);
    }
    if (retry_at_ && *retry_at_ <= monotonic_now())
        retry();
    update_daemon();
}

void Subscription::retry() {
    retry_at_.reset();
    if (!link_) {
        link_.emplace(kind_, poller_);
    } else if (link_->has_owner()) {
        // The daemon may still hold the subscription that we gave up on.
        link_->unsubscribe();
        open_stream();
    }
}

void Subscription::update_daemon() {
    if (stream_ && !options_sent_ && !link_->busy())
        send_options("SetOptions");
}

void Subscription::open_stream() {
    // First, so that the devices are known by the time the state is active.
    link_->list_devices();
    send_options("OpenStream");
}

void Subscription::send_options(const char* method) {
    link_->call(method, options_);
    options_sent_ = true;
}

void Subscription::on(BusLink::OwnerChanged /*news*/) {
    read_stream();
    close_stream();
    devices_.replace({}, options_);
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
    open_stream();
}

void Subscription::on(const BusLink::Replied& news) {
    if (stream_)
        return;
    int socket = -1;
    if (sd_bus_message_read(news.reply.get(), "h", &socket) <= 0) {
        give_up(ConnectionState::no_daemon, "gestured answered without a stream");
        return;
    }
    stream_.emplace(poller_, socket);
    enter(ConnectionState::active, "");
    // A stream that starts suspended already says so.
    read_stream();
}

void Subscription::on(const BusLink::Failed& news) {
    read_stream();
    if (!news.refused) {
        give_up(ConnectionState::no_daemon, "gestured does not answer: " + news.message);
        return;
    }
    // The daemon keeps the options that it had, and a subscription that nobody would read.
    if (stream_)
        link_->unsubscribe();
    give_up(ConnectionState::denied, news.message);
    retry_at_ = options_sent_ ? monotonic_now() + refused_retry : Time::zero();
}

void Subscription::on(Notice notice) {
    switch (notice.kind) {
    case Notice::Kind::resumed: enter(ConnectionState::active, ""); return;
    case Notice::Kind::suspended: enter(ConnectionState::suspended, explain(notice.reason)); break;
    case Notice::Kind::lost: ++losses_; break;
    }
    open_.cancel_all(monotonic_now(), events_);
}

[[gnu::hot]] void Subscription::read_stream() {
    for (int batch = 0; stream_ && batch < max_batches_per_poll; ++batch) {
        const std::size_t count = reader_.read(stream_->fd());
        for (std::size_t i = 0; stream_ && i < count; ++i)
            take_packet(reader_.packet(i));
        if (count < PacketReader::batch_size)
            return;
    }
}

[[gnu::hot]] void Subscription::take_packet(std::span<const std::byte> packet) {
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
        give_up(ConnectionState::no_daemon, error.what());
    }
}

void Subscription::close_stream() {
    stream_.reset();
    open_.cancel_all(monotonic_now(), events_);
}

void Subscription::give_up(ConnectionState state, std::string_view reason) {
    close_stream();
    if (link_)
        link_->forget_call();
    enter(state, reason);
    retry_at_ = monotonic_now() + retry_delay_;
    retry_delay_ = std::min(2 * retry_delay_, slowest_retry);
}

void Subscription::enter(ConnectionState state, std::string_view reason) {
    state_ = state;
    reason_ = reason;
}

} // namespace gestured::client
