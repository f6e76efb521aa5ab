#pragma once

#include "protocol/base/loop.hpp"

#include <sys/epoll.h>

#include <array>
#include <span>

namespace gestured {

/// Runs an sd-event loop, with a shortcut for the descriptors that frames arrive on. A turn of
/// sd-event touches thirty pages, which have gone cold while we slept.
///
/// An InputWatch is called directly if sd-event has nothing to do. Otherwise it waits its turn
/// there, at the default priority.
class InputLoop {
public:
    InputLoop();

    sd_event* get() const { return loop_.get(); }
    /// Returns the code given to sd_event_exit.
    int run();

private:
    friend class InputWatch;

    /// Fills `ready_`, and returns whether sd-event's descriptor is among them.
    bool wait(int timeout_ms);
    void call_ready();

    Fd epoll_;
    std::span<epoll_event> ready_;
    std::array<epoll_event, 8> events_{};
    LoopHandle loop_ = new_loop();
    Timer turn_;
};

/// Calls back while `fd`, which it does not own, is readable or has hung up. A callback that uses
/// sd-event or sd-bus other than through our wrappers must set `loop_has_changed`.
class InputWatch {
public:
    InputWatch(InputLoop& loop, int fd, std::function<void()> callback);
    InputWatch(const InputWatch&) = delete;
    InputWatch& operator=(const InputWatch&) = delete;
    ~InputWatch();

private:
    friend class InputLoop;

    std::function<void()> callback_;
    InputLoop& loop_;
    int fd_;
};

} // namespace gestured
