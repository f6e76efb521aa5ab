#include "daemon/service/bus_object.hpp"

#include "protocol/wire/dict.hpp"

namespace gestured {

template <void (BusObject::*Method)(const Call&), BusObject::Needs Needed>
int BusObject::method(sd_bus_message* call, void* object, sd_bus_error*) {
    auto* self = static_cast<BusObject*>(object);
    run_callback(sd_bus_get_event(sd_bus_message_get_bus(call)), [&] {
        self->caller_lookup_.receive(call, Needed,
                                     [self](const Call& known) { (self->*Method)(known); });
    });
    return 1;
}

// Anyone may call; the AccessPolicy decides what they get.
const sd_bus_vtable BusObject::vtable[] = {
    SD_BUS_VTABLE_START(0),
    SD_BUS_METHOD_WITH_NAMES("Subscribe", "a{sv}", SD_BUS_PARAM(options), "", "",
                             method<&BusObject::subscribe>, SD_BUS_VTABLE_UNPRIVILEGED),
    SD_BUS_METHOD_WITH_NAMES("OpenStream", "a{sv}", SD_BUS_PARAM(options), "h",
                             SD_BUS_PARAM(stream), method<&BusObject::open_stream>,
                             SD_BUS_VTABLE_UNPRIVILEGED),
    SD_BUS_METHOD_WITH_NAMES("SetOptions", "a{sv}", SD_BUS_PARAM(options), "", "",
                             method<&BusObject::set_options>, SD_BUS_VTABLE_UNPRIVILEGED),
    SD_BUS_METHOD_WITH_NAMES("Exclude", "t", SD_BUS_PARAM(touch), "", "",
                             (method<&BusObject::exclude, Needs::nothing>),
                             SD_BUS_VTABLE_UNPRIVILEGED),
    SD_BUS_METHOD("Unsubscribe", "", "", (method<&BusObject::unsubscribe, Needs::nothing>),
                  SD_BUS_VTABLE_UNPRIVILEGED),
    SD_BUS_METHOD_WITH_NAMES("ListDevices", "", "", "aa{sv}", SD_BUS_PARAM(devices),
                             (method<&BusObject::list_devices, Needs::nothing>),
                             SD_BUS_VTABLE_UNPRIVILEGED),
    SD_BUS_METHOD_WITH_NAMES("GetStatus", "", "", "a{sv}", SD_BUS_PARAM(status),
                             method<&BusObject::get_status>, SD_BUS_VTABLE_UNPRIVILEGED),
    SD_BUS_METHOD_WITH_NAMES("GetHealth", "", "", "aa{sv}", SD_BUS_PARAM(panels),
                             method<&BusObject::get_health>, SD_BUS_VTABLE_UNPRIVILEGED),
    SD_BUS_SIGNAL_WITH_NAMES("Tap", "a{sv}", SD_BUS_PARAM(event), 0),
    SD_BUS_SIGNAL_WITH_NAMES("Hold", "a{sv}", SD_BUS_PARAM(event), 0),
    SD_BUS_SIGNAL_WITH_NAMES("Swipe", "a{sv}", SD_BUS_PARAM(event), 0),
    SD_BUS_SIGNAL_WITH_NAMES("Pinch", "a{sv}", SD_BUS_PARAM(event), 0),
    SD_BUS_SIGNAL_WITH_NAMES("Touch", "a{sv}", SD_BUS_PARAM(event), 0),
    SD_BUS_SIGNAL_WITH_NAMES("Idle", "a{sv}", SD_BUS_PARAM(event), 0),
    SD_BUS_SIGNAL_WITH_NAMES("Active", "a{sv}", SD_BUS_PARAM(event), 0),
    SD_BUS_SIGNAL_WITH_NAMES("Suspended", "s", SD_BUS_PARAM(reason), 0),
    SD_BUS_SIGNAL("Resumed", "", 0),
    SD_BUS_SIGNAL("Lost", "", 0),
    SD_BUS_SIGNAL_WITH_NAMES("DeviceAdded", "a{sv}", SD_BUS_PARAM(device), 0),
    SD_BUS_SIGNAL_WITH_NAMES("DeviceChanged", "a{sv}", SD_BUS_PARAM(device), 0),
    SD_BUS_SIGNAL_WITH_NAMES("DeviceRemoved", "a{sv}", SD_BUS_PARAM(device), 0),
    SD_BUS_VTABLE_END,
};

BusObject::BusObject(sd_bus* bus, Hub& hub, AccessPolicy& policy, const LoadedConfig& loaded)
    : hub_(hub), loaded_(loaded), peers_(bus, hub), caller_lookup_(bus, policy) {
    check(sd_bus_add_object_vtable(bus, Out(slot_), bus_path, bus_interface, vtable, this),
          "cannot export the bus object");
}

void BusObject::announce_devices() {
    sd_bus* bus = sd_bus_slot_get_bus(slot_.get());
    hub_.start_announcing([bus](Hub::DeviceChange change, const Device& device) {
        constexpr std::array members{"DeviceAdded", "DeviceChanged", "DeviceRemoved"};
        const MessageHandle signal = new_signal(bus, members[static_cast<std::size_t>(change)]);
        append_dict(signal.get(), device);
        send_message(signal);
    });
}

void BusObject::subscribe(const Call& call) {
    peers_.subscribe_to_signals(call, read_options(call.message));
}

void BusObject::open_stream(const Call& call) {
    const Fd stream = peers_.subscribe_to_stream(call, read_options(call.message));
    check(sd_bus_message_append(call.reply, "h", stream.get()), "cannot pass the stream");
}

void BusObject::set_options(const Call& call) {
    peers_.set_options(call, read_options(call.message));
}

void BusObject::exclude(const Call& call) {
    std::uint64_t touch = 0;
    check(sd_bus_message_read(call.message, "t", &touch), "cannot read the touch");
    peers_.exclude(call, touch);
}

void BusObject::unsubscribe(const Call& call) {
    peers_.unsubscribe(call.sender);
}

void BusObject::list_devices(const Call& call) {
    write_container(call.reply, SD_BUS_TYPE_ARRAY, "a{sv}", [&] {
        for (const Device& device : hub_.devices())
            append_dict(call.reply, device);
    });
}

void BusObject::get_status(const Call& call) {
    append_dict(call.reply, hub_.status_for(call.user, call.rights, loaded_));
}

void BusObject::get_health(const Call& call) {
    write_container(call.reply, SD_BUS_TYPE_ARRAY, "a{sv}", [&] {
        for (const PanelHealth& panel : hub_.health_for(call.user, call.rights))
            append_dict(call.reply, panel);
    });
}

} // namespace gestured
