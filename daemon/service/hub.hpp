#pragma once

#include "daemon/access/access_policy.hpp"
#include "daemon/devices/source.hpp"
#include "daemon/service/health.hpp"
#include "daemon/service/problems.hpp"
#include "daemon/service/subscription.hpp"

namespace gestured {

/// Where devices meet subscribers: it hands each frame to the subscriptions that may hear it, and
/// keeps their time.
class Hub : public DeviceObserver {
public:
    enum class DeviceChange { added, changed, removed };

    Hub(sd_event* loop, AccessPolicy& policy);
    virtual ~Hub() = default;

    void attach(std::unique_ptr<Source> source) { source_ = std::move(source); }
    Source& source() { return *source_; }
    Backlogs& backlogs() { return backlogs_; }

    /// Logs and tells of the devices that there are, and from now on of every change.
    using Announcer = std::function<void(DeviceChange, const Device&)>;
    void start_announcing(Announcer announcer);

    /// The subscription stays its caller's, and must be removed before it is destroyed.
    void add(Subscription& subscription);
    void remove(Subscription& subscription);
    void set_options(Subscription& subscription, Options options);
    void exclude(Subscription& subscription, std::uint64_t touch);

    /// Decides again what everyone may hear.
    void review_access();
    void interrupt_all();

    std::vector<Device> devices() const;
    Status status_for(uid_t user, const Rights& rights, const LoadedConfig& loaded);
    std::vector<PanelHealth> health_for(uid_t user, const Rights& rights);
    void forget_missing_panels() { health_.forget_missing(); }

    std::uint32_t device_added(const Device& device) override;
    void device_changed(std::uint32_t id, const Device& device) override;
    void device_removed(std::uint32_t id) override;
    void frame(std::uint32_t id, const Frame& frame) override;
    void repaired(std::uint32_t id, Time time, Repair::Counts found) override;
    void pad_gesture(std::uint32_t id, const PadGesture& gesture) override;
    void interrupted(std::uint32_t id, Time time, Interruption why) override;
    void report(int priority, std::string_view message) override;

private:
    struct Entry {
        PanelLog* log = nullptr; ///< Of a touchscreen
        std::optional<LastLanding> landing;
        Device device;
        Activity activity{};
    };

    bool may_see_counts(uid_t user, const Rights& rights);
    template <typename Action>
    void for_each_subscription(Action action);
    void drop_longest_backlogs();
    void review(Subscription& subscription);
    template <typename Filter>
    Suspension least_obstacle(uid_t user, bool positions, Filter matters);
    void announce(DeviceChange change, const Device& device) const;
    std::vector<PanelClaim> claims_on(const Device& device) const;
    void update_timer();
    void update_demand();
    void timer_expired();

    AccessPolicy& access_;
    std::map<std::uint32_t, Entry> devices_;
    std::vector<Subscription*> subscriptions_;
    Announcer announcer_;
    std::uint64_t frames_ = 0;
    std::uint64_t drops_ = 0;
    Backlogs backlogs_;
    Health health_;
    Timer timer_;
    std::unique_ptr<Source> source_;
};

} // namespace gestured
