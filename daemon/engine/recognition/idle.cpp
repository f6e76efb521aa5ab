#include "daemon/engine/recognition/idle.hpp"

#include <algorithm>
#include <utility>

namespace gestured {
namespace {

/// No finger stays this still for this long. A drop of water or a cracked sensor does, and must not
/// keep a kiosk from going idle.
constexpr Duration stuck_after = std::chrono::seconds(60);
constexpr double stuck_within_mm = 4;

Duration from_seconds(double seconds) {
    return std::chrono::round<Duration>(std::chrono::duration<double>(seconds));
}

} // namespace

bool Activity::feed(const Frame& frame) {
    using enum Contact::Change;
    bool touched = false;
    for (const Contact& contact : frame.contacts) {
        const auto down = std::ranges::find(down_, contact.slot, &Down::slot);
        Down now{contact.slot, contact.position, frame.time};
        const bool is_gone = contact.change == lifted || contact.change == rejected;
        if (!is_gone && (contact.change == disqualified || contact.fault == Contact::Fault::wild ||
                         contact.far_outside))
            continue;
        if (is_gone) {
            if (down == down_.end())
                continue;
            lifted_still_since_ = now.still_since = down->still_since;
            last_touch_ =
                std::max(last_touch_, std::min(frame.time, down->still_since + stuck_after));
            down_.erase(down);
        } else if (down == down_.end()) {
            if (contact.fault == Contact::Fault::returned)
                now.still_since = lifted_still_since_;
            down_.push_back(now);
        } else if (const Millimetres travel = now.position - down->position;
                   dot(travel, travel) > stuck_within_mm * stuck_within_mm) {
            *down = now;
        } else {
            continue;
        }
        // The panel may lose a stuck contact for a moment.
        touched |= frame.time < now.still_since + stuck_after;
    }
    if (touched)
        last_touch_ = std::max(last_touch_, frame.time);
    return touched;
}

void Activity::forget_contacts(Time now) {
    last_touch_ = std::max(last_touch_, std::min(untouched_since(), now));
    down_.clear();
}

Time Activity::untouched_since() const {
    Time since = last_touch_;
    for (const Down& contact : down_)
        since = std::max(since, contact.still_since + stuck_after);
    return since;
}

void IdleReporter::configure(const Options& options, Time now) {
    const bool was_wanted = std::exchange(is_wanted_, options.types.contains(Type::idle) ||
                                                          options.types.contains(Type::active));
    const bool had_idle = std::exchange(types_, options.types).contains(Type::idle);
    // Idleness on one device must not buy the time of a touch on another.
    const bool starts_over = std::exchange(only_device_, options.device) != options.device ||
                             !was_wanted || had_idle != types_.contains(Type::idle);
    threshold_ = from_seconds(options.idle_seconds.value_or(default_idle_seconds));
    configured_ = now;
    if (starts_over) {
        owes_active_ = false;
        restart(now);
    }
}

void IdleReporter::set_suspended(bool suspended, Time now) {
    if (std::exchange(is_suspended_, suspended) != suspended)
        restart(now);
}

void IdleReporter::add_device(std::uint32_t id, const Activity& so_far) {
    if (is_wanted_)
        devices_[id] = so_far;
}

void IdleReporter::remove_device(std::uint32_t id, Time now) {
    if (const auto device = devices_.extract(id))
        counting_from_ = std::max(counting_from_, std::min(device.mapped().untouched_since(), now));
}

void IdleReporter::interrupt(std::uint32_t device, Time now) {
    if (const auto activity = devices_.find(device); activity != devices_.end())
        activity->second.forget_contacts(now);
}

void IdleReporter::advance(Time now) {
    const std::optional<Time> due = deadline();
    if (!due || *due > now)
        return;
    // A threshold that was lowered may have been passed already.
    const Time time = std::max(*due, configured_);
    report(Type::idle, time, time - idle_since(), 0);
    is_counting_ = false;
    owes_active_ = true;
}

void IdleReporter::follow(std::uint32_t device, const Frame& frame) {
    const auto activity = devices_.find(device);
    if (activity == devices_.end())
        return;
    advance(frame.time);
    const bool after_pause = untouched_since() <= frame.time - from_seconds(min_idle_seconds);
    // What the kernel queued before the count began may be somebody else's.
    if (!activity->second.feed(frame) || frame.time < counting_from_)
        return;
    if (std::exchange(owes_active_, false) || after_pause)
        report(Type::active, frame.time, {}, device);
    restart(frame.time);
}

void IdleReporter::restart(Time now) {
    counting_from_ = now;
    is_counting_ = types_.contains(Type::idle) && !is_suspended_;
}

Time IdleReporter::untouched_since() const {
    Time since = Time::min();
    for (const auto& [id, activity] : devices_)
        since = std::max(since, activity.untouched_since());
    return since;
}

void IdleReporter::report(Type type, Time time, Duration duration, std::uint32_t device) {
    if (types_.contains(type))
        output_->events.push_back({.type = type,
                                   .shortcut = true,
                                   .id = ++output_->last_id,
                                   .device = device,
                                   .time = time,
                                   .duration = duration});
}

} // namespace gestured
