#include "client/gesturectl/terminal/canvas.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gestured::ctl {
namespace {

constexpr int dots_across = 2;
constexpr int dots_down = 4;
/// Each dot's bit in the offset from U+2800.
constexpr std::array<std::array<unsigned, dots_across>, dots_down> dot_bits{
    {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}};
constexpr unsigned upper_dots = 0x1B;
constexpr unsigned all_dots = 0xFF;

std::string braille(unsigned dots) {
    return {'\xE2', static_cast<char>(0xA0 | dots >> 6), static_cast<char>(0x80 | (dots & 0x3F))};
}

std::string punctuation(unsigned dots) {
    if (dots == all_dots)
        return "#";
    if ((dots & upper_dots) == 0)
        return ".";
    return (dots & ~upper_dots) == 0 ? "'" : ":";
}

} // namespace

int part_of(double coordinate, int count) {
    return std::min(static_cast<int>(std::clamp(coordinate, 0.0, 1.0) * count), count - 1);
}

bool Canvas::fill(ScreenPoint at, Style style) {
    Cell& cell = cells_[index(part_of(at.x, columns_), part_of(at.y, rows_))];
    cell.style = style;
    return std::exchange(cell.dots, all_dots) != all_dots;
}

void Canvas::line(ScreenPoint from, ScreenPoint to, Style style) {
    const int width = columns_ * dots_across;
    const int height = rows_ * dots_down;
    const int steps = 1 + std::max(std::abs(part_of(to.x, width) - part_of(from.x, width)),
                                   std::abs(part_of(to.y, height) - part_of(from.y, height)));
    for (int step = 0; step <= steps; ++step) {
        const ScreenPoint point = from + (to - from) * step / steps;
        const int x = part_of(point.x, width);
        const int y = part_of(point.y, height);
        Cell& cell = cells_[index(x / dots_across, y / dots_down)];
        cell.dots |= dot_bits[y % dots_down][x % dots_across];
        if (!cell.letter)
            cell.style = style;
    }
}

void Canvas::label(ScreenPoint at, std::string_view text, Style style) {
    const int size = std::min(static_cast<int>(text.size()), columns_);
    const int first = std::clamp(part_of(at.x, columns_) - size / 2, 0, columns_ - size);
    for (int i = 0; i < size; ++i)
        cells_[index(first + i, part_of(at.y, rows_))] = {.letter = text[i], .style = style};
}

std::string Canvas::row_text(int row, const Paint& paint, bool ascii) const {
    std::string text;
    for (int column = 0; column < columns_; ++column) {
        const Cell& cell = cells_[index(column, row)];
        if (cell.letter)
            text += paint(cell.style, {&cell.letter, 1});
        else if (cell.dots != 0)
            text += paint(cell.style, ascii ? punctuation(cell.dots) : braille(cell.dots));
        else
            text += ' ';
    }
    return text;
}

} // namespace gestured::ctl
