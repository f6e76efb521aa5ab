#pragma once

#include "protocol/wire/bus_calls.hpp"

#include <list>
#include <map>
#include <stdexcept>

namespace gestured {

/// A refusal that reaches the caller as the D-Bus error `name`.
class CallError : public std::runtime_error {
public:
    CallError(const char* error_name, const std::string& message)
        : std::runtime_error(message), name(error_name) {}

    const char* name;
};

/// A method call whose caller is known.
struct Call {
    sd_bus_message* message;
    std::string sender;
    uid_t user;
    sd_bus_message* reply; ///< To append the results to
};

/// Asks the broker who made each call, and then has it served. It does not wait for the answer, so
/// that streams keep flowing even if the broker stops listening to us. Calls keep their order.
class CallerLookup {
public:
    /// What it throws becomes the error reply.
    using Method = std::function<void(const Call&)>;

    explicit CallerLookup(sd_bus* bus);

    void receive(sd_bus_message* call, Method method);

private:
    struct Waiting {
        CallerLookup* caller_lookup;
        MessageHandle call;
        Method method;
        SlotHandle query;

        void identified(sd_bus_message* answer);
    };

    sd_bus* bus_;
    SlotHandle filter_;
    std::list<Waiting> waiting_;
    std::map<std::string, unsigned> waiting_per_sender_;
};

} // namespace gestured
