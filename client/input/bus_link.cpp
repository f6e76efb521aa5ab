#include "client/input/bus_link.hpp"

#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"

namespace gestured::client {
namespace {

int check_bus(int result) {
    return check(result, "lost the bus");
}

BusHandle open_bus(BusKind kind) {
    BusHandle bus;
    if (kind == BusKind::system)
        check(sd_bus_open_system(Out(bus)), "cannot reach the system bus");
    else
        check(sd_bus_open_user(Out(bus)), "cannot reach the session bus");
    return bus;
}

/// Messages are handled after sd-bus returns, so that no exception has to cross it.
int keep_message(sd_bus_message* message, void* received, sd_bus_error* /*error*/) {
    static_cast<MessageHandle*>(received)->reset(sd_bus_message_ref(message));
    return 1;
}

} // namespace

BusLink::BusLink(BusKind kind, const Poller& poller)
    : bus_(open_bus(kind)), watch_(poller, check_bus(sd_bus_get_fd(bus_.get()))) {
    check_bus(sd_bus_add_match_async(bus_.get(), Out(match_), owner_change_rule(bus_name).c_str(),
                                     keep_message, nullptr, &received_));
    check_bus(sd_bus_match_signal_async(bus_.get(), Out(device_match_), bus_name, bus_path,
                                        bus_interface, nullptr, keep_message, nullptr,
                                        &device_news_));
    ask_bus(Asked::owner);
}

BusLink::~BusLink() {
    const Uncancellable scope;
    sd_bus_close(bus_.get());
}

void BusLink::call(const char* method, const Options& options) {
    const MessageHandle message = new_call(method);
    append_dict(message.get(), options);
    send(Asked::daemon, message);
}

void BusLink::list_devices() {
    check_bus(sd_bus_call_async(bus_.get(), Out(listing_), new_call("ListDevices").get(),
                                keep_message, &device_news_, 0));
}

void BusLink::exclude(std::uint64_t touch) {
    const MessageHandle message = new_call("Exclude");
    check_bus(sd_bus_message_append(message.get(), "t", touch));
    check_bus(sd_bus_send(bus_.get(), message.get(), nullptr));
}

void BusLink::unsubscribe() {
    check_bus(sd_bus_send(bus_.get(), new_call("Unsubscribe").get(), nullptr));
}

std::optional<BusLink::News> BusLink::step() {
    if (check_bus(sd_bus_process(bus_.get(), nullptr)) == 0)
        return std::nullopt;
    if (sd_bus_is_open(bus_.get()) <= 0)
        check_bus(-ECONNRESET);
    if (const MessageHandle news = std::move(device_news_))
        return on_device_news(news.get());
    MessageHandle message = std::move(received_);
    if (!message)
        return Nothing{};
    if (sd_bus_message_is_signal(message.get(), nullptr, nullptr) > 0)
        return on_owner_signal(message);
    call_.reset();
    return on_reply(std::move(message));
}

std::optional<Time> BusLink::prepare_to_sleep() {
    watch_.set_events(check_bus(sd_bus_get_events(bus_.get())));
    std::uint64_t deadline = 0;
    check_bus(sd_bus_get_timeout(bus_.get(), &deadline));
    return deadline == UINT64_MAX ? std::nullopt : std::optional(Time(deadline));
}

MessageHandle BusLink::new_call(const char* method) {
    MessageHandle message;
    check_bus(sd_bus_message_new_method_call(bus_.get(), Out(message), owner_.c_str(), bus_path,
                                             bus_interface, method));
    return message;
}

void BusLink::send(Asked asked, const MessageHandle& message) {
    check_bus(
        sd_bus_call_async(bus_.get(), Out(call_), message.get(), keep_message, &received_, 0));
    asked_ = asked;
}

void BusLink::ask_bus(Asked asked) {
    const bool activate = asked == Asked::activation;
    MessageHandle message;
    check_bus(sd_bus_message_new_method_call(bus_.get(), Out(message), broker_name, broker_path,
                                             broker_name,
                                             activate ? "StartServiceByName" : "GetNameOwner"));
    check_bus(sd_bus_message_append(message.get(), activate ? "su" : "s", bus_name, 0U));
    send(asked, message);
}

BusLink::News BusLink::on_reply(MessageHandle reply) {
    const sd_bus_error* error = sd_bus_message_get_error(reply.get());
    const bool from_broker = is_from(reply.get(), broker_name);
    if (asked_ != Asked::daemon && !from_broker)
        check(-EPROTO, "a stranger answered for the bus");

    switch (asked_) {
    case Asked::owner:
        if (error == nullptr) {
            const char* owner = "";
            check_bus(sd_bus_message_read(reply.get(), "s", &owner));
            owner_ = owner;
            return OwnerChanged{};
        }
        if (!sd_bus_error_has_name(error, SD_BUS_ERROR_NAME_HAS_NO_OWNER))
            check(-sd_bus_error_get_errno(error), "the bus does not answer");
        ask_bus(Asked::activation);
        return Nothing{};
    // Had it started, the signal would have come first and put an end to this call.
    case Asked::activation: return OwnerChanged{};
    case Asked::daemon: break;
    }

    const bool from_owner = is_from(reply.get(), owner_);
    if (error == nullptr && from_owner)
        return Replied{std::move(reply)};
    if (error == nullptr || !(from_owner || from_broker))
        return Failed{.message = "a stranger answered for it"};
    return Failed{.refused = from_owner || sd_bus_error_has_name(error, SD_BUS_ERROR_ACCESS_DENIED),
                  .message = printable(error->message != nullptr ? error->message : error->name)};
}

BusLink::News BusLink::on_device_news(sd_bus_message* message) {
    if (!is_from(message, owner_) || sd_bus_message_get_error(message) != nullptr)
        return Nothing{};
    const auto is = [&](const char* name) {
        return sd_bus_message_is_signal(message, nullptr, name) > 0;
    };
    try {
        if (!is(nullptr))
            return DevicesListed{read_devices(message)};
        if (is("DeviceAdded") || is("DeviceChanged") || is("DeviceRemoved"))
            return DeviceChanged{read_device(message), !is("DeviceRemoved")};
    } catch (const InvalidInput&) { // NOLINT(bugprone-empty-catch): events matter more
    }
    return Nothing{};
}

BusLink::News BusLink::on_owner_signal(const MessageHandle& signal) {
    if (!is_from(signal.get(), broker_name))
        return Nothing{};
    const char* owner = "";
    check_bus(sd_bus_message_read(signal.get(), "sss", nullptr, nullptr, &owner));
    owner_ = owner;
    call_.reset();
    return OwnerChanged{};
}

} // namespace gestured::client
