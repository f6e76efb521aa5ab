#include "protocol/wire/bus_calls.hpp"

#include "protocol/base/error.hpp"

namespace gestured {

void ask_broker(sd_bus* bus, SlotHandle& query, const char* method, const char* name,
                sd_bus_message_handler_t answered, void* owner) {
    check(sd_bus_call_method_async(bus, Out(query), broker_name, broker_path, broker_name, method,
                                   answered, owner, "s", name),
          "cannot ask the bus");
}

NameWatch::NameWatch(sd_bus* bus, const std::string& name, std::function<void(bool)> callback)
    : callback_(std::move(callback)) {
    check(sd_bus_add_match_async(bus, Out(match_), owner_change_rule(name).c_str(),
                                 call_member<NameWatch, &NameWatch::changed>, nullptr, this),
          "cannot watch a bus name");
    ask_broker(bus, query_, "NameHasOwner", name.c_str(),
               call_member<NameWatch, &NameWatch::looked_up>, this);
}

void NameWatch::changed(sd_bus_message* signal) {
    const char* owner = nullptr;
    if (is_from(signal, broker_name) &&
        sd_bus_message_read(signal, "sss", nullptr, nullptr, &owner) > 0)
        tell(*owner != '\0');
}

void NameWatch::looked_up(sd_bus_message* answer) {
    int owned = 0;
    if (is_from(answer, broker_name) && sd_bus_message_read(answer, "b", &owned) > 0 && owned == 0)
        tell(false);
}

void NameWatch::tell(bool owned) const {
    const auto callback = callback_;
    callback(owned);
}

MessageHandle new_signal(sd_bus* bus, const char* member, const char* destination) {
    MessageHandle signal;
    check(sd_bus_message_new_signal(bus, Out(signal), bus_path, bus_interface, member),
          "cannot make a signal");
    if (destination != nullptr)
        check(sd_bus_message_set_destination(signal.get(), destination), "cannot address a signal");
    return signal;
}

void send_message(const MessageHandle& message) {
    loop_has_changed = true;
    check(sd_bus_send(nullptr, message.get(), nullptr), "cannot send on the bus");
}

} // namespace gestured
