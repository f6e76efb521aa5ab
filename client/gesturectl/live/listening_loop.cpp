#include "client/gesturectl/live/listening_loop.hpp"

#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/error.hpp"

namespace gestured::ctl {

int ListeningLoop::run(Duration patience) {
    positions_allowed_ = Daemon(globals_, patience).status().access != Access::shortcuts;
    connection_.emplace(choose_options(positions_allowed_),
                        globals_.session ? BusKind::session : BusKind::system);
    const IoWatch readable(loop(), connection_->fd(), EPOLLIN, guarded([this] { take_events(); }));
    const int status = check(sd_event_loop(loop()), "the event loop failed");
    if (failure_)
        std::rethrow_exception(failure_);
    return status;
}

void ListeningLoop::on_news(std::string_view news) {
    note(news);
}

void ListeningLoop::resubscribe() {
    if (!connection_)
        return;
    access_changed();
    connection_->set_options(choose_options(positions_allowed_));
}

std::function<void()> ListeningLoop::guarded(std::function<void()> work) {
    return [this, work = std::move(work)] {
        try {
            work();
        } catch (...) {
            failure_ = std::current_exception();
            stop(EXIT_FAILURE);
        }
    };
}

void ListeningLoop::take_events() {
    if (const auto events = connection_->poll(); !events.empty())
        on_events(events);
    if (std::exchange(losses_, connection_->losses()) != connection_->losses())
        on_news("events were lost, because they were not read in time");
    follow_state();
}

std::vector<Device> ListeningLoop::devices() const {
    // Asking would have the bus start a daemon that someone has just stopped.
    if (connection_ && connection_->state() != ConnectionState::active &&
        connection_->state() != ConnectionState::suspended)
        return {};
    try {
        return Daemon(globals_).devices();
    } catch (const Unreachable&) {
        return {};
    }
}

void ListeningLoop::follow_state() {
    const ConnectionState state = connection_->state();
    if (std::exchange(state_, state) == state || state == ConnectionState::connecting)
        return;
    const bool accepted = state == ConnectionState::active || state == ConnectionState::suspended;
    if (!subscribed_ && !accepted)
        throw std::runtime_error(connection_->reason());

    const bool first = !std::exchange(subscribed_, true);
    if (first)
        on_subscribed();
    if (state == ConnectionState::suspended)
        on_news("suspended: " + connection_->reason());
    else if (state != ConnectionState::active)
        on_news("waiting: " + connection_->reason());
    else if (!first)
        on_news("resumed");
    if (!first && access_changed())
        connection_->set_options(choose_options(positions_allowed_));
}

bool ListeningLoop::access_changed() {
    if (state_ == ConnectionState::no_bus || state_ == ConnectionState::no_daemon)
        return false;
    try {
        const bool allowed = Daemon(globals_).status().access != Access::shortcuts;
        return std::exchange(positions_allowed_, allowed) != allowed;
    } catch (const Unreachable&) {
        return false;
    }
}

} // namespace gestured::ctl
