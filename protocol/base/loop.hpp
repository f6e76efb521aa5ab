#pragma once

// Owners of sd-event sources. A callback may destroy its own watch if it then returns at once.
// One that throws has its message printed and ends the loop with status 1.

#include "protocol/base/clock.hpp"
#include "protocol/base/handle.hpp"

#include <systemd/sd-event.h>

#include <functional>
#include <optional>

namespace gestured {

using LoopHandle = Handle<sd_event, sd_event_unref>;
using SourceHandle = Handle<sd_event_source, sd_event_source_disable_unref>;

LoopHandle new_loop();

/// Tells an InputLoop that sd-event must have a turn before the next sleep.
inline bool loop_has_changed = false;

/// Runs `work` on behalf of a C callback, which no exception may cross.
int run_callback(sd_event* loop, const std::function<void()>& work) noexcept;

class Watch {
public:
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;

    /// Lower runs first; the default is 0.
    void set_priority(std::int64_t priority);

protected:
    explicit Watch(std::function<void()> callback) : callback_(std::move(callback)) {}
    ~Watch() = default;

    static int dispatch(sd_event_source* source, void* watch);

    std::function<void()> callback_;
    SourceHandle source_;
};

/// Calls back while `fd`, which it does not own, has one of `events` or has hung up.
class IoWatch : public Watch {
public:
    IoWatch(sd_event* loop, int fd, std::uint32_t events, std::function<void()> callback);

    void set_events(std::uint32_t events);
    void set_enabled(bool enabled);
    /// Within the callback: what epoll reported.
    std::uint32_t reported() const { return reported_; }

private:
    std::uint32_t reported_ = 0;
};

/// Calls back once for each `set`, as near to the deadline as the kernel can.
class Timer : public Watch {
public:
    Timer(sd_event* loop, std::function<void()> callback);

    /// On CLOCK_MONOTONIC; a time in the past fires at once, and none stops it.
    void set(std::optional<Time> deadline);
    std::optional<Time> deadline() const { return deadline_; }

private:
    std::optional<Time> deadline_;
};

/// Blocks `signal` and calls back when it arrives.
class SignalWatch : public Watch {
public:
    SignalWatch(sd_event* loop, int signal, std::function<void()> callback);
};

/// Calls back when a child process has ended, and then reaps it.
class ChildWatch : public Watch {
public:
    ChildWatch(sd_event* loop, pid_t child, std::function<void(const siginfo_t&)> callback);

private:
    siginfo_t ending_{};
};

} // namespace gestured
