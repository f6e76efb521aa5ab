#pragma once

#include "client/sweep/targets.hpp"

namespace gestured::sweep {

/// What a swing or a slicer cannot hit again: the targets that it has hit, whoever owns them now,
/// and the owners that they had then.
class Struck {
public:
    explicit Struck(std::size_t room);

    bool empty() const { return entries_.empty(); }
    bool contains(Id target, Id owner) const;

    void add(std::span<const Hit> hits);
    void clear() {
        entries_.clear();
        owners_.clear();
        to_forget_.clear();
    }

    /// Only a world knows who owns a target, so these two wait for `apply_forgetting`.
    void forget(Id target) { forget_later({target, no_owner}); }
    void forget_owner(Id owner) {
        if (owner != no_owner)
            forget_later({0, owner});
    }
    void apply_forgetting(const Targets& targets) {
        if (!to_forget_.empty())
            erase_forgotten(targets);
    }

private:
    struct Entry {
        Id target, owner;
        bool operator==(const Entry&) const = default;
    };

    void forget_later(const Entry& entry);
    void erase_forgotten(const Targets& targets);
    void list_owners();

    std::vector<Entry> entries_;   ///< Sorted by target
    std::vector<Id> owners_;       ///< Of the entries, sorted
    std::vector<Entry> to_forget_; ///< Each names an owner, or else a target
};

} // namespace gestured::sweep
