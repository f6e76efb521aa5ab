#pragma once

#include "client/sweep/tree.hpp"

#include <bit>
#include <utility>

namespace gestured::sweep {

/// Finds a target's slot by its id, in one load where std::unordered_map takes a division and three
/// loads that each wait for the last, which makes a move up to 20% slower. Only `reserve`
/// allocates.
class SlotIndex {
public:
    static constexpr Slot none = ~Slot{0};

    void reserve(std::size_t slots) {
        if (slots <= entries_.size())
            return;
        // The chains are rebuilt in place, so that a world that was copied over need not allocate.
        const std::size_t chains = 2 * std::bit_ceil(slots);
        chains_.reserve(chains);
        entries_.resize(slots);
        Slot all = none;
        for (Slot slot : chains_)
            while (slot != none) {
                const Slot next = std::exchange(entries_[slot].next, all);
                all = std::exchange(slot, next);
            }
        chains_.assign(chains, none);
        bits_ = std::countr_zero(chains);
        while (all != none) {
            const Entry entry = entries_[all];
            insert(entry.id, std::exchange(all, entry.next));
        }
    }

    Slot find(Id id) const {
        Slot slot = chains_[chain_of(id)];
        while (slot != none && entries_[slot].id != id)
            slot = entries_[slot].next;
        return slot;
    }

    void insert(Id id, Slot slot) {
        entries_[slot] = {id, std::exchange(chains_[chain_of(id)], slot)};
    }

    void erase(Slot slot) {
        Slot* link = &chains_[chain_of(entries_[slot].id)];
        while (*link != slot)
            link = &entries_[*link].next;
        *link = entries_[slot].next;
    }

private:
    struct Entry {
        Id id;
        Slot next;
    };

    /// Ids that count up stay neighbours in memory, and the high bits scatter addresses and
    /// handles.
    std::size_t chain_of(Id id) const {
        constexpr Id golden_ratio = 0x9E3779B97F4A7C15;
        const Id scatter = (id >> bits_) * golden_ratio >> (64 - bits_);
        return (id + scatter) & ((Id{1} << bits_) - 1);
    }

    int bits_ = 1;
    std::vector<Slot> chains_{none, none}; ///< The first slot of each
    std::vector<Entry> entries_;           ///< By slot
};

} // namespace gestured::sweep
