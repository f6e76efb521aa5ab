#include "client/shapes/tracker.hpp"

#include "client/shapes/profile.hpp"

namespace gestured::shapes {
namespace {

/// This many strokes that are no part of any example are kept, since a shape in any order may be
/// drawn in more strokes than its example: a square in four.
constexpr std::size_t most_unmatched_strokes = 3;

DrawnShape describe(ShapeMatch match, std::span<const DrawnStroke> strokes, Millimetres screen) {
    const auto on_screen = [&](Point point) {
        return ScreenPoint{point.x / screen.x, point.y / screen.y};
    };
    const Rect bounds = bounds_of(paths_of(strokes));
    const Event& first = strokes.front().end;
    const Event& last = strokes.back().end;
    const ScreenPoint middle = on_screen(bounds.origin + bounds.size / 2);
    const Event event{.type = Type::touch,
                      .has_position = true,
                      .id = last.id,
                      .device = last.device,
                      .fingers = 1,
                      .time = last.time,
                      .duration = last.time - (first.time - first.duration),
                      .position = middle,
                      .start = first.start,
                      .zone = last.zone,
                      .points = {middle},
                      .touches = {last.touches[0]}};
    return {std::string(match.name),
            match.score,
            strokes.size(),
            {on_screen(bounds.origin), on_screen(bounds.size)},
            event};
}

} // namespace

void Tracker::feed(const Event& event, Millimetres screen, std::vector<DrawnShape>& found) {
    advance(event.time, found);
    if (Sketch* sketch = pad_.feed(event, screen))
        take_shapes(*sketch, false, found);
}

void Tracker::advance(Time now, std::vector<DrawnShape>& found) {
    while (auto sketch = pad_.take_due(now))
        take_shapes(*sketch, true, found);
}

std::optional<ShapeMatch> Tracker::match(std::span<const DrawnStroke> strokes) const {
    const ShapeStrokes paths = paths_of(strokes);
    return is_large_enough(paths) ? shapes_.match(paths) : std::nullopt;
}

/// From each stroke in turn, the longest run that is a shape. So a scroll or a tap just before a
/// shape does not spoil it, and one shape may follow another at once.
void Tracker::take_shapes(Sketch& sketch, bool over, std::vector<DrawnShape>& found) const {
    std::vector<DrawnStroke>& strokes = sketch.strokes;
    std::size_t first = 0;
    while (first < strokes.size()) {
        std::span<const DrawnStroke> run = std::span(strokes).subspan(first);
        if (!over && shapes_.could_continue(paths_of(run)))
            break;
        std::optional<ShapeMatch> best;
        while (!run.empty() && !(best = match(run)))
            run = run.first(run.size() - 1);
        if (!best) {
            ++first;
            continue;
        }
        const auto end = static_cast<std::ptrdiff_t>(first + run.size());
        // The shape may be better still without what came just before it.
        while (const auto shorter = match(run.subspan(1))) {
            if (shorter->name != best->name || shorter->score < best->score)
                break;
            best = shorter;
            run = run.subspan(1);
        }
        found.push_back(describe(*best, run, sketch.screen));
        strokes.erase(strokes.begin(), strokes.begin() + end);
        first = 0;
    }
    if (first > most_unmatched_strokes)
        strokes.erase(strokes.begin(), strokes.begin() + static_cast<std::ptrdiff_t>(
                                                             first - most_unmatched_strokes));
}

} // namespace gestured::shapes
