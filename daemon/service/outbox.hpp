#pragma once

#include "daemon/service/channel.hpp"

#include <deque>
#include <memory>
#include <variant>

namespace gestured {

/// Keeps, in order, what a slow subscriber's channel has no room for. While it waits, a gesture's
/// updates are merged into the newest, which holds everything since the start.
class Outbox {
public:
    /// Of begins, ends and merged updates: minutes of busy use.
    static constexpr std::size_t max_backlog = 2048;

    explicit Outbox(std::unique_ptr<Channel> channel);
    Outbox(const Outbox&) = delete;
    Outbox& operator=(const Outbox&) = delete;

    void post(std::span<const Event> events);
    void post(Notice notice);

    bool overflowing() const { return backlog_.size() > max_backlog; }

    /// Once every gesture has been closed: drops all that waits but the ends of what the subscriber
    /// saw begin, and tells it of the loss.
    void give_up();

private:
    using Item = std::variant<Event, Notice>;

    void keep(const Event& event);
    void flush();
    bool flush_frame();

    std::unique_ptr<Channel> channel_;
    std::deque<Item> backlog_;
};

} // namespace gestured
