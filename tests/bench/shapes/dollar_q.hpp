#pragma once

#include "tests/support/drawings.hpp"

namespace gestured::bench {

/// The peer: $Q, after Vatavu, Anthony and Wobbrock (MobileHCI 2018), with its usual 32 points, 64
/// by 64 look-up table, lower bounds and early abandoning.
class DollarQ {
public:
    void add(const test::Figure& example) { examples_.emplace_back(example); }
    /// The index of the best example.
    std::size_t match(const test::Figure& drawing) const;

    struct Cloud {
        static constexpr int size = 32, grid = 64;
        struct Place {
            float x, y;
        };

        explicit Cloud(const test::Figure& figure);

        std::array<Place, size> points{}; ///< In cells of the grid
        std::array<std::array<std::uint8_t, grid>, grid> nearest{};
    };

private:
    std::vector<Cloud> examples_;
};

} // namespace gestured::bench
