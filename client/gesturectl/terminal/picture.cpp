#include "client/gesturectl/terminal/picture.hpp"

#include "client/gesturectl/terminal/touched_area.hpp"
#include "protocol/base/text.hpp"
#include "protocol/model/deadline.hpp"
#include "protocol/model/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace gestured::ctl {
namespace {

constexpr std::size_t gestures_shown = 3;
constexpr std::size_t longest_trail = 1000;
constexpr std::size_t most_lifted_trails = 100;
/// A terminal's cell is about twice as tall as it is wide.
constexpr double cell_aspect = 2;

struct Border {
    std::string_view top_left, top_right, bottom_left, bottom_right, across, down;
};
constexpr Border box_border{"┌", "┐", "└", "┘", "─", "│"};
constexpr Border ascii_border{"+", "+", "+", "+", "-", "|"};

Style finger_style(int number) {
    constexpr std::array styles{Style::cyan,    Style::yellow, Style::green,
                                Style::magenta, Style::red,    Style::blue};
    return styles[(number - 1) % styles.size()];
}

std::string rule(std::string_view left, std::string_view across, int width,
                 std::string_view right) {
    std::string text(left);
    for (int i = 0; i < width; ++i)
        text += across;
    return text += right;
}

std::string cut_to(std::string_view text, int columns) {
    return fmt::format("{:.{}}", text, std::max(columns, 0));
}

} // namespace

void Picture::feed(const Event& event) {
    if (event.type == Type::touch) {
        follow(event);
        return;
    }
    const auto known = std::ranges::find(gestures_, event.id, &Event::id);
    if (known != gestures_.end())
        *known = event;
    else
        gestures_.push_front(event);
    gestures_.resize(std::min(gestures_.size(), gestures_shown));
}

void Picture::follow(const Event& touch) {
    if (touch.phase == Phase::begin) {
        int number = 1;
        while (std::ranges::any_of(
            trails_, [&](const Trail& other) { return !other.lifted && other.number == number; }))
            ++number;
        trails_.push_back({.touch = touch.id, .number = number});
    }
    const auto trail = std::ranges::find_if(
        trails_, [&](const Trail& known) { return known.touch == touch.id && !known.lifted; });
    if (trail == trails_.end())
        return;
    trail->points.push_back(touch.position);
    if (trail->points.size() > longest_trail)
        trail->points.pop_front();
    if (touch.phase == Phase::end || touch.phase == Phase::cancel)
        trail->lifted = touch.time;

    const auto is_lifted = [](const Trail& known) { return known.lifted.has_value(); };
    if (std::cmp_greater(std::ranges::count_if(trails_, is_lifted), most_lifted_trails))
        trails_.erase(std::ranges::find_if(trails_, is_lifted));
}

std::optional<Time> Picture::deadline() const {
    std::optional<Time> first;
    for (const Trail& trail : trails_)
        if (trail.lifted)
            first = earliest(first, *trail.lifted + afterglow);
    return first;
}

void Picture::advance(Time now) {
    std::erase_if(trails_, [&](const Trail& trail) {
        return trail.lifted && *trail.lifted + afterglow <= now;
    });
}

void Picture::draw_trails(Canvas& canvas, bool only_fingers) const {
    for (const bool lifted : {true, false}) {
        for (const Trail& trail : trails_) {
            if (trail.lifted.has_value() != lifted || (lifted && only_fingers))
                continue;
            const Style style = lifted ? Style::dim : finger_style(trail.number);
            for (std::size_t i = 1; i < trail.points.size() && !only_fingers; ++i)
                canvas.line(trail.points[i - 1], trail.points[i], style);
            canvas.label(trail.points.back(), lifted ? "o" : fmt::format("({})", trail.number),
                         style);
        }
    }
}

std::vector<std::string> Picture::draw(std::string_view title, Millimetres size,
                                       const Layout& layout) const {
    const Paint& paint = layout.paint;
    // Besides the panel there are the title, two borders and the gestures.
    const int room_across = layout.columns - 2;
    const int room_down = layout.rows - 3 - static_cast<int>(gestures_shown);
    if (room_across < 1 || room_down < 1)
        return {cut_to("The terminal is too small", layout.columns)};

    const double shape = std::max(size.x, 1.0) / std::max(size.y, 1.0) * cell_aspect;
    const int columns = static_cast<int>(std::clamp<double>(room_down * shape, 1, room_across));
    const int rows = static_cast<int>(std::clamp<double>(columns / shape + 0.5, 1, room_down));
    Canvas canvas(columns, rows);
    const double covered = layout.coverage ? layout.coverage->paint(canvas) : 0;
    draw_trails(canvas, layout.coverage != nullptr);

    const Border& border = layout.ascii ? ascii_border : box_border;
    std::vector<std::string> lines{paint(Style::bold, cut_to(printable(title), layout.columns)),
                                   rule(border.top_left, border.across, columns, border.top_right)};
    for (int row = 0; row < rows; ++row)
        lines.push_back(
            fmt::format("{0}{1}{0}", border.down, canvas.row_text(row, paint, layout.ascii)));
    lines.push_back(rule(border.bottom_left, border.across, columns, border.bottom_right));

    if (layout.coverage) {
        lines.push_back(
            cut_to(fmt::format("{}% touched. Rub all over: what stays blank is dead. q quits",
                               static_cast<int>(covered * 100)),
                   layout.columns));
        return lines;
    }
    for (const Event& gesture : gestures_) {
        const std::string text = fmt::format("{:<5} {:<6}  {}", name_of(gesture.type),
                                             name_of(gesture.phase), describe(gesture));
        const bool newest = &gesture == &gestures_.front();
        lines.push_back(
            paint(newest ? style_of(gesture.type) : Style::dim, cut_to(text, layout.columns)));
    }
    if (gestures_.empty())
        lines.push_back(paint(Style::dim, cut_to("Touch the screen; q quits", layout.columns)));
    return lines;
}

} // namespace gestured::ctl
