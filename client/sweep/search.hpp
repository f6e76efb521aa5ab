#pragma once

#include "client/sweep/motion.hpp"
#include "client/sweep/struck.hpp"
#include "client/sweep/targets.hpp"
#include "client/sweep/trace.hpp"

// A query is 12% faster as one function, but with a sanitizer's checks g++ then takes minutes.
#ifdef __SANITIZE_ADDRESS__
#define SWEEP_FLATTEN
#else
#define SWEEP_FLATTEN __attribute__((flatten))
#endif

namespace gestured::sweep {

/// The first touch of one target. The members are those of a Hit.
struct Contact {
    double t;
    Vec3 point;
    Vec3 normal;
    double along = 0;
    Vec3 velocity{};
    std::uint32_t triangle = no_triangle;

    Hit on(Id target, Id owner, const Vec3& center) const {
        return {target, t, point + center, normal, owner, along, velocity, triangle, false};
    }
};

/// Ties go by id, so that no result depends on the shape of the tree.
inline bool comes_before(const Hit& a, const Hit& b) {
    return a.t < b.t || (a.t == b.t && a.target < b.target);
}

/// One query: which targets it wants, and the earliest hits so far.
class Search {
public:
    /// `room` is not empty. What is in `struck` and `earlier` is ignored. With `struck`, an owner
    /// may be found several times, which is quicker to undo afterwards when the hits are many.
    Search(const Filter& filter, std::span<Hit> room, const Struck* struck = nullptr,
           std::span<const Hit> earlier = {})
        : filter_(filter), struck_(struck), earlier_(earlier), room_(room),
          wants_all_(filter.ignore.empty() && filter.ignore_owners.empty() &&
                     (struck == nullptr || struck->empty()) && earlier.empty()) {}

    Layers mask() const { return filter_.mask; }
    bool skips_initial_contacts() const { return filter_.skip_initial_contacts; }
    /// No later hit is of use.
    double horizon() const { return horizon_; }
    void set_horizon(double horizon) { horizon_ = horizon; }

    bool wants(const Targets& targets, Slot slot) const {
        return wants_all_ || !ignores(targets[slot].id, targets.owner_of(slot));
    }

    /// The contact's point is relative to the target's centre.
    void add(const Targets& targets, Slot slot, const Contact& contact) {
        if (contact.t > horizon_ || (filter_.skip_initial_contacts && contact.t == 0))
            return;
        const Target& target = targets[slot];
        const Hit hit = contact.on(target.id, targets.owner_of(slot), target.solid.center);
        if (room_.size() > 1) {
            add_to_heap(hit);
        } else if (count_ == 0 || comes_before(hit, room_[0])) {
            room_[0] = hit;
            count_ = 1;
            horizon_ = hit.t;
        }
    }

    /// The hits in order. This ends the search.
    std::span<Hit> finish() {
        if (count_ > 1)
            std::sort_heap(room_.data(), room_.data() + count_, comes_before);
        return room_.first(count_);
    }

private:
    [[gnu::noinline]] bool ignores(Id id, Id owner) const;
    [[gnu::noinline]] void add_to_heap(const Hit& hit);

    const Filter& filter_;
    const Struck* struck_;
    std::span<const Hit> earlier_;
    std::span<Hit> room_; ///< A heap, with the latest hit on top
    bool wants_all_;
    std::size_t count_ = 0;
    double horizon_ = 1;
};

/// A blade's way from one pose to the next, over the whole step.
struct BladeStep {
    const Sockets &from, &to;
    const std::optional<Turn>& turn;
    double radius;
};

/// Its way through several poses. The `t` of a hit counts the legs.
struct BladePath {
    std::span<const Leg> legs;
    std::span<const Vec3> sockets; ///< The hilt and the tip of each pose
    double radius;
};

/// A stretch of a slice: a blade whose ends go straight. The `t` of a hit is within the period.
struct Cut {
    Sockets from, to;
    double radius;
    Period period;
    double margin = 0; ///< How far outside its bounds a target can be, in a period before the step
};

/// A sampled trace, with the same number of boxes for each leg. The `t` of a hit counts the legs.
struct TracePath {
    std::span<const Leg> legs;
    std::span<const BoxCast> boxes;
};

/// The legs that a blade goes in a step. A wall may stop it within the last.
struct Course {
    std::span<const Leg> legs;
    double last_share;
    double radius;

    double share_of(std::size_t leg) const { return leg + 1 == legs.size() ? last_share : 1; }
};

// Each runs the best code for this processor.
void find_hits(const Targets& targets, const Cast& cast, Search& search);
void find_hits(const Targets& targets, const BladeStep& step, Search& search);
void find_hits(const Targets& targets, const BladePath& path, Search& search);
void find_hits(const Targets& targets, const Cut& cut, Search& search);
void find_hits(const Targets& targets, const TracePath& path, Search& search);
/// The first contact with `other`. Its `t` is in the step.
std::optional<Contact> find_parry(const Course& course, const Course& other);

} // namespace gestured::sweep
