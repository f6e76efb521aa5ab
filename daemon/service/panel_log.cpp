#include "daemon/service/panel_log.hpp"

#include "protocol/base/clock.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace gestured {
namespace {

using Counts = PanelLog::Counts;

constexpr Duration stuck_after = std::chrono::minutes(1);
/// On most panels a ghost lasts a scan or two. Only 2% of real taps are as brief.
constexpr Duration longest_blip = std::chrono::milliseconds(30);

/// A count that is a fault when it is recently at least `least`, and `per_touch` for each touch.
struct Symptom {
    const char* id;
    std::uint64_t Counts::* count;
    std::uint64_t least;
    double per_touch;
    const char* cause;
    const char* fix;
};

constexpr std::array symptoms{
    Symptom{"reconnects", &Counts::reconnects, 5, 0, "times it vanished and came back",
            "check its cable, its power and USB autosuspend; 'sudo dmesg' shows each time"},
    Symptom{"overflows", &Counts::overflows, 10, 0, "times the kernel dropped its events",
            "the panel floods or this machine stalls; find what is busy with 'top'"},
    Symptom{"ghosts", &Counts::ghosts, 20, 0.2, "contacts were too brief to be fingers",
            "dry the glass, and check the earthing and the power supply"},
    Symptom{"dropouts", &Counts::dropouts, 30, 0.5, "times it lost a finger for a moment",
            "clean the glass, and check the earthing and the controller's sensitivity"},
    Symptom{"spikes", &Counts::spikes, 30, 0.5, "samples were far from their finger",
            "check the earthing, and keep the cable away from the display's power"},
};

} // namespace

void PanelLog::update(const Device& device, Time now) {
    device_ = device;
    if (!std::exchange(present_, true))
        count(&Counts::reconnects, now);
}

void PanelLog::feed(const Frame& frame) {
    for (const Contact& contact : frame.contacts)
        apply(contact, frame.time);
}

void PanelLog::apply(const Contact& contact, Time now) {
    using enum Contact::Change;
    if (contact.change == landed) {
        count(&Counts::touches, now);
        down_.push_back({contact.slot, now, PhantomSpot::place_of(contact.position)});
        return;
    }
    const auto down = std::ranges::find(down_, contact.slot, &Down::slot);
    if (down == down_.end())
        return;
    if (contact.change == lifted) {
        const bool is_ghost = now - down->since < device_.settings.ghost_ms;
        if (is_ghost || (down->place && now - down->since <= longest_blip))
            count(&Counts::ghosts, now);
        if (down->place)
            spot_.tap(*down->place, is_ghost);
    }
    if (contact.change == lifted || contact.change == rejected)
        down_.erase(down);
    else if (down->place &&
             PhantomSpot::distance(*down->place, PhantomSpot::place_of(contact.position)) >
                 device_.settings.slop_mm)
        down->place.reset();
}

void PanelLog::count(std::uint64_t Counts::* what, Time now, std::uint64_t more) {
    start_hour_if_due(now);
    totals_.*what += more;
}

void PanelLog::start_hour_if_due(Time now) {
    const auto hour = std::chrono::floor<std::chrono::hours>(now);
    if (hour <= hour_)
        return;
    at_last_hour_ = hour == ++hour_ ? at_this_hour_ : totals_;
    at_this_hour_ = totals_;
    hour_ = hour;
}

PanelHealth PanelLog::health(Time now, std::optional<Time> held_since, bool with_touches) {
    PanelHealth health{
        .name = device_.name, .path = device_.path, .reconnects = totals_.reconnects};
    if (present_)
        health.device = device_.id;
    else
        health.faults.push_back({"missing", true, "it was there, and has gone",
                                 "check its cable and power; if it is gone for good, run 'sudo "
                                 "systemctl reload gestured'"});

    start_hour_if_due(now);
    const auto recent = [&](auto count) { return totals_.*count - at_last_hour_.*count; };
    for (const Symptom& symptom : symptoms)
        if (const std::uint64_t count = recent(symptom.count);
            (with_touches || symptom.count == &Counts::reconnects) && count >= symptom.least &&
            double(count) >= symptom.per_touch * double(recent(&Counts::touches)))
            health.faults.push_back(
                {symptom.id, true,
                 fmt::format("{} {}, in the last hour or two", count, symptom.cause), symptom.fix});
    if (!with_touches)
        return health;

    const Duration oldest =
        now - std::min(held_since.value_or(now), down_.empty() ? now : down_.front().since);
    health.touches = totals_.touches;
    health.overflows = totals_.overflows;
    health.ghosts = totals_.ghosts;
    health.dropouts = totals_.dropouts;
    health.spikes = totals_.spikes;
    health.phantom_taps = spot_.phantom_taps();
    health.oldest_contact_s = std::floor(in_seconds(oldest) * 10) / 10;
    if (oldest >= stuck_after)
        health.faults.push_back(
            {"stuck", true,
             fmt::format("a contact has been down for {:.0f} s", *health.oldest_contact_s),
             "clean the glass, and see that the bezel does not press on it"});
    if (health.phantom_taps > 0U)
        health.faults.push_back(
            {"phantom-spot", true,
             fmt::format("one spot has been tapped {} times, more exactly than fingers do",
                         *health.phantom_taps),
             "'gesturectl view' shows where; look there for dirt, water or a crack"});
    return health;
}

} // namespace gestured
