#include "client/gesturectl/terminal/touched_area.hpp"

namespace gestured::ctl {

void TouchedArea::add(ScreenPoint point) {
    const int place = part_of(point.y, rows) * columns + part_of(point.x, columns);
    if (!seen_[place])
        places_.push_back(place);
    seen_[place] = true;
}

double TouchedArea::paint(Canvas& canvas) const {
    int filled = 0;
    for (const int place : places_) {
        const int row = place / columns;
        filled +=
            canvas.fill({(place % columns + 0.5) / columns, (row + 0.5) / rows}, Style::green);
    }
    return static_cast<double>(filled) / static_cast<double>(canvas.cell_count());
}

} // namespace gestured::ctl
