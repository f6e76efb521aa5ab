#include "daemon/service/subscription.hpp"

namespace gestured {

Subscription::Subscription(uid_t user, Options options, std::unique_ptr<Channel> channel)
    : user_(user), options_(std::move(options)), outbox_(std::move(channel)) {}

void Subscription::set_options(Options options, Time now) {
    if (options.positions != options_.positions) {
        interrupt_all(now);
        listeners_.clear();
    }
    options_ = std::move(options);
}

bool Subscription::wants(const Device& device) const {
    return options_.device.value_or(device.id) == device.id &&
           (device.kind == DeviceKind::touchscreen || options_.touchpads);
}

void Subscription::listen(const Device& device, const Settings& settings, Time now) {
    const auto known = listeners_.find(device.id);
    if (known != listeners_.end() && known->second.size == device.size) {
        std::visit([&](auto& recognizer) { recognizer.configure(settings, options_); },
                   known->second.recognizer);
        return;
    }
    stop_listening(device.id, now);
    if (device.kind == DeviceKind::touchpad)
        listeners_.emplace(device.id,
                           Listener{PadRecognizer(output_, device.id, options_), device.size, now});
    else
        listeners_.emplace(device.id,
                           Listener{Recognizer(output_, device.id, device.size, settings, options_),
                                    device.size, now});
}

void Subscription::stop_listening(std::uint32_t device, Time now) {
    interrupt(device, now);
    listeners_.erase(device);
}

void Subscription::set_suspension(Suspension reason) {
    if (std::exchange(suspension_, reason) == reason)
        return;
    outbox_.post(Notice{
        reason == Suspension::none ? Notice::Kind::resumed : Notice::Kind::suspended, reason});
}

template <typename Kind, typename Input>
void Subscription::feed_to(std::uint32_t device, const Input& input) {
    const auto listener = listeners_.find(device);
    if (listener == listeners_.end() || input.time < listener->second.since)
        return;
    std::get<Kind>(listener->second.recognizer).feed(input);
    deliver(input.time);
}

void Subscription::feed(std::uint32_t device, const Frame& frame) {
    feed_to<Recognizer>(device, frame);
}

void Subscription::feed(std::uint32_t device, const PadGesture& gesture) {
    feed_to<PadRecognizer>(device, gesture);
}

void Subscription::interrupt(std::uint32_t device, Time now) {
    const auto listener = listeners_.find(device);
    if (listener == listeners_.end())
        return;
    std::visit([&](auto& recognizer) { recognizer.cancel(now); }, listener->second.recognizer);
    deliver(now);
}

void Subscription::interrupt_all(Time now) {
    cancel_all(now);
    deliver(now);
}

std::optional<Time> Subscription::deadline() const {
    std::optional<Time> first;
    for (const auto& [device, listener] : listeners_)
        first =
            earliest(first, std::visit([](const auto& recognizer) { return recognizer.deadline(); },
                                       listener.recognizer));
    return first;
}

void Subscription::advance(Time now) {
    for (auto& [device, listener] : listeners_) {
        std::visit([&](auto& recognizer) { recognizer.advance(now); }, listener.recognizer);
        deliver(now);
    }
}

void Subscription::cancel_all(Time now) {
    for (auto& [device, listener] : listeners_)
        std::visit([&](auto& recognizer) { recognizer.cancel(now); }, listener.recognizer);
}

void Subscription::deliver(Time now) {
    if (output_.events.empty())
        return;
    outbox_.post(output_.events);
    output_.events.clear();
    if (!outbox_.overflowing())
        return;

    cancel_all(now);
    outbox_.post(output_.events);
    output_.events.clear();
    outbox_.give_up();
    ++losses_;
}

} // namespace gestured
