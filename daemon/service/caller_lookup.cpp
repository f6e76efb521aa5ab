#include "daemon/service/caller_lookup.hpp"

#include "protocol/base/error.hpp"

#include <algorithm>

namespace gestured {
namespace {

/// As many as the system bus lets one connection await.
constexpr unsigned max_waiting_per_sender = 128;
/// Of our messages that the broker has not taken.
constexpr std::uint64_t max_unsent = 4096;

/// While the broker takes nothing from us, answering would only fill our memory.
int drop_calls_while_unheard(sd_bus_message* message, void*, sd_bus_error*) {
    std::uint64_t unsent = 0;
    sd_bus_get_n_queued_write(sd_bus_message_get_bus(message), &unsent);
    return unsent > max_unsent && sd_bus_message_is_method_call(message, nullptr, nullptr) > 0;
}

void serve(sd_bus_message* call, sd_bus_message* identity, const CallerLookup::Method& method) {
    const auto refuse = [&](const char* name, const std::exception& error) {
        sd_bus_reply_method_errorf(call, name, "%s", error.what());
    };
    try {
        std::uint32_t user = 0;
        if (!is_from(identity, broker_name) || sd_bus_message_get_error(identity) != nullptr ||
            sd_bus_message_read(identity, "u", &user) <= 0)
            throw CallError(SD_BUS_ERROR_ACCESS_DENIED, "The bus cannot say who is calling");
        MessageHandle reply;
        check(sd_bus_message_new_method_return(call, Out(reply)), "cannot make a reply");
        method({call, sd_bus_message_get_sender(call), user, reply.get()});
        send_message(reply);
    } catch (const CallError& refusal) {
        refuse(refusal.name, refusal);
    } catch (const InvalidInput& refusal) {
        refuse(SD_BUS_ERROR_INVALID_ARGS, refusal);
    } catch (const std::exception& failure) {
        refuse(SD_BUS_ERROR_FAILED, failure);
    }
}

} // namespace

CallerLookup::CallerLookup(sd_bus* bus) : bus_(bus) {
    check(sd_bus_add_filter(bus, Out(filter_), drop_calls_while_unheard, nullptr),
          "cannot use the bus");
}

void CallerLookup::receive(sd_bus_message* call, Method method) {
    const char* sender = sd_bus_message_get_sender(call);
    if (waiting_per_sender_[sender] == max_waiting_per_sender) {
        sd_bus_reply_method_errorf(call, SD_BUS_ERROR_LIMITS_EXCEEDED,
                                   "Too many calls at once; wait for the replies");
        return;
    }
    ++waiting_per_sender_[sender];
    Waiting& waiting = waiting_.emplace_back(
        Waiting{this, MessageHandle(sd_bus_message_ref(call)), std::move(method)});
    ask_broker(bus_, waiting.query, "GetConnectionUnixUser", sender,
               call_member<Waiting, &Waiting::identified>, &waiting);
}

void CallerLookup::Waiting::identified(sd_bus_message* answer) {
    serve(call.get(), answer, method);

    const auto count =
        caller_lookup->waiting_per_sender_.find(sd_bus_message_get_sender(call.get()));
    if (--count->second == 0)
        caller_lookup->waiting_per_sender_.erase(count);
    auto& list = caller_lookup->waiting_;
    list.erase(std::ranges::find_if(list, [&](const Waiting& other) { return &other == this; }));
}

} // namespace gestured
