#pragma once

#include "daemon/service/channel.hpp"
#include "protocol/base/loop.hpp"

namespace gestured {

/// Events as packets on a socket of the subscriber's own.
class StreamChannel : public Channel {
public:
    /// `far_end` receives the subscriber's end, with one empty packet to read. `on_closed` may
    /// destroy the channel.
    StreamChannel(sd_event* loop, Fd& far_end, std::function<void()> on_closed);
    ~StreamChannel() override;

    int socket() const { return socket_.get(); }

    std::size_t send(std::span<const Event> events) override;
    bool send(Notice notice) override;

private:
    bool send_packet();
    void wake();

    Fd socket_;
    std::function<void()> on_closed_;
    IoWatch watch_;
};

} // namespace gestured
