#pragma once

#include "client/gesturectl/terminal/canvas.hpp"

namespace gestured::ctl {

/// Where a panel has reported touches. Nothing is filled in between them, since a finger that
/// crosses a dead zone must leave it blank.
class TouchedArea {
public:
    void add(ScreenPoint point);
    /// Fills each cell that has had a touch, and returns their share of all cells.
    double paint(Canvas& canvas) const;

private:
    /// Finer than a terminal's cells.
    static constexpr int columns = 1024;
    static constexpr int rows = 512;

    std::vector<bool> seen_ = std::vector<bool>(std::size_t{columns} * rows);
    std::vector<int> places_; ///< The indices that are set
};

} // namespace gestured::ctl
