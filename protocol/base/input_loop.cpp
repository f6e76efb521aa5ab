#include "protocol/base/input_loop.hpp"

#include "protocol/base/error.hpp"

#include <algorithm>

namespace gestured {
namespace {

constexpr const char* loop_failure = "the event loop failed";

void add_to_epoll(const Fd& epoll, int fd, InputWatch* watch) {
    epoll_event event{.events = EPOLLIN, .data = {watch}};
    check_errno(epoll_ctl(epoll.get(), EPOLL_CTL_ADD, fd, &event), "cannot watch a file");
}

bool has_watch(const epoll_event& event) {
    return event.data.ptr != nullptr;
}

} // namespace

InputLoop::InputLoop()
    : epoll_(check_errno(epoll_create1(EPOLL_CLOEXEC), "cannot create the event loop")),
      turn_(get(), [this] {
          wait(0);
          call_ready();
      }) {
    add_to_epoll(epoll_, sd_event_get_fd(get()), nullptr);
}

[[gnu::hot]] int InputLoop::run() {
    while (sd_event_get_state(get()) != SD_EVENT_FINISHED) {
        const bool pending = check(sd_event_prepare(get()), loop_failure) > 0;
        loop_has_changed = false;
        while (!wait(pending ? 0 : -1) && !pending) {
            call_ready();
            if (loop_has_changed)
                break;
        }
        if (std::ranges::any_of(std::exchange(ready_, {}), has_watch))
            turn_.set(Time());
        if (pending || check(sd_event_wait(get(), 0), loop_failure) > 0)
            check(sd_event_dispatch(get()), loop_failure);
    }
    int code = 0;
    check(sd_event_get_exit_code(get(), &code), loop_failure);
    return code;
}

[[gnu::hot]] bool InputLoop::wait(int timeout_ms) {
    const int count = epoll_wait(epoll_.get(), events_.data(), int(events_.size()), timeout_ms);
    if (count < 0 && errno != EINTR)
        check(-errno, loop_failure);
    ready_ = std::span(events_).first(std::max(count, 0));
    // A full list may have left it out.
    return ready_.size() == events_.size() || !std::ranges::all_of(ready_, has_watch);
}

[[gnu::hot]] void InputLoop::call_ready() {
    for (const epoll_event& event : ready_)
        if (has_watch(event))
            run_callback(get(), static_cast<InputWatch*>(event.data.ptr)->callback_);
    ready_ = {};
}

InputWatch::InputWatch(InputLoop& loop, int fd, std::function<void()> callback)
    : callback_(std::move(callback)), loop_(loop), fd_(fd) {
    add_to_epoll(loop.epoll_, fd, this);
}

InputWatch::~InputWatch() {
    epoll_ctl(loop_.epoll_.get(), EPOLL_CTL_DEL, fd_, nullptr);
    for (epoll_event& event : loop_.ready_)
        if (event.data.ptr == this)
            event.data.ptr = nullptr;
}

} // namespace gestured
