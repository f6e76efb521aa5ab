#include "daemon/filter/readers.hpp"

#include "protocol/base/error.hpp"
#include "protocol/base/log.hpp"

#include <sys/socket.h>

#include <algorithm>

namespace gestured::filter {
namespace {

constexpr std::size_t max_readers = 16;
/// A stalled gestured would act on nothing that it claims. It is asked only while fingers are down.
constexpr Duration ping_interval = std::chrono::milliseconds(250);
constexpr Duration ping_patience = std::chrono::seconds(1);

Fd listen_at(const sockaddr_un& address) {
    const std::string failure = fmt::format("cannot listen at {}", address.sun_path);
    Fd listener(check_errno(socket(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK | SOCK_CLOEXEC, 0),
                            failure.c_str()));
    unlink(address.sun_path);
    check_errno(bind(listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address),
                failure.c_str());
    check_errno(listen(listener.get(), max_readers), failure.c_str());
    return listener;
}

} // namespace

Readers::Readers(sd_event* loop, const std::string& node, std::optional<uid_t> daemon_user,
                 OnClaims on_claims)
    : loop_(loop), address_(filter_address(node)), daemon_user_(daemon_user),
      on_claims_(std::move(on_claims)), listener_(listen_at(address_)),
      knock_(loop, listener_.get(), EPOLLIN, [this] { accept(); }) {
    claims_.reserve(max_panel_claims);
}

Readers::~Readers() {
    unlink(address_.sun_path);
}

void Readers::accept() {
    Fd socket(accept4(listener_.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
    ucred peer{};
    socklen_t size = sizeof peer;
    if (!socket || getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) < 0)
        return;
    Reader& reader = readers_.emplace_back();
    reader.socket = std::move(socket);
    reader.may_claim = peer.uid == 0 || peer.uid == daemon_user_;
    reader.watch.emplace(loop_, reader.socket.get(), EPOLLIN, [this, &reader] { receive(reader); });
    reader.answer_due.emplace(loop_, [&reader] {
        log_line(LOG_WARNING, "gestured does not answer, so its claims lapse until it does");
        hang_up(reader);
    });
    if (grabbed_)
        put(reader, channel::Marker::joined_late);
    knock_.set_enabled(readers_.size() < max_readers);
}

void Readers::receive(Reader& reader) {
    std::array<char, channel::max_claims_bytes + 1> packet;
    const ssize_t bytes = recv(reader.socket.get(), packet.data(), packet.size(), 0);
    if (bytes < 0 && errno == EAGAIN)
        return;
    if (bytes <= 0) {
        reader.claims.clear();
        gather_claims();
        knock_.set_enabled(true);
        readers_.remove_if([&](const Reader& other) { return &other == &reader; });
        return;
    }
    if (!reader.may_claim)
        return;
    reader.answer_due->set(std::nullopt);
    if (!channel::decode_claims({packet.data(), static_cast<std::size_t>(bytes)}, reader.claims) &&
        !std::exchange(complained_, true))
        log_line(LOG_WARNING, "Ignoring claims that make no sense. After an upgrade, restart both "
                              "gestured and gestured-filter");
    gather_claims();
}

void Readers::gather_claims() {
    claims_.clear();
    for (const Reader& reader : readers_)
        for (const PanelClaim& claim : reader.claims)
            if (claims_.size() < max_panel_claims)
                claims_.push_back(claim);
    on_claims_(claims_);
}

void Readers::announce_grab() {
    grabbed_ = true;
    for (const Reader& reader : readers_)
        put(reader, channel::Marker::grabbed);
}

void Readers::send(std::span<const RawEvent> events) {
    const Time now = events.back().time;
    for (Reader& reader : readers_) {
        put(reader, events);
        if (!reader.claims.empty() && now >= reader.next_ping && !reader.answer_due->deadline()) {
            put(reader, channel::Marker::ping);
            reader.next_ping = now + ping_interval;
            reader.answer_due->set(monotonic_now() + ping_patience);
        }
    }
}

void Readers::put(const Reader& reader, std::span<const RawEvent> events) {
    if (::send(reader.socket.get(), events.data(), events.size_bytes(), MSG_NOSIGNAL) < 0)
        hang_up(reader);
}

void Readers::put(const Reader& reader, channel::Marker marker) {
    put(reader, std::array{RawEvent{{}, EV_SYN, SYN_CONFIG, static_cast<std::int32_t>(marker)}});
}

/// `receive` then finds the end, and removes it.
void Readers::hang_up(const Reader& reader) {
    shutdown(reader.socket.get(), SHUT_RDWR);
}

} // namespace gestured::filter
