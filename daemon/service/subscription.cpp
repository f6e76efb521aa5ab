#include "daemon/service/subscription.hpp"

#include "protocol/base/clock.hpp"

namespace gestured {

Subscription::Subscription(uid_t user, Options options, std::unique_ptr<Channel> channel,
                           Backlogs& backlogs)
    : user_(user), options_(std::move(options)), outbox_(std::move(channel), backlogs) {
    idle_.configure(options_, monotonic_now());
}

void Subscription::set_options(Options options, Time now) {
    if (options.positions != options_.positions) {
        interrupt_all(now);
        heard_.clear();
    }
    options_ = std::move(options);
    idle_.configure(options_, now);
}

bool Subscription::wants(const Device& device) const {
    return options_.device.value_or(device.id) == device.id &&
           (device.kind == DeviceKind::touchscreen || options_.touchpads);
}

void Subscription::listen(const Device& device, const Activity& so_far, Time now) {
    idle_.add_device(device.id, so_far);
    const auto known = heard_.find(device.id);
    if (known != heard_.end() && known->second.size == device.size) {
        std::visit([&](auto& recognizer) { recognizer.configure(device.settings, options_); },
                   known->second.recognizer);
        return;
    }
    interrupt(device.id, now);
    heard_.erase(device.id);
    if (device.kind == DeviceKind::touchpad)
        heard_.emplace(device.id,
                       HeardDevice{PadRecognizer(output_, device.id, options_), device.size, now});
    else
        heard_.emplace(device.id, HeardDevice{Recognizer(output_, device.id, device.size,
                                                         device.settings, options_),
                                              device.size, now});
}

void Subscription::stop_listening(std::uint32_t device, Time now) {
    interrupt(device, now);
    heard_.erase(device);
    idle_.remove_device(device, now);
}

void Subscription::set_suspension(Suspension reason, Time now) {
    idle_.set_suspended(reason != Suspension::none, now);
    if (std::exchange(suspension_, reason) == reason)
        return;
    outbox_.post(Notice{
        reason == Suspension::none ? Notice::Kind::resumed : Notice::Kind::suspended, reason});
}

template <typename Kind, typename Input>
void Subscription::feed_to(std::uint32_t device, const Input& input) {
    const auto heard = heard_.find(device);
    if (heard == heard_.end() || input.time < heard->second.since)
        return;
    std::get<Kind>(heard->second.recognizer).feed(input);
    deliver(input.time);
}

[[gnu::hot]] void Subscription::feed(std::uint32_t device, const Frame& frame) {
    idle_.feed(device, frame);
    feed_to<Recognizer>(device, frame);
}

void Subscription::feed(std::uint32_t device, const PadGesture& gesture) {
    feed_to<PadRecognizer>(device, gesture);
}

void Subscription::interrupt(std::uint32_t device, Time now) {
    const auto heard = heard_.find(device);
    if (heard == heard_.end())
        return;
    idle_.interrupt(device, now);
    std::visit([&](auto& recognizer) { recognizer.cancel(now); }, heard->second.recognizer);
    deliver(now);
}

void Subscription::exclude(std::uint64_t touch, Time now) {
    // As of the last frame: those that wait in the kernel keep their times.
    for (auto& [device, heard] : heard_)
        if (auto* recognizer = std::get_if<Recognizer>(&heard.recognizer))
            recognizer->exclude(Time::min(), touch);
    deliver(now);
}

void Subscription::interrupt_all(Time now) {
    cancel_all(now);
    deliver(now);
}

std::optional<Time> Subscription::deadline() const {
    std::optional<Time> first = idle_.deadline();
    for (const auto& [device, heard] : heard_)
        first =
            earliest(first, std::visit([](const auto& recognizer) { return recognizer.deadline(); },
                                       heard.recognizer));
    return first;
}

void Subscription::advance(Time now) {
    for (auto& [device, heard] : heard_) {
        std::visit([&](auto& recognizer) { recognizer.advance(now); }, heard.recognizer);
        deliver(now);
    }
    idle_.advance(now);
    deliver(now);
}

void Subscription::cancel_all(Time now) {
    for (auto& [device, heard] : heard_)
        std::visit([&](auto& recognizer) { recognizer.cancel(now); }, heard.recognizer);
}

[[gnu::hot]] void Subscription::deliver(Time now) {
    if (output_.events.empty())
        return;
    outbox_.post(output_.events);
    output_.events.clear();
    if (outbox_.overflowing())
        give_up(now);
}

void Subscription::give_up(Time now) {
    cancel_all(now);
    outbox_.post(output_.events);
    output_.events.clear();
    outbox_.give_up();
}

} // namespace gestured
