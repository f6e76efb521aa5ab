#include "client/sweep/hit_list.hpp"

namespace gestured::sweep {
namespace {

/// Equal for hits that count as one.
std::pair<Id, Id> victim_of(const Hit& hit) {
    return {hit.owner, hit.owner == no_owner ? hit.target : 0};
}

/// They are left sorted by victim.
std::span<Hit> earliest_of_each_victim(std::span<Hit> hits) {
    std::ranges::sort(hits, [](const Hit& a, const Hit& b) {
        return victim_of(a) != victim_of(b) ? victim_of(a) < victim_of(b) : comes_before(a, b);
    });
    return {hits.begin(), std::ranges::unique(hits, {}, victim_of).begin()};
}

} // namespace

void HitList::keep(std::span<Hit> found) {
    const auto is_owned = [](const Hit& hit) { return hit.owner != no_owner; };
    if (found.size() > 1 && std::ranges::any_of(found, is_owned)) {
        found = earliest_of_each_victim(found);
        std::ranges::sort(found, comes_before);
    }
    struck_.add(found);
    count_ += found.size();
}

void HitList::merge(std::span<Hit> found, const Period& period) {
    const std::span<Hit> offered = hits().subspan(settled_);
    for (Hit hit : earliest_of_each_victim(found)) {
        hit.t = period.at(hit.t);
        const auto rival = std::ranges::lower_bound(offered, victim_of(hit), {}, victim_of);
        if (rival == offered.end() || victim_of(*rival) != victim_of(hit))
            room_[count_++] = hit;
        else if (hit.t < rival->t)
            *rival = hit;
    }
    if (count_ > settled_ + offered.size())
        std::ranges::sort(hits().subspan(settled_), {}, victim_of);
}

void HitList::settle() {
    if (settled_ == count_)
        return;
    struck_.add(hits().subspan(std::exchange(settled_, count_)));
    std::ranges::sort(hits(), comes_before);
}

} // namespace gestured::sweep
