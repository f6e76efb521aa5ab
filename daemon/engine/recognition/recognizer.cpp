#include "daemon/engine/recognition/recognizer.hpp"

#include "daemon/engine/recognition/machine.hpp"
#include "protocol/wire/validation.hpp"

#include <utility>

namespace gestured {

struct Recognizer::Lane {
    explicit Lane(Output& output) : reporter(output), machine(reporter) {}

    Reporter reporter;
    Machine machine;
    std::size_t touches = 0;
};

Recognizer::Recognizer(Output& output, std::uint32_t device, Millimetres size,
                       const Settings& settings, const Options& options)
    : output_(&output), device_(device), size_(size) {
    configure(settings, options);
}

Recognizer::Recognizer(Recognizer&&) noexcept = default;
Recognizer& Recognizer::operator=(Recognizer&&) noexcept = default;
Recognizer::~Recognizer() = default;

void Recognizer::configure(const Settings& settings, const Options& options) {
    settings_ = with_thresholds(settings, options.gestures);
    options_ = options;
    // An idle lane stays as long as its zone does, since it is counting taps.
    std::erase_if(lanes_, [&](const std::unique_ptr<Lane>& lane) {
        const std::string_view name = lane->reporter.audience().zone.view();
        return lane->touches == 0 && !name.empty() &&
               std::ranges::find(options_.zones, name, &Zone::name) == options_.zones.end();
    });
}

void Recognizer::feed(const Frame& frame) {
    if (deadline_)
        advance(frame.time);
    now_ = std::max(now_, frame.time);

    for (const Contact& contact : frame.contacts)
        apply(contact);
    // Only now, so that a palm in the same frame cancels a gesture before a lift can end it.
    for (const Touch& touch : lifted_)
        touch.lane->machine.lift(touch.finger.id);
    for (Lane* lane : busy_lanes_)
        lane->machine.finish_frame(now_);

    for (Touch& touch : lifted_)
        remove(touch, Phase::end);
    lifted_.clear();
    // Movement alone can end a wait, but never starts one.
    if (deadline_ || std::exchange(touches_changed_, false))
        find_deadline();
}

void Recognizer::advance(Time now) {
    while (deadline_ && *deadline_ <= now) {
        now_ = std::max(now_, *deadline_);
        next_due_->machine.expire(now_);
        find_deadline();
    }
}

void Recognizer::cancel(Time now) {
    advance(now);
    now_ = std::max(now_, now);
    for (const auto& lane : lanes_)
        lane->machine.cancel(now_);
    for (Touch& touch : touches_)
        remove(touch, Phase::cancel);
    touches_.clear();
    find_deadline();
}

void Recognizer::apply(const Contact& contact) {
    const auto touch = std::ranges::find(touches_, contact.slot, &Touch::slot);
    if (touch == touches_.end()) {
        if (contact.change == Contact::Change::landed)
            land(contact);
        return;
    }

    Finger& finger = touch->finger;
    Lane& lane = *touch->lane;
    switch (contact.change) {
    case Contact::Change::landed:
    case Contact::Change::moved:
        if (contact.position == finger.position)
            break;
        finger.position = contact.position;
        lane.machine.move(finger.id, contact.position);
        lane.reporter.touch(now_, Phase::update, finger);
        break;
    case Contact::Change::relocated:
        finger.relocate_to(contact.position);
        lane.machine.relocate(finger.id, contact.position);
        break;
    case Contact::Change::lifted:
        lifted_.push_back(*touch);
        touches_.erase(touch);
        break;
    case Contact::Change::rejected:
        lane.machine.reject(now_, finger.id);
        remove(*touch, Phase::cancel);
        touches_.erase(touch);
        break;
    }
}

void Recognizer::land(const Contact& contact) {
    Lane& lane = lane_at(contact.position);
    touches_changed_ = true;
    if (lane.touches++ == 0)
        busy_lanes_.push_back(&lane);

    // Gaps in a shortcut subscriber's ids would count the touches that it may not hear of.
    std::uint64_t& last_id = options_.positions ? output_->last_id : last_hidden_id_;
    const Finger finger{.id = ++last_id, .landed = now_, .position = contact.position};
    touches_.push_back({contact.slot, &lane, finger});
    lane.machine.land(finger);
    lane.reporter.touch(now_, Phase::begin, finger);
}

void Recognizer::remove(Touch& touch, Phase phase) {
    touch.lane->reporter.touch(now_, phase, touch.finger);
    touches_changed_ = true;
    if (--touch.lane->touches == 0)
        std::erase(busy_lanes_, touch.lane);
}

Recognizer::Lane& Recognizer::lane_at(Millimetres position) {
    Audience audience{.device = device_,
                      .types = options_.types,
                      .viewpoint = {size_, options_.rotation},
                      .shortcuts_only = !options_.positions,
                      .settings = settings_};
    const ScreenPoint point = audience.viewpoint.locate(position);
    const auto zone =
        std::ranges::find_if(options_.zones, [&](const Zone& z) { return z.contains(point); });
    if (zone != options_.zones.end()) {
        audience.zone = ZoneName(zone->name);
        audience.types = zone->types.value_or(options_.types);
    }

    // Fingers that landed under other options carry on in a lane of their own.
    Lane* idle = nullptr;
    for (const auto& lane : lanes_) {
        const Audience& present = lane->reporter.audience();
        if (lane->touches > 0 && present == audience)
            return *lane;
        if (lane->touches == 0 && present.zone == audience.zone && idle == nullptr)
            idle = lane.get();
    }
    Lane& lane = idle != nullptr ? *idle : *lanes_.emplace_back(std::make_unique<Lane>(*output_));
    lane.reporter.address(audience);
    return lane;
}

void Recognizer::find_deadline() {
    deadline_.reset();
    for (Lane* lane : busy_lanes_) {
        const std::optional<Time> due = lane->machine.deadline();
        if (due && (!deadline_ || *due < *deadline_)) {
            deadline_ = due;
            next_due_ = lane;
        }
    }
}

} // namespace gestured
