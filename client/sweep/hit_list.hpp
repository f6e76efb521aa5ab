#pragma once

#include "client/sweep/search.hpp"

namespace gestured::sweep {

/// The hits of a swing's or a slicer's latest step, however many, and what it has hit before.
class HitList {
public:
    std::span<Hit> hits() { return {room_.data(), count_}; }
    std::span<const Hit> hits() const { return {room_.data(), count_}; }
    Struck& struck() { return struck_; }

    void start_step() { count_ = settled_ = 0; }

    /// Adds the new hits that `find(search)` finds up to `horizon`, in order.
    template <typename Find>
    void collect(const Filter& filter, double horizon, bool earliest_only, Find find) {
        if (const std::span<Hit> found = find_new(filter, horizon, earliest_only, find);
            !found.empty())
            keep(found);
    }

    /// The same for one of several searches that overlap in time. Until `settle`, a hit gives way
    /// to an earlier one on the same target or owner. Its `t` is taken from the period to the step.
    template <typename Find>
    void offer(const Filter& filter, const Period& period, Find find) {
        if (const std::span<Hit> found = find_new(filter, 1, false, find); !found.empty())
            merge(found, period);
    }
    /// Puts what was offered in order.
    void settle();

    /// There is always room for one.
    void append(const Hit& hit) { room_[count_++] = hit; }

private:
    static constexpr std::size_t usual_hits = 64;

    /// They are in the room, after those that are kept.
    template <typename Find>
    std::span<Hit> find_new(const Filter& filter, double horizon, bool earliest_only, Find find) {
        for (;; room_.resize(4 * room_.size())) {
            Search search(filter,
                          std::span(room_).subspan(count_, earliest_only ? 1 : std::dynamic_extent),
                          &struck_);
            search.set_horizon(horizon);
            find(search);
            const std::span<Hit> found = search.finish();
            // A room that is full may have been too small.
            if (found.empty() || count_ + found.size() < room_.size())
                return found;
        }
    }

    void keep(std::span<Hit> found);
    void merge(std::span<Hit> found, const Period& period);

    /// What was offered may be found once more.
    std::vector<Hit> room_ = std::vector<Hit>(2 * usual_hits + 1);
    std::size_t count_ = 0;
    std::size_t settled_ = 0; ///< The rest were offered, and are sorted by what they hit
    Struck struck_{usual_hits};
};

} // namespace gestured::sweep
