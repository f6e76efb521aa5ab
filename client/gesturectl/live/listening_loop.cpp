#include "client/gesturectl/live/listening_loop.hpp"

#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/error.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gestured::ctl {
namespace {

constexpr Duration start_interval = std::chrono::seconds(10);

bool is_subscribed(ConnectionState state) {
    return state == ConnectionState::active || state == ConnectionState::suspended;
}

Device as_device(const DeviceInfo& info) {
    Device device{.id = info.id,
                  .name = info.name,
                  .node = info.node,
                  .kind = info.touchpad ? DeviceKind::touchpad : DeviceKind::touchscreen,
                  .slots = info.slots,
                  .size = info.size,
                  .rotation = info.rotation,
                  .filtered = info.filtered};
    for (const SettingInfo& setting : all_settings())
        if (const auto value = info.thresholds.find(setting.name); value != info.thresholds.end())
            setting.set(device.settings, value->second);
    return device;
}

} // namespace

int ListeningLoop::run(Duration call_timeout) {
    try {
        positions_allowed_ = Daemon(globals_, call_timeout).status().access != Access::shortcuts;
    } catch (const Unreachable& error) {
        if (!waits_for_daemon_)
            throw;
        on_state_message(fmt::format("waiting: {}", error.what()));
        next_start_.set(monotonic_now() + start_interval);
    }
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
    const auto events = connection_->poll();
    follow_devices();
    if (!events.empty())
        on_events(events);
    if (std::exchange(losses_, connection_->losses()) != connection_->losses())
        on_state_message("events were lost, because they were not read in time");
    follow_state();
}

void ListeningLoop::follow_devices() {
    const std::span<const DeviceInfo> listed = connection_->devices();
    if (std::ranges::equal(listed, listed_))
        return;
    listed_.assign(listed.begin(), listed.end());
    devices_.clear();
    std::ranges::transform(listed, std::back_inserter(devices_), as_device);
    on_devices_changed();
}

void ListeningLoop::follow_state() {
    const ConnectionState state = connection_->state();
    if (std::exchange(state_, state) == state || state == ConnectionState::connecting)
        return;
    if (!subscribed_ && !is_subscribed(state) && !waits_for_daemon_)
        throw std::runtime_error(connection_->reason());

    const bool first = is_subscribed(state) && !std::exchange(subscribed_, true);
    if (first)
        on_subscribed();
    on_state_changed();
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

/// A call has the bus start a daemon that could not start before. One that has answered and then
/// stops is left alone, since someone meant that.
void ListeningLoop::try_to_start_daemon() try {
    if (!subscribed_)
        Daemon(globals_).status();
} catch (const Unreachable&) {
    next_start_.set(monotonic_now() + start_interval);
}

} // namespace gestured::ctl
