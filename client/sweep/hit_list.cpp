#include "client/sweep/hit_list.hpp"

namespace gestured::sweep {

/// Keeps the earliest of each owner.
std::span<Hit> HitList::keep(std::span<Hit> found) {
    const auto is_owned = [](const Hit& hit) { return hit.owner != no_owner; };
    if (found.size() > 1 && std::any_of(found.begin(), found.end(), is_owned)) {
        std::sort(found.begin(), found.end(), [](const Hit& a, const Hit& b) {
            return a.owner != b.owner ? a.owner < b.owner : comes_before(a, b);
        });
        found = {found.begin(),
                 std::unique(found.begin(), found.end(), [&](const Hit& a, const Hit& b) {
                     return is_owned(a) && a.owner == b.owner;
                 })};
        std::sort(found.begin(), found.end(), comes_before);
    }
    struck_.add(found);
    count_ += found.size();
    return found;
}

} // namespace gestured::sweep
