#include "daemon/engine/evdev/filter_link.hpp"

#include <sys/epoll.h>
#include <sys/inotify.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>

namespace gestured {

sockaddr_un filter_address(std::string_view node) {
    sockaddr_un address{.sun_family = AF_UNIX};
    channel::socket_path(node).copy(address.sun_path, sizeof address.sun_path - 1);
    return address;
}

FilterLink::FilterLink(const std::string& node)
    : epoll_(epoll_create1(EPOLL_CLOEXEC)), opens_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
    check_device(epoll_ ? 0 : -errno, "cannot watch for the filter");
    std::error_code unplugged;
    address_ = filter_address(std::filesystem::canonical(node, unplugged).native());
    // The filter listens before it opens the node, so that is the time to look for it. A user who
    // has run out of inotify instances can still read the panel as it is now.
    if (inotify_add_watch(opens_.get(), node.c_str(), IN_OPEN) >= 0)
        also_watch(opens_.get());
    connect();
}

void FilterLink::also_watch(int fd) {
    epoll_event event{.events = EPOLLIN};
    check_device(epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, fd, &event) < 0 ? -errno : 0,
                 "cannot watch for the filter");
}

void FilterLink::connect() {
    Fd attempt(socket(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    if (::connect(attempt.get(), reinterpret_cast<sockaddr*>(&address_), sizeof address_) < 0)
        return;
    socket_ = std::move(attempt);
    also_watch(socket_.get());
    if (!claims_.empty())
        send_claims();
}

[[gnu::hot]] FilterLink::Reading FilterLink::read() {
    const ssize_t bytes = socket_ ? recv(socket_.get(), events_.data(), sizeof events_, 0) : -1;
    if (bytes >= static_cast<ssize_t>(sizeof(RawEvent))) {
        if (events_[0].is(EV_SYN, SYN_CONFIG))
            return take_marker(static_cast<channel::Marker>(events_[0].value));
        return {.events = {events_.data(), bytes / sizeof(RawEvent)}, .may_have_more = true};
    }
    if (socket_ && (bytes >= 0 || errno != EAGAIN)) {
        socket_ = {};
        connect();
        return {.gap = std::exchange(filtered_, false)};
    }
    std::array<char, 16 * sizeof(inotify_event)> opens;
    if (::read(opens_.get(), opens.data(), opens.size()) > 0 && !socket_)
        connect();
    return {};
}

FilterLink::Reading FilterLink::take_marker(channel::Marker marker) {
    if (marker == channel::Marker::ping)
        send_claims();
    else
        filtered_ = true;
    return {.gap = marker == channel::Marker::joined_late, .may_have_more = true};
}

void FilterLink::discard() {
    // More than the socket holds, but an end even if the panel floods.
    constexpr int most_reads = 4096;
    for (int reads = 0; reads < most_reads && read().may_have_more; ++reads) {
    }
}

void FilterLink::set_claims(std::span<const PanelClaim> claims) {
    if (std::ranges::equal(claims, claims_))
        return;
    claims_.assign(claims.begin(), claims.end());
    send_claims();
}

void FilterLink::send_claims() {
    const std::string packet = channel::encode_claims(claims_);
    // Old claims must not outlive their time. The next read connects again.
    if (socket_ && send(socket_.get(), packet.data(), packet.size(), MSG_NOSIGNAL) < 0)
        shutdown(socket_.get(), SHUT_RDWR);
}

SharedNode::SharedNode(const std::string& path) : node_(path), link_(path) {
    link_.also_watch(node_.fd());
}

std::span<const RawEvent> SharedNode::read() {
    std::span<const RawEvent> events = node_.read();
    may_have_more_ = !events.empty();
    if (events.empty()) {
        const FilterLink::Reading reading = link_.read();
        may_have_more_ = reading.may_have_more;
        events = reading.events;
        if (reading.gap && has_read_) {
            // Old positions tell where the screen was last touched.
            gap_ = current_state();
            std::erase_if(gap_, [](const RawEvent& event) {
                return event.type == EV_ABS && event.code != ABS_MT_SLOT &&
                       event.code != ABS_MT_TRACKING_ID;
            });
            return gap_;
        }
    }
    has_read_ |= !events.empty();
    return events;
}

std::vector<RawEvent> SharedNode::current_state() {
    link_.discard();
    return node_.current_state();
}

} // namespace gestured
