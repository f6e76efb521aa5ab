#include "client/input/poller.hpp"

#include "protocol/base/error.hpp"

#include <fcntl.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>

namespace gestured::client {
namespace {

timespec to_timespec(Duration duration) {
    const auto seconds = std::chrono::floor<std::chrono::seconds>(duration);
    return {.tv_sec = static_cast<time_t>(seconds.count()),
            .tv_nsec = static_cast<long>(std::chrono::nanoseconds(duration - seconds).count())};
}

Fd new_timer() {
    return Fd(check_errno(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC), "cannot create a timer"));
}

} // namespace

Alarm::Alarm(const Poller& poller) : timer_(poller, new_timer().get()) {}

void Alarm::set(std::optional<Time> time) {
    if (time == time_)
        return;
    // A time of zero would turn the timer off.
    const itimerspec setting{.it_value = to_timespec(time ? std::max(*time, Time(1)) : Time(0))};
    check_errno(timerfd_settime(timer_.fd(), TFD_TIMER_ABSTIME, &setting, nullptr),
                "cannot set a timer");
    time_ = time;
}

Poller::Watch::Watch(const Poller& poller, int fd)
    : epoll_(poller.fd()),
      copy_(check_errno(fcntl(fd, F_DUPFD_CLOEXEC, 3), "cannot copy a descriptor")),
      events_(EPOLLIN) {
    check_errno(control(EPOLL_CTL_ADD), "cannot watch a descriptor");
}

Poller::Watch::~Watch() {
    // Closing is not enough while another copy is open, as in a child that has yet to exec.
    control(EPOLL_CTL_DEL);
}

void Poller::Watch::set_events(std::uint32_t events) {
    if (std::exchange(events_, events) != events)
        check_errno(control(EPOLL_CTL_MOD), "cannot watch a descriptor");
}

int Poller::Watch::control(int operation) const {
    epoll_event event{.events = events_, .data = {.fd = fd()}};
    return epoll_ctl(epoll_, operation, fd(), &event);
}

Poller::Poller() : epoll_(check_errno(epoll_create1(EPOLL_CLOEXEC), "cannot create an epoll")) {}

Poller::Ready Poller::ready(int that) const {
    std::array<epoll_event, 2> events;
    const int count = epoll_wait(fd(), events.data(), events.size(), 0);
    if (count <= 0)
        return Ready::nothing;
    return count == 1 && events[0].data.fd == that ? Ready::only_that : Ready::others;
}

void Poller::wait(Duration timeout) const {
    const auto limit = std::chrono::ceil<std::chrono::milliseconds>(timeout).count();
    epoll_event event;
    epoll_wait(
        fd(), &event, 1,
        timeout < Duration::zero() ? -1 : static_cast<int>(std::min<std::int64_t>(limit, INT_MAX)));
}

} // namespace gestured::client
