#pragma once

#include "client/sweep/motion.hpp"
#include "client/sweep/targets.hpp"
#include "client/sweep/trace.hpp"

// A query is 12% faster as one function, but with a sanitizer's checks g++ then takes minutes.
#ifdef __SANITIZE_ADDRESS__
#define SWEEP_FLATTEN
#else
#define SWEEP_FLATTEN __attribute__((flatten))
#endif

namespace gestured::sweep {

/// The first touch of one target.
struct Contact {
    double t;
    Vec3 point;
    Vec3 normal;
};

/// One query: which targets it wants, and the earliest hits so far.
class Search {
public:
    /// `struck` is sorted. It and `earlier` are ignored as the filter's ids are. `room` is not
    /// empty.
    Search(const Filter& filter, std::span<Hit> room, std::span<const Id> struck = {},
           std::span<const Hit> earlier = {})
        : filter_(filter), struck_(struck), earlier_(earlier), room_(room),
          wants_all_(filter.ignore.empty() && struck.empty() && earlier.empty()) {}

    Layers mask() const { return filter_.mask; }
    /// No later hit is of use.
    double horizon() const { return horizon_; }

    bool wants(Id id) const { return wants_all_ || !ignores(id); }

    void add(Id id, const Contact& contact) {
        const Hit hit{id, contact.t, contact.point, contact.normal};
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
    /// Ties go by id, so that no result depends on the shape of the tree.
    static bool comes_before(const Hit& a, const Hit& b) {
        return a.t < b.t || (a.t == b.t && a.target < b.target);
    }

    bool ignores(Id id) const {
        const auto is_on_it = [id](const Hit& hit) { return hit.target == id; };
        return std::count(filter_.ignore.begin(), filter_.ignore.end(), id) > 0 ||
               std::count_if(earlier_.begin(), earlier_.end(), is_on_it) > 0 ||
               std::binary_search(struck_.begin(), struck_.end(), id);
    }

    [[gnu::noinline]] void add_to_heap(const Hit& hit);

    const Filter& filter_;
    std::span<const Id> struck_;
    std::span<const Hit> earlier_;
    std::span<Hit> room_; ///< A heap, with the latest hit on top
    bool wants_all_;
    std::size_t count_ = 0;
    double horizon_ = 1;
};

/// A blade's way from one pose to the next.
struct BladeStep {
    const Pose &from, &to;
    double radius;
    /// Its ends go straight, and it sees targets where they are now rather than on their way.
    bool is_slice = false;
};

// Each runs the best code for this processor.
void find_hits(const Targets& targets, const Cast& cast, Search& search);
void find_hits(const Targets& targets, const BladeStep& step, Search& search);
void find_hits(const Targets& targets, std::span<const BoxCast> boxes, Search& search);

} // namespace gestured::sweep
