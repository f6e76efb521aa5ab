#pragma once

// What the trees of targets and of triangles are both built with.

#include "client/sweep/bounds.hpp"

#include <bit>
#include <cstring>

namespace gestured::sweep {

inline std::size_t divide_up(std::size_t count, std::size_t by) {
    return (count + by - 1) / by;
}

/// g++ makes std::swap store member by member and load whole, which stalls the next swap: adding a
/// target takes 20% longer.
template <typename T>
void swap_whole(T& a, T& b) {
    using Bytes = std::array<std::byte, sizeof(T)>;
    const auto first = std::bit_cast<Bytes>(a), second = std::bit_cast<Bytes>(b);
    std::memcpy(&a, second.data(), sizeof(T));
    std::memcpy(&b, first.data(), sizeof(T));
}

/// Puts first the `count` entries that are lowest along the axis on which they are spread widest.
template <typename Entry>
void split(std::span<Entry> entries, std::size_t count) {
    Floats low = entries[0].center(), high = low;
    for (const Entry& entry : entries)
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], entry.center()[axis]);
            high[axis] = std::max(high[axis], entry.center()[axis]);
        }
    const Floats spread{high[0] - low[0], high[1] - low[1], high[2] - low[2]};
    const auto axis = std::max_element(spread.begin(), spread.end()) - spread.begin();

    // Guessing the boundary from an even spread narrows the search fast, and without branches.
    float least = low[axis], most = high[axis];
    for (int round = 0; round < 6 && entries.size() > 3 && count > 0; ++round) {
        const float guess =
            least + (most - least) * static_cast<float>(count) / static_cast<float>(entries.size());
        std::size_t below = 0;
        for (Entry& entry : entries) {
            const bool is_below = entry.center()[axis] < guess;
            swap_whole(entry, entries[below]);
            below += is_below ? 1 : 0;
        }
        if (below <= count) {
            entries = entries.subspan(below);
            count -= below;
            least = guess;
        } else {
            entries = entries.first(below);
            most = guess;
        }
    }
    if (count > 0)
        std::nth_element(
            entries.data(), entries.data() + count, entries.data() + entries.size(),
            [axis](const Entry& a, const Entry& b) { return a.center()[axis] < b.center()[axis]; });
}

} // namespace gestured::sweep
