#pragma once

#include "daemon/service/peers.hpp"

namespace gestured {

/// /org/gestured/Gestures1, as protocol/wire/org.gestured.Gestures1.xml describes it.
class BusObject {
public:
    BusObject(sd_bus* bus, Hub& hub, AccessPolicy& policy, const LoadedConfig& loaded);
    BusObject(const BusObject&) = delete;
    BusObject& operator=(const BusObject&) = delete;

    /// Once we have the name that clients match on.
    void announce_devices();

private:
    void subscribe(const Call& call);
    void open_stream(const Call& call);
    void set_options(const Call& call);
    void exclude(const Call& call);
    void unsubscribe(const Call& call);
    void list_devices(const Call& call);
    void get_status(const Call& call);
    void get_health(const Call& call);

    using Needs = CallerLookup::Needs;
    template <void (BusObject::*Method)(const Call&), Needs Needed = Needs::rights>
    static int method(sd_bus_message* call, void* object, sd_bus_error* error);
    static const sd_bus_vtable vtable[];

    Hub& hub_;
    const LoadedConfig& loaded_;
    Peers peers_;
    CallerLookup caller_lookup_;
    SlotHandle slot_;
};

} // namespace gestured
