#include "client/gesturectl/live/listening_loop.hpp"

#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/error.hpp"

namespace gestured::ctl {
namespace {

bool is_subscribed(ConnectionState state) {
    return state == ConnectionState::active || state == ConnectionState::suspended;
}

} // namespace

int ListeningLoop::run(Duration call_timeout) {
    positions_allowed_ = Daemon(globals_, call_timeout).status().access != Access::shortcuts;
    connection_.emplace(choose_options(positions_allowed_),
                        globals_.session ? BusKind::session : BusKind::system);
    const IoWatch readable(loop(), connection_->fd(), EPOLLIN, guarded([this] { take_events(); }));
    const int status = check(sd_event_loop(loop()), "the event loop failed");
    if (failure_)
        std::rethrow_exception(failure_);
    return status;
}

void ListeningLoop::on_state_message(std::string_view message) {
    note(message);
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
        on_state_message("events were lost, because they were not read in time");
    follow_state();
}

std::vector<Device> ListeningLoop::devices() const try {
    // Asking would have the bus start a daemon that someone has just stopped.
    if (connection_ && !is_subscribed(connection_->state()))
        return {};
    return Daemon(globals_).devices();
} catch (const Unreachable&) {
    return {};
}

void ListeningLoop::follow_state() {
    const ConnectionState state = connection_->state();
    if (std::exchange(state_, state) == state || state == ConnectionState::connecting)
        return;
    if (!subscribed_ && !is_subscribed(state))
        throw std::runtime_error(connection_->reason());

    const bool first = !std::exchange(subscribed_, true);
    if (first)
        on_subscribed();
    if (state == ConnectionState::suspended)
        on_state_message("suspended: " + connection_->reason());
    else if (state != ConnectionState::active)
        on_state_message("waiting: " + connection_->reason());
    else if (!first)
        on_state_message("resumed");
    if (!first && access_changed())
        connection_->set_options(choose_options(positions_allowed_));
}

bool ListeningLoop::access_changed() try {
    if (state_ == ConnectionState::no_bus || state_ == ConnectionState::no_daemon)
        return false;
    const bool allowed = Daemon(globals_).status().access != Access::shortcuts;
    return std::exchange(positions_allowed_, allowed) != allowed;
} catch (const Unreachable&) {
    return false;
}

} // namespace gestured::ctl
