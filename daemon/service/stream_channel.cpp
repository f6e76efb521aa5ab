#include "daemon/service/stream_channel.hpp"

#include "protocol/base/error.hpp"
#include "protocol/wire/stream.hpp"

#include <sys/socket.h>

namespace gestured {
namespace {

/// Packets are sent as soon as they are made, so all streams can share one buffer.
std::vector<std::byte> packet;

Fd open_one_way_socket(Fd& far_end) {
    std::array<int, 2> ends{};
    check_errno(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()),
                "cannot create a stream");
    Fd near_end(ends[0]);
    far_end = Fd(ends[1]);
    shutdown(near_end.get(), SHUT_RD);
    // The kernel doubles this, which leaves room for some seconds of frames.
    const int buffer_bytes = 2 * max_packet_bytes;
    setsockopt(near_end.get(), SOL_SOCKET, SO_SNDBUF, &buffer_bytes, sizeof buffer_bytes);
    return near_end;
}

} // namespace

StreamChannel::StreamChannel(sd_event* loop, Fd& far_end, std::function<void()> on_closed)
    : socket_(open_one_way_socket(far_end)), on_closed_(std::move(on_closed)),
      watch_(loop, socket_.get(), 0, [this] { wake(); }) {
    encode_packet(packet, std::span<const Event>());
    check(send_packet() ? 0 : -ENOBUFS, "cannot create a stream");
}

/// The subscriber sees the end even while a copy of our descriptor is open.
StreamChannel::~StreamChannel() {
    shutdown(socket_.get(), SHUT_WR);
}

[[gnu::hot]] std::size_t StreamChannel::send(std::span<const Event> events) {
    std::size_t sent = 0;
    while (sent < events.size()) {
        const std::size_t count = encode_packet(packet, events.subspan(sent));
        if (!send_packet())
            break;
        sent += count;
    }
    return sent;
}

bool StreamChannel::send(Notice notice) {
    encode_packet(packet, notice);
    return send_packet();
}

bool StreamChannel::send_packet() {
    if (::send(socket_.get(), packet.data(), packet.size(), MSG_DONTWAIT | MSG_NOSIGNAL) >= 0)
        return true;
    // Either it is full, or it is closed and the watch is about to say so.
    watch_.set_events(EPOLLOUT);
    return false;
}

void StreamChannel::wake() {
    if ((watch_.reported() & (EPOLLHUP | EPOLLERR)) != 0) {
        std::exchange(on_closed_, nullptr)();
        return;
    }
    watch_.set_events(0);
    on_room();
}

} // namespace gestured
