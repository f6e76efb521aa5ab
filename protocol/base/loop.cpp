#include "protocol/base/loop.hpp"

#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"

#include <cerrno>
#include <csignal>
#include <cstdio>

namespace gestured {
namespace {

void block(int signal) {
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, signal);
    sigprocmask(SIG_BLOCK, &blocked, nullptr);
}

} // namespace

LoopHandle new_loop() {
    LoopHandle loop;
    check(sd_event_new(Out(loop)), "cannot create the event loop");
    return loop;
}

[[gnu::hot]] int run_callback(sd_event* loop, const std::function<void()>& work) noexcept {
    try {
        work();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: %s\n", program_invocation_short_name,
                     printable(error.what()).c_str());
        sd_event_exit(loop, EXIT_FAILURE);
        loop_has_changed = true;
    }
    return 0;
}

void Watch::set_priority(std::int64_t priority) {
    check(sd_event_source_set_priority(source_.get(), priority), "cannot set a priority");
}

int Watch::dispatch(sd_event_source* source, void* watch) {
    return run_callback(sd_event_source_get_event(source), static_cast<Watch*>(watch)->callback_);
}

IoWatch::IoWatch(sd_event* loop, int fd, std::uint32_t events, std::function<void()> callback)
    : Watch(std::move(callback)) {
    const auto ready = [](sd_event_source* source, int, std::uint32_t reported, void* watch) {
        static_cast<IoWatch*>(watch)->reported_ = reported;
        return dispatch(source, watch);
    };
    check(sd_event_add_io(loop, Out(source_), fd, events, ready, this), "cannot watch a file");
}

void IoWatch::set_events(std::uint32_t events) {
    check(sd_event_source_set_io_events(source_.get(), events), "cannot watch a file");
}

void IoWatch::set_enabled(bool enabled) {
    check(sd_event_source_set_enabled(source_.get(), enabled ? SD_EVENT_ON : SD_EVENT_OFF),
          "cannot watch a file");
}

Timer::Timer(sd_event* loop, std::function<void()> callback) : Watch(std::move(callback)) {
    // An accuracy of 0 would mean 250 ms.
    constexpr std::uint64_t accuracy_us = 1;
    const auto expired = [](sd_event_source* source, std::uint64_t, void* timer) {
        static_cast<Timer*>(timer)->deadline_.reset();
        return dispatch(source, timer);
    };
    check(sd_event_add_time(loop, Out(source_), CLOCK_MONOTONIC, UINT64_MAX, accuracy_us, expired,
                            this),
          "cannot create a timer");
}

void Timer::set(std::optional<Time> deadline) {
    if (deadline == deadline_)
        return;
    deadline_ = deadline;
    loop_has_changed = true;
    if (deadline)
        check(sd_event_source_set_time(source_.get(), std::max(*deadline, Time(0)).count()),
              "cannot set a timer");
    check(sd_event_source_set_enabled(source_.get(), deadline ? SD_EVENT_ONESHOT : SD_EVENT_OFF),
          "cannot set a timer");
}

SignalWatch::SignalWatch(sd_event* loop, int signal, std::function<void()> callback)
    : Watch(std::move(callback)) {
    block(signal);
    const auto arrived = [](sd_event_source* source, const signalfd_siginfo*, void* watch) {
        return dispatch(source, watch);
    };
    check(sd_event_add_signal(loop, Out(source_), signal, arrived, this), "cannot watch a signal");
}

ChildWatch::ChildWatch(sd_event* loop, pid_t child, std::function<void(const siginfo_t&)> callback)
    : Watch([this, callback = std::move(callback)] { callback(ending_); }) {
    block(SIGCHLD);
    const auto ended = [](sd_event_source* source, const siginfo_t* ending, void* watch) {
        static_cast<ChildWatch*>(watch)->ending_ = *ending;
        return dispatch(source, watch);
    };
    check(sd_event_add_child(loop, Out(source_), child, WEXITED, ended, this),
          "cannot watch a process");
}

} // namespace gestured
