#pragma once

#include "client/gesturectl/terminal/output.hpp"

#include <gestured/units.hpp>

#include <string>
#include <vector>

namespace gestured::ctl {

/// Which of `count` equal parts a coordinate from 0 to 1 is in.
int part_of(double coordinate, int count);

/// The screen as a block of terminal cells. Lines are drawn in Braille dots, two by four a cell.
class Canvas {
public:
    Canvas(int columns, int rows) : columns_(columns), rows_(rows), cells_(index(0, rows)) {}

    std::size_t cell_count() const { return cells_.size(); }

    /// Sets every dot of the cell at a point, and returns whether that changed it.
    bool fill(ScreenPoint at, Style style);
    void line(ScreenPoint from, ScreenPoint to, Style style);
    /// ASCII text centred on a point, as far as it fits, over any lines.
    void label(ScreenPoint at, std::string_view text, Style style);

    /// With `ascii`, lines are drawn in punctuation.
    std::string row_text(int row, const Paint& paint, bool ascii) const;

private:
    struct Cell {
        unsigned dots = 0;
        char letter = 0;
        Style style = Style::plain;
    };

    std::size_t index(int column, int row) const {
        return static_cast<std::size_t>(row) * columns_ + column;
    }

    int columns_;
    int rows_;
    std::vector<Cell> cells_;
};

} // namespace gestured::ctl
