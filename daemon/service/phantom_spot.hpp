#pragma once

#include <gestured/units.hpp>

#include <array>

namespace gestured {

/// Finds a spot that keeps touching itself. Fingers that press one button scatter by millimetres,
/// and a flaw in the glass does not: so a tap on a spot counts for it, and one nearby against it.
///
/// It knows no position, only places on a small tile that is repeated across the screen.
class PhantomSpot {
public:
    using TilePlace = Vector2<struct TileSpace>;

    static TilePlace place_of(Millimetres position);
    /// In millimetres, if the positions were less than half a tile apart.
    static double distance(TilePlace a, TilePlace b);

    /// A ghost is no finger, so it says less against a spot.
    void tap(TilePlace place, bool is_ghost);
    /// How many taps the worst spot has had, or 0 if none stands out.
    std::uint64_t phantom_taps() const;

private:
    struct Spot {
        TilePlace place;
        int score = 0;
        std::uint64_t taps = 0;
    };

    std::array<Spot, 8> spots_;
};

} // namespace gestured
