#include "daemon/service/caller_lookup.hpp"

#include "protocol/base/error.hpp"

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

} // namespace

CallerLookup::CallerLookup(sd_bus* bus, AccessPolicy& policy) : bus_(bus), policy_(policy) {
    check(sd_bus_add_filter(bus, Out(filter_), drop_calls_while_unheard, nullptr),
          "cannot use the bus");
}

void CallerLookup::receive(sd_bus_message* call, Needs needs, Method method) {
    const char* sender = sd_bus_message_get_sender(call);
    std::list<Waiting>& queue = waiting_[sender];
    if (queue.size() == max_waiting_per_sender) {
        sd_bus_reply_method_errorf(call, SD_BUS_ERROR_LIMITS_EXCEEDED,
                                   "Too many calls at once; wait for the replies");
        return;
    }
    Waiting& waiting = queue.emplace_back(
        Waiting{this, MessageHandle(sd_bus_message_ref(call)), needs, std::move(method)});
    ask_broker(bus_, waiting.query, "GetConnectionUnixUser", sender,
               call_member<Waiting, &Waiting::identified>, &waiting);
}

void CallerLookup::serve_ready(const std::string& sender) {
    std::list<Waiting>& queue = waiting_.at(sender);
    for (; !queue.empty() && queue.front().rights; queue.pop_front())
        queue.front().serve();
    if (queue.empty())
        waiting_.erase(sender);
}

void CallerLookup::Waiting::identified(sd_bus_message* answer) {
    if (std::uint32_t uid = 0; is_from(answer, broker_name) &&
                               sd_bus_message_get_error(answer) == nullptr &&
                               sd_bus_message_read(answer, "u", &uid) > 0)
        user = uid;
    if (user && needs == Needs::rights)
        lookup->policy_.look_up(*user, [this](const Rights& found) { make_ready(found); });
    else
        make_ready({});
}

/// This may be the end of it.
void CallerLookup::Waiting::make_ready(const Rights& found) {
    rights = found;
    lookup->serve_ready(sd_bus_message_get_sender(call.get()));
}

void CallerLookup::Waiting::serve() const {
    const auto refuse = [&](const char* name, const std::exception& error) {
        sd_bus_reply_method_errorf(call.get(), name, "%s", error.what());
    };
    try {
        if (!user)
            throw CallError(SD_BUS_ERROR_ACCESS_DENIED, "The bus cannot say who is calling");
        MessageHandle reply;
        check(sd_bus_message_new_method_return(call.get(), Out(reply)), "cannot make a reply");
        method({call.get(), sd_bus_message_get_sender(call.get()), *user, *rights, reply.get()});
        send_message(reply);
    } catch (const CallError& refusal) {
        refuse(refusal.name, refusal);
    } catch (const InvalidInput& refusal) {
        refuse(SD_BUS_ERROR_INVALID_ARGS, refusal);
    } catch (const std::exception& failure) {
        refuse(SD_BUS_ERROR_FAILED, failure);
    }
}

} // namespace gestured
