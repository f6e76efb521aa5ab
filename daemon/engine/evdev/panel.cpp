#include "daemon/engine/evdev/panel.hpp"

#include "protocol/base/text.hpp"

namespace gestured {

Panel::Panel(DeviceObserver& observer, const Description& description, const Config& config,
             std::optional<Millimetres> display)
    : observer_(observer), surface_(surface_of(description)),
      setup_(set_up(description, config, display)),
      decoder_(surface_, setup_.geometry, setup_.fuzz),
      repair_({setup_.geometry.size(), surface_.protocol == TouchProtocol::single_touch},
              decoder_.slot_count(), setup_.device.settings) {
    if (!setup_.ignored)
        id_ = observer_.device_added(setup_.device);
}

Panel::Setup Panel::set_up(const Description& description, const Config& config,
                           std::optional<Millimetres> display) const {
    const DeviceConfig wanted = config.for_device(description.identity);
    const PanelSize size = choose_size(surface_, wanted.size, display);
    const Geometry geometry(surface_, size, calibration_for(description, wanted));
    const Device device{.name = valid_utf8(description.identity.name),
                        .node = valid_utf8(description.node),
                        .path = valid_utf8(description.identity.path),
                        .seat = valid_utf8(description.seat),
                        .protocol = surface_.protocol,
                        .slots = surface_.slots,
                        .size = geometry.size(),
                        .size_source = size.source,
                        .rotation = wanted.rotation,
                        .settings = wanted.settings,
                        .filtered = filtered_};
    return {device, geometry, description.unfiltered_fuzz, wanted.ignore};
}

void Panel::configure(Time now, const Description& description, const Config& config,
                      std::optional<Millimetres> display) {
    const Setup before = std::exchange(setup_, set_up(description, config, display));
    repair_.configure(setup_.geometry.size(), setup_.device.settings);
    if (setup_.geometry != before.geometry) {
        decoder_.set_geometry(setup_.geometry);
        if (id_)
            observer_.interrupted(*id_, now, DeviceObserver::Interruption::other);
    }
    if (setup_.ignored)
        remove(now);
    else if (!id_)
        id_ = observer_.device_added(setup_.device);
    else if (setup_.device != before.device)
        observer_.device_changed(*id_, setup_.device);
}

void Panel::set_filtered(bool filtered) {
    setup_.device.filtered = filtered;
    if (std::exchange(filtered_, filtered) != filtered && id_)
        observer_.device_changed(*id_, setup_.device);
}

void Panel::set_pen_near(bool near, Time time) {
    // The hand leaves the glass after the pen has left its range.
    constexpr Duration hand_lingers = std::chrono::milliseconds(150);
    if (near == (pen_gone_ == Time::max()))
        return;
    pen_gone_ = near ? Time::max() : time + hand_lingers;
    if (!near || !id_)
        return;
    // A slot with no contact in it means nothing to a recogniser.
    beside_pen_.clear();
    for (std::size_t slot = 0; slot < decoder_.slot_count(); ++slot)
        beside_pen_.push_back({.change = Contact::Change::disqualified,
                               .slot = static_cast<std::uint16_t>(slot),
                               .fault = Contact::Fault::near_pen});
    observer_.frame(*id_, {time, beside_pen_});
}

Frame Panel::beside_pen(Frame frame) {
    beside_pen_.clear();
    for (Contact contact : frame.contacts) {
        if (contact.change == Contact::Change::landed)
            contact.fault = Contact::Fault::near_pen;
        if (contact.change != Contact::Change::requalified)
            beside_pen_.push_back(contact);
    }
    frame.contacts = beside_pen_;
    return frame;
}

[[gnu::hot]] void Panel::deliver(Decoder::Result result, Time time) {
    using enum DeviceObserver::Interruption;
    if (result != Decoder::Result::frame) {
        observer_.interrupted(*id_, time, result == Decoder::Result::overflow ? overflow : other);
        return;
    }
    const Repair::Counts before = repair_.counts();
    const Frame frame = repair_.mend(decoder_.frame());
    observer_.frame(*id_, frame.time < pen_gone_ ? beside_pen(frame) : frame);
    const Repair::Counts& after = repair_.counts();
    if (after.dropouts != before.dropouts || after.spikes != before.spikes)
        observer_.repaired(*id_, time,
                           {after.dropouts - before.dropouts, after.spikes - before.spikes});
}

void Panel::restore(std::span<const RawEvent> state) {
    for (const RawEvent& event : state)
        decoder_.feed(event);
}

void Panel::interrupt(Time now) {
    decoder_ = Decoder(surface_, setup_.geometry, setup_.fuzz);
    if (id_)
        observer_.interrupted(*id_, now, DeviceObserver::Interruption::other);
}

void Panel::remove(Time now) {
    if (const auto id = std::exchange(id_, {})) {
        observer_.interrupted(*id, now, DeviceObserver::Interruption::other);
        observer_.device_removed(*id);
    }
}

} // namespace gestured
