#pragma once

#include "daemon/engine/arbiter/channel.hpp"
#include "daemon/engine/evdev/evdev_node.hpp"

#include <sys/un.h>

namespace gestured {

/// Of the socket on which gestured-filter hands out the events of the panel at `node`.
sockaddr_un filter_address(std::string_view node);

/// A panel's events while gestured-filter has grabbed it, which silences its node. The link follows
/// the filter as it starts, stops and restarts. Failures are DeviceError.
class FilterLink {
public:
    explicit FilterLink(const std::string& node);

    /// Readable when `read` has something to do.
    int fd() const { return epoll_.get(); }
    /// Makes it readable when `fd` is, too.
    void also_watch(int fd);

    struct Reading {
        std::span<const RawEvent> events; ///< Until the next `read`
        bool gap = false;                 ///< Events were lost: ask the node how it stands
        bool may_have_more = false;
    };
    /// Never blocks.
    Reading read();
    /// Throws away the events that are waiting.
    void discard();

    bool is_filtered() const { return filtered_; }

    /// They are made again whenever the filter starts.
    void set_claims(std::span<const PanelClaim> claims);

private:
    void connect();
    void send_claims();
    Reading take_marker(channel::Marker marker);

    sockaddr_un address_{};
    Fd epoll_;
    Fd opens_;
    Fd socket_;
    bool filtered_ = false;
    std::vector<PanelClaim> claims_;
    std::array<RawEvent, channel::max_packet_events> events_;
};

/// A node as a tool reads it, whether it is filtered or not. See EvdevNode.
class SharedNode {
public:
    explicit SharedNode(const std::string& path);

    int fd() const { return link_.fd(); }
    const EvdevNode& node() const { return node_; }

    /// Where the filter's stop or start loses events, it gives a frame that begins with
    /// SYN_DROPPED.
    std::span<const RawEvent> read();
    bool may_have_more() const { return may_have_more_; }
    std::vector<RawEvent> current_state();

private:
    EvdevNode node_;
    FilterLink link_;
    bool may_have_more_ = false;
    bool has_read_ = false;
    std::vector<RawEvent> gap_;
};

} // namespace gestured
