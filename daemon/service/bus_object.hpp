#pragma once

#include "daemon/service/peers.hpp"

namespace gestured {

/// /org/gestured/Gestures1, as protocol/org.gestured.Gestures1.xml describes it.
class BusObject {
public:
    BusObject(sd_bus* bus, Hub& hub, Gatekeeper& gatekeeper);
    BusObject(const BusObject&) = delete;
    BusObject& operator=(const BusObject&) = delete;

    /// Once we have the name that listeners match on.
    void announce_devices();

private:
    /// Each reads its arguments from `call` and appends its results to `reply`.
    void subscribe(sd_bus_message* call, sd_bus_message* reply);
    void open_stream(sd_bus_message* call, sd_bus_message* reply);
    void set_options(sd_bus_message* call, sd_bus_message* reply);
    void unsubscribe(sd_bus_message* call, sd_bus_message* reply);
    void list_devices(sd_bus_message* call, sd_bus_message* reply);
    void get_status(sd_bus_message* call, sd_bus_message* reply);

    template <void (BusObject::*Method)(sd_bus_message*, sd_bus_message*)>
    static int method(sd_bus_message* call, void* object, sd_bus_error* error);
    static const sd_bus_vtable vtable[];

    Hub& hub_;
    Peers peers_;
    SlotHandle slot_;
};

} // namespace gestured
