#pragma once

#include "daemon/access/access_policy.hpp"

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
    Rights rights;         ///< None, unless the method needs them
    sd_bus_message* reply; ///< To append the results to
};

/// Asks the broker who made each call and the policy what they may have, and then has it served. It
/// waits for neither, so that streams keep flowing. Each sender's calls keep their order.
class CallerLookup {
public:
    /// What it throws becomes the error reply.
    using Method = std::function<void(const Call&)>;
    enum class Needs { nothing, rights };

    CallerLookup(sd_bus* bus, AccessPolicy& policy);

    void receive(sd_bus_message* call, Needs needs, Method method);

private:
    struct Waiting {
        CallerLookup* lookup;
        MessageHandle call;
        Needs needs;
        Method method;
        SlotHandle query;
        std::optional<uid_t> user;
        std::optional<Rights> rights; ///< Set once it is ready to be served

        void identified(sd_bus_message* answer);
        void make_ready(const Rights& found);
        void serve() const;
    };

    void serve_ready(const std::string& sender);

    sd_bus* bus_;
    AccessPolicy& policy_;
    SlotHandle filter_;
    std::map<std::string, std::list<Waiting>> waiting_; ///< By sender
};

} // namespace gestured
