#include "client/sweep/struck.hpp"

namespace gestured::sweep {

Struck::Struck(std::size_t room) {
    entries_.reserve(room);
    owners_.reserve(room);
    to_forget_.reserve(room);
}

bool Struck::contains(Id target, Id owner) const {
    return std::ranges::binary_search(entries_, target, {}, &Entry::target) ||
           std::ranges::binary_search(owners_, owner);
}

void Struck::add(std::span<const Hit> hits) {
    for (const Hit& hit : hits)
        entries_.push_back({hit.target, hit.owner});
    if (entries_.size() > 1)
        std::ranges::sort(entries_, {}, &Entry::target);
    list_owners();
}

void Struck::forget_later(const Entry& entry) {
    if (!empty() && std::ranges::find(to_forget_, entry) == to_forget_.end())
        to_forget_.push_back(entry);
}

void Struck::erase_forgotten(const Targets& targets) {
    for (const Entry& named : to_forget_) {
        const bool names_target = named.owner == no_owner;
        const Id owner = names_target ? targets.owner_with_id(named.target) : named.owner;
        std::erase_if(entries_, [&](const Entry& entry) {
            return (names_target && entry.target == named.target) ||
                   (owner != no_owner &&
                    (entry.owner == owner || targets.owner_with_id(entry.target) == owner));
        });
    }
    to_forget_.clear();
    list_owners();
}

void Struck::list_owners() {
    owners_.clear();
    for (const Entry& entry : entries_)
        if (entry.owner != no_owner)
            owners_.push_back(entry.owner);
    if (owners_.size() > 1)
        std::ranges::sort(owners_);
}

} // namespace gestured::sweep
