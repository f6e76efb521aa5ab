#pragma once

#include "daemon/service/channel.hpp"

#include <list>
#include <memory>
#include <variant>
#include <vector>

namespace gestured {

/// Counts what all the outboxes hold between them.
class Backlogs {
public:
    /// Eight full outboxes, or 8 MB.
    static constexpr std::size_t max_total = 16384;

    bool overflowing() const { return total_ > max_total; }
    void resized(std::size_t before, std::size_t after);
    void opened() { ++outboxes_; }
    void closed();

    std::uint64_t losses = 0; ///< How often an outbox gave up

private:
    /// Memory that has been freed goes back to the system.
    void return_memory();

    std::size_t total_ = 0;
    std::size_t outboxes_ = 0;
    std::size_t peak_ = 0; ///< In events, since memory last went back
};

/// Keeps, in order, what a slow subscriber's channel has no room for. While it waits, a gesture's
/// updates are merged into the newest, which holds everything since the start.
class Outbox {
public:
    /// Of begins, ends and merged updates: minutes of busy use.
    static constexpr std::size_t max_backlog = 2048;

    Outbox(std::unique_ptr<Channel> channel, Backlogs& backlogs);
    Outbox(const Outbox&) = delete;
    Outbox& operator=(const Outbox&) = delete;
    ~Outbox();

    void post(std::span<const Event> events);
    void post(Notice notice);

    std::size_t size() const { return backlog_.size(); }
    bool overflowing() const { return size() > max_backlog; }

    /// Once every gesture has been closed: drops all that waits but the ends of what the subscriber
    /// saw begin, and tells it of the loss.
    void give_up();

private:
    using Item = std::variant<Event, Notice>;

    std::size_t send(std::span<const Event> events);
    void keep(const Event& event);
    void flush();
    bool flush_front();
    void recount();

    std::unique_ptr<Channel> channel_;
    std::list<Item> backlog_;
    std::vector<std::uint64_t> open_; ///< The ids that the subscriber has seen begin, and not end
    Backlogs& backlogs_;
    std::size_t counted_ = 0;
};

} // namespace gestured
