#pragma once

#include "protocol/base/handle.hpp"

#include <gestured/units.hpp>

#include <cstdint>
#include <optional>

namespace gestured::client {

/// One descriptor that stands for several others, which come and go.
class Poller {
public:
    /// Watches its own copy of a descriptor, so that it is no matter who closes the original.
    class Watch {
    public:
        Watch(const Poller& poller, int fd);
        Watch(const Watch&) = delete;
        Watch& operator=(const Watch&) = delete;
        ~Watch();

        int fd() const { return copy_.get(); }
        /// Takes poll()'s flags. It starts with POLLIN.
        void set_events(std::uint32_t events);

    private:
        int control(int operation) const;

        int epoll_;
        Fd copy_;
        std::uint32_t events_;
    };

    Poller();

    int fd() const { return epoll_.get(); }

    enum class Ready : std::uint8_t { nothing, only_that, others };
    /// What is ready right now, with regard to the descriptor `that`.
    Ready ready(int that) const;

    /// Blocks until something is ready, a signal arrives or the time is up, rounded up to a
    /// millisecond. Negative means no limit.
    void wait(Duration timeout) const;

private:
    Fd epoll_;
};

/// Makes a poller readable from a given time on.
class Alarm {
public:
    explicit Alarm(const Poller& poller);

    /// On CLOCK_MONOTONIC; none turns it off. Setting the same time again makes no system call.
    void set(std::optional<Time> time);

private:
    Poller::Watch timer_;
    std::optional<Time> time_;
};

} // namespace gestured::client
