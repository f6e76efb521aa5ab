#include "daemon/service/hub.hpp"

#include "protocol/base/log.hpp"
#include "protocol/base/text.hpp"
#include "protocol/model/names.hpp"

#include <fmt/format.h>

namespace gestured {

Hub::Hub(sd_event* loop, AccessPolicy& policy)
    : access_(policy), timer_(loop, [this] { timer_expired(); }) {}

/// Whatever is done to subscriptions may move their deadlines.
template <typename Action>
void Hub::for_each_subscription(Action action) {
    std::optional<Time> deadline;
    for (Subscription* subscription : subscriptions_) {
        action(*subscription);
        deadline = earliest(deadline, subscription->deadline());
    }
    timer_.set(deadline);
    if (backlogs_.overflowing())
        drop_longest_backlogs();
}

void Hub::drop_longest_backlogs() {
    std::vector<Subscription*> longest_first = subscriptions_;
    std::ranges::sort(longest_first, std::greater(), &Subscription::backlog);
    for (Subscription* subscription : longest_first)
        if (backlogs_.overflowing() && subscription->backlog() > 0)
            subscription->give_up(monotonic_now());
}

void Hub::add(Subscription& subscription) {
    subscriptions_.push_back(&subscription);
    review(subscription);
    update_timer();
    update_demand();
}

void Hub::remove(Subscription& subscription) {
    std::erase(subscriptions_, &subscription);
    subscription.interrupt_all(monotonic_now());
    update_demand();
}

void Hub::set_options(Subscription& subscription, Options options) {
    // What has already happened is recognised with the options of its time.
    source_->drain();
    subscription.set_options(std::move(options), monotonic_now());
    review(subscription);
    update_timer();
    update_demand();
}

void Hub::exclude(Subscription& subscription, std::uint64_t touch) {
    for_each_subscription([&](Subscription& each) {
        if (&each == &subscription)
            each.exclude(touch, monotonic_now());
    });
}

void Hub::review_access() {
    for_each_subscription([&](Subscription& subscription) { review(subscription); });
    update_demand();
}

void Hub::interrupt_all() {
    const Time now = monotonic_now();
    for_each_subscription([&](Subscription& subscription) { subscription.interrupt_all(now); });
}

void Hub::review(Subscription& subscription) {
    const Time now = monotonic_now();
    const uid_t user = subscription.user();
    const bool positions = subscription.options().positions;
    for (const auto& [id, entry] : devices_) {
        const Device& device = entry.device;
        if (subscription.wants(device) &&
            access_.obstacle(user, positions, device.seat) == Suspension::none)
            subscription.listen(device, entry.activity, now);
        else
            subscription.stop_listening(id, now);
    }
    subscription.set_suspension(
        least_obstacle(user, positions,
                       [&](const Device& device) { return subscription.wants(device); }),
        now);
}

/// A user is suspended when no device that matters can be heard.
template <typename Filter>
Suspension Hub::least_obstacle(uid_t user, bool positions, Filter matters) {
    std::optional<Suspension> least;
    for (const auto& [id, entry] : devices_) {
        const Device& device = entry.device;
        // Somebody else's seat says the least about this user's situation.
        if (matters(device) && least.value_or(Suspension::inactive) != Suspension::none) {
            const Suspension obstacle = access_.obstacle(user, positions, device.seat);
            if (!least || obstacle != Suspension::inactive)
                least = obstacle;
        }
    }
    return least ? *least : access_.obstacle(user, positions, "seat0");
}

std::vector<Device> Hub::devices() const {
    std::vector<Device> devices;
    devices.reserve(devices_.size());
    for (const auto& [id, entry] : devices_)
        devices.emplace_back(entry.device).claimed = describe(claims_on(entry.device));
    return devices;
}

/// Counts reveal typing.
bool Hub::may_see_counts(uid_t user, const Rights& rights) {
    const auto may_hear = [&](const std::string& seat) {
        return access_.obstacle(user, true, seat) == Suspension::none;
    };
    return rights.access != Access::shortcuts &&
           (devices_.empty() ? may_hear("seat0")
                             : std::ranges::all_of(devices(), may_hear, &Device::seat));
}

std::vector<PanelHealth> Hub::health_for(uid_t user, const Rights& rights) {
    const Inspection inspection = source_->inspect();
    return health_.report(monotonic_now(), inspection, may_see_counts(user, rights));
}

Status Hub::status_for(uid_t user, const Rights& rights, const LoadedConfig& loaded) {
    const Inspection inspection = source_->inspect();
    std::vector<SeenDevice> seen;
    seen.reserve(devices_.size());
    for (const auto& [id, entry] : devices_)
        seen.push_back({entry.device, entry.landing});

    Status status{.version = GESTURED_VERSION, .access = rights.access};
    status.suspension = least_obstacle(user, false, [](const Device&) { return true; });
    status.problems = find_problems(loaded, inspection, seen);
    if (!rights.complete)
        status.problems.push_back({"user-database", false,
                                   "the user database does not answer, so this user may have fewer "
                                   "rights than are due",
                                   "see whether 'id' answers, and check the directory server"});
    if (may_see_counts(user, rights)) {
        status.frames = frames_;
        status.drops = drops_;
        status.losses = backlogs_.losses;
        status.subscribers = static_cast<std::uint32_t>(subscriptions_.size());
    }
    return status;
}

std::uint32_t Hub::device_added(const Device& device) {
    std::uint32_t id = 1;
    while (devices_.contains(id))
        ++id;
    Device& added = devices_[id].device = device;
    added.id = id;
    if (added.kind == DeviceKind::touchscreen)
        devices_[id].log = &health_.added(added, monotonic_now());
    review_access();
    announce(DeviceChange::added, added);
    return id;
}

void Hub::device_changed(std::uint32_t id, const Device& device) {
    Device& changed = devices_.at(id).device = device;
    changed.id = id;
    if (PanelLog* log = devices_.at(id).log)
        log->update(changed, monotonic_now());
    review_access();
    announce(DeviceChange::changed, changed);
}

void Hub::device_removed(std::uint32_t id) {
    const Entry removed = std::move(devices_.extract(id).mapped());
    if (removed.log != nullptr)
        removed.log->remove();
    const Time now = monotonic_now();
    for_each_subscription([&](Subscription& subscription) {
        subscription.stop_listening(id, now);
        review(subscription);
    });
    announce(DeviceChange::removed, removed.device);
}

void Hub::start_announcing(Announcer announcer) {
    announcer_ = std::move(announcer);
    for (const auto& [id, entry] : devices_)
        announce(DeviceChange::added, entry.device);
}

void Hub::announce(DeviceChange change, const Device& device) const {
    if (!announcer_)
        return;
    constexpr std::array verbs{"Added", "Changed", "Removed"};
    log_line(LOG_INFO, fmt::format("{} {} {}: {}, {:.0f} x {:.0f} mm ({})",
                                   verbs[static_cast<std::size_t>(change)], name_of(device.kind),
                                   device.id, quote(device.name), device.size.x, device.size.y,
                                   name_of(device.size_source)));
    announcer_(change, device);
}

[[gnu::hot]] void Hub::frame(std::uint32_t id, const Frame& frame) {
    ++frames_;
    for_each_subscription([&](Subscription& subscription) { subscription.feed(id, frame); });

    Entry& entry = devices_.at(id);
    entry.activity.feed(frame);
    entry.log->feed(frame);
    for (const Contact& contact : frame.contacts)
        if (contact.change == Contact::Change::landed)
            entry.landing = {frame.time, contact.position};
}

void Hub::repaired(std::uint32_t id, Time time, Repair::Counts found) {
    PanelLog& log = *devices_.at(id).log;
    log.count(&PanelLog::Counts::dropouts, time, found.dropouts);
    log.count(&PanelLog::Counts::spikes, time, found.spikes);
}

void Hub::pad_gesture(std::uint32_t id, const PadGesture& gesture) {
    for_each_subscription([&](Subscription& subscription) { subscription.feed(id, gesture); });
}

void Hub::interrupted(std::uint32_t id, Time time, Interruption why) {
    if (why == Interruption::overflow)
        ++drops_;
    devices_.at(id).activity.forget_contacts(time);
    if (PanelLog* log = devices_.at(id).log) {
        log->interrupt();
        if (why == Interruption::overflow)
            log->count(&PanelLog::Counts::overflows, time);
    }
    for_each_subscription([&](Subscription& subscription) { subscription.interrupt(id, time); });
}

void Hub::report(int priority, std::string_view message) {
    log_line(priority, message);
}

/// A claim lasts only while its subscriber hears the device, so a lock screen gets every touch.
std::vector<PanelClaim> Hub::claims_on(const Device& device) const {
    std::vector<PanelClaim> claims;
    for (const Subscription* subscription : subscriptions_)
        if (device.kind == DeviceKind::touchscreen && subscription->hears(device.id))
            add_claims(claims, subscription->options(), device.id, device.settings);
    return claims;
}

void Hub::update_timer() {
    for_each_subscription([](Subscription&) {});
}

void Hub::update_demand() {
    // Devices are announced while the source is being made.
    if (!source_)
        return;
    const auto wants_touchpads = [](const Subscription* s) { return s->options().touchpads; };
    Source::Demand demand{.anyone = !subscriptions_.empty(),
                          .touchpads = std::ranges::any_of(subscriptions_, wants_touchpads)};
    for (const auto& [id, entry] : devices_)
        demand.claims[id] = claims_on(entry.device);
    source_->set_demand(demand);
}

void Hub::timer_expired() {
    // A lift that is waiting in the kernel may have come before the deadline.
    const Time now = monotonic_now();
    source_->drain();
    for_each_subscription([&](Subscription& subscription) { subscription.advance(now); });
}

} // namespace gestured
