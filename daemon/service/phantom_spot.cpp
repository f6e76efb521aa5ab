#include "daemon/service/phantom_spot.hpp"

#include <algorithm>

namespace gestured {
namespace {

/// No usual pitch of keys or fingers.
constexpr double tile_mm = 23;
constexpr double on_spot_mm = 1.2;
constexpr double nearby_mm = 2.5;
constexpr int nearby_penalty = 4;
constexpr int faulty_score = 25;
/// So that a spot that has been cleaned is forgotten in a few hundred ordinary taps.
constexpr int max_score = 40;

PhantomSpot::TilePlace nearest_to_origin(double x, double y) {
    return {std::remainder(x, tile_mm), std::remainder(y, tile_mm)};
}

PhantomSpot::TilePlace way_between(PhantomSpot::TilePlace from, PhantomSpot::TilePlace to) {
    return nearest_to_origin(to.x - from.x, to.y - from.y);
}

} // namespace

PhantomSpot::TilePlace PhantomSpot::place_of(Millimetres position) {
    return nearest_to_origin(position.x, position.y);
}

double PhantomSpot::distance(TilePlace a, TilePlace b) {
    return length(way_between(a, b));
}

void PhantomSpot::tap(TilePlace place, bool is_ghost) {
    bool known = false;
    for (Spot& spot : spots_) {
        const TilePlace way = way_between(spot.place, place);
        if (spot.score > 0 && length(way) <= on_spot_mm) {
            spot.place += way / static_cast<double>(std::min<std::uint64_t>(++spot.taps, 16));
            spot.score = std::min(spot.score + 1, max_score);
            known = true;
        } else if (length(way) <= nearby_mm) {
            spot.score = std::max(spot.score - (is_ghost ? 1 : nearby_penalty), 0);
        }
    }
    if (known)
        return;
    // The newest goes last, so that of the weakest it is the oldest that makes room.
    auto* const weakest = std::ranges::min_element(spots_, {}, &Spot::score);
    std::rotate(weakest, weakest + 1, spots_.end());
    spots_.back() = {place, 1, 1};
}

std::uint64_t PhantomSpot::phantom_taps() const {
    const Spot& worst = *std::ranges::max_element(spots_, {}, &Spot::score);
    return worst.score >= faulty_score ? worst.taps : 0;
}

} // namespace gestured
