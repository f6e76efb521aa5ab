#pragma once

#include "client/sweep/search.hpp"

namespace gestured::sweep {

/// The hits of a swing's or a slicer's latest step, however many, and what it has hit before.
class HitList {
public:
    std::span<Hit> hits() { return {room_.data(), count_}; }
    std::span<const Hit> hits() const { return {room_.data(), count_}; }
    Struck& struck() { return struck_; }

    void start_step() { count_ = 0; }

    /// Adds and returns the new hits that `find(search)` finds up to `horizon`.
    template <typename Find>
    std::span<Hit> collect(const Filter& filter, double horizon, bool earliest_only, Find find) {
        for (;; room_.resize(4 * room_.size())) {
            Search search(filter,
                          std::span(room_).subspan(count_, earliest_only ? 1 : std::dynamic_extent),
                          &struck_);
            search.set_horizon(horizon);
            find(search);
            const std::span<Hit> found = search.finish();
            if (found.empty())
                return found;
            // A room that is full may have been too small.
            if (count_ + found.size() < room_.size())
                return keep(found);
        }
    }

    /// There is always room for one.
    void append(const Hit& hit) { room_[count_++] = hit; }

private:
    static constexpr std::size_t usual_hits = 64;

    std::span<Hit> keep(std::span<Hit> found);

    std::vector<Hit> room_ = std::vector<Hit>(usual_hits + 1);
    std::size_t count_ = 0;
    Struck struck_{usual_hits};
};

} // namespace gestured::sweep
