#include "client/input/subscription.hpp"
#include "protocol/model/names.hpp"

#include <gestured/connection.hpp>

namespace gestured {

template <>
inline constexpr auto names<ConnectionState> =
    words("connecting", "no-bus", "no-daemon", "denied", "suspended", "active");

std::string_view to_string(ConnectionState state) {
    return name_of(state);
}

class [[gnu::visibility("hidden")]] Connection::Impl {
public:
    Impl(const Options& options, BusKind bus) : subscription(poller, options, bus) {}

    client::Poller poller;
    client::Subscription subscription;
};

Connection::Connection(const Options& options, BusKind bus)
    : impl_(std::make_unique<Impl>(options, bus)) {}
Connection::Connection(Connection&&) noexcept = default;
Connection& Connection::operator=(Connection&&) noexcept = default;
Connection::~Connection() = default;

std::span<const Event> Connection::poll() {
    return impl_->subscription.poll();
}

int Connection::fd() const {
    return impl_->poller.fd();
}

void Connection::wait(Duration timeout) const {
    impl_->poller.wait(timeout);
}

void Connection::set_options(const Options& options) {
    impl_->subscription.set_options(options);
}

const Options& Connection::options() const {
    return impl_->subscription.options();
}

ConnectionState Connection::state() const {
    return impl_->subscription.state();
}

const std::string& Connection::reason() const {
    return impl_->subscription.reason();
}

std::uint64_t Connection::losses() const {
    return impl_->subscription.losses();
}

std::span<const DeviceInfo> Connection::devices() const {
    return impl_->subscription.devices().all();
}

} // namespace gestured
