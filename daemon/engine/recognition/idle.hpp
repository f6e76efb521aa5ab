#pragma once

#include "daemon/engine/recognition/output.hpp"
#include "protocol/model/frame.hpp"

#include <gestured/options.hpp>

#include <map>

namespace gestured {

/// When one touchscreen was last touched.
class Activity {
public:
    /// Returns whether the frame is somebody's doing, and not the jitter of a stuck contact.
    bool feed(const Frame& frame);
    /// The lifts of the contacts that are down will not be seen.
    void forget_contacts(Time now);

    /// In the future while a contact is down that does not yet count as stuck.
    Time untouched_since() const;

private:
    struct Down {
        std::uint16_t slot;
        Millimetres position;
        Time still_since;
    };

    std::vector<Down> down_;
    Time lifted_still_since_{}; ///< Of the latest to lift, which may return
    Time last_touch_ = Time::min();
};

/// Gives one subscriber `idle` and `active`. Anyone may hear these, so however subscriptions and
/// their options come and go, they tell of no pause shorter than `min_idle_seconds`.
class IdleReporter {
public:
    explicit IdleReporter(Output& output) : output_(&output) {}

    /// Idleness counts from the last touch, or from when it was first asked for if that is later.
    void configure(const Options& options, Time now);
    /// Nothing is told meanwhile, and idleness counts anew afterwards.
    void set_suspended(bool suspended, Time now);

    /// `so_far` is what happened on it before this subscriber heard it. Call this again after
    /// `configure`.
    void add_device(std::uint32_t id, const Activity& so_far = {});
    void remove_device(std::uint32_t id, Time now);

    void feed(std::uint32_t device, const Frame& frame) {
        if (is_wanted_)
            follow(device, frame);
    }
    void interrupt(std::uint32_t device, Time now);

    /// None from `idle` until the next touch, so an untouched screen wakes nobody.
    std::optional<Time> deadline() const {
        return is_counting_ ? std::optional(idle_since() + threshold_) : std::nullopt;
    }
    void advance(Time now);

private:
    void follow(std::uint32_t device, const Frame& frame);
    void restart(Time now);
    Time untouched_since() const;
    Time idle_since() const { return std::max(counting_from_, untouched_since()); }
    void report(Type type, Time time, Duration duration, std::uint32_t device);

    Output* output_;
    TypeSet types_;
    std::optional<std::uint32_t> only_device_;
    Duration threshold_{};
    std::map<std::uint32_t, Activity> devices_;

    bool is_wanted_ = false;
    bool is_suspended_ = false;
    bool is_counting_ = false;
    /// What `idle` blanked must be woken, even if a lock screen took the first touch.
    bool owes_active_ = false;
    Time counting_from_{};
    Time configured_{};
};

} // namespace gestured
