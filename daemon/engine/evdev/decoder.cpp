#include "daemon/engine/evdev/decoder.hpp"

#include <numeric>

namespace gestured {
namespace {

Slots make_slots(const Surface& surface, const Geometry& geometry, std::int32_t fuzz) {
    // Half the fuzz, like libinput, but never enough to hide a gesture.
    const double most_jitter = std::min(surface.x.steps(), surface.y.steps()) / 200;
    const auto jitter = static_cast<std::int32_t>(std::clamp(fuzz / 2.0, 0.0, most_jitter));
    if (surface.protocol != TouchProtocol::anonymous) {
        const RawPoint centre{std::midpoint(surface.x.maximum, surface.x.minimum),
                              std::midpoint(surface.y.maximum, surface.y.minimum)};
        return {surface.slots, surface, geometry, centre, jitter};
    }
    // mtdev's slots start at zero, and it sends only changes.
    Slots slots(AnonymousContacts::slots_needed, surface, geometry, {}, jitter);
    for (std::int32_t slot = AnonymousContacts::slots_needed - 1; slot >= 0; --slot) {
        slots.set(ABS_MT_SLOT, slot);
        slots.set(ABS_MT_POSITION_X, 0);
        slots.set(ABS_MT_POSITION_Y, 0);
    }
    slots.commit();
    return slots;
}

} // namespace

Decoder::Decoder(const Surface& surface, const Geometry& geometry, std::int32_t fuzz)
    : protocol_(surface.protocol), button_(surface.button),
      slots_(make_slots(surface, geometry, fuzz)) {
    if (protocol_ == TouchProtocol::anonymous)
        anonymous_ = std::make_unique<AnonymousContacts>(surface);
}

void Decoder::set_geometry(const Geometry& geometry) {
    slots_.set_geometry(geometry);
    slots_.abandon();
}

[[gnu::hot]] Decoder::Result Decoder::interpret(const RawEvent& event) {
    if (forced_release_.ends_with(event)) {
        discard_frame(event.time);
        return Result::forced_release;
    }
    if (event.is(EV_SYN, SYN_REPORT))
        return end_frame(event.time);
    if (event.is(EV_SYN, SYN_DROPPED)) {
        overflowed_ = true;
        ++gaps_;
        if (!anonymous_)
            slots_.doubt_positions();
        return Result::overflow;
    }
    translate(event);
    return Result::nothing;
}

[[gnu::hot]] inline Decoder::Result Decoder::end_frame(Time time) {
    if (overflowed_) {
        discard_frame(time);
        return Result::nothing;
    }
    if (anonymous_)
        anonymous_->commit(time, slots_);
    frame_ = {time, slots_.commit()};
    return frame_.contacts.empty() ? Result::nothing : Result::frame;
}

void Decoder::discard_frame(Time time) {
    overflowed_ = false;
    if (anonymous_)
        anonymous_->discard(time, slots_);
    slots_.abandon();
}

void Decoder::translate(const RawEvent& event) {
    if (anonymous_) {
        anonymous_->add(event);
    } else if (protocol_ == TouchProtocol::single_touch) {
        if (event.is(EV_ABS, ABS_X))
            slots_.set(ABS_MT_POSITION_X, event.value);
        else if (event.is(EV_ABS, ABS_Y))
            slots_.set(ABS_MT_POSITION_Y, event.value);
        else if (event.is(EV_ABS, ABS_PRESSURE))
            slots_.set(ABS_MT_PRESSURE, event.value);
        else if (event.is(EV_KEY, *button_))
            slots_.set(ABS_MT_TRACKING_ID, event.value != 0 ? gaps_ : -1);
    }
}

} // namespace gestured
