#include "client/shapes/sketchpad.hpp"

#include "client/shapes/profile.hpp"
#include "protocol/model/deadline.hpp"

#include <algorithm>

namespace gestured::shapes {
namespace {

constexpr double finest_step_mm = 0.5;
/// Leaves room for the point of the lift.
constexpr std::size_t most_stroke_points = max_shape_points / max_shape_strokes - 1;

} // namespace

ShapeStrokes paths_of(std::span<const DrawnStroke> strokes) {
    ShapeStrokes paths;
    for (const DrawnStroke& stroke : strokes)
        paths.push_back(stroke.points);
    return paths;
}

bool is_large_enough(const ShapeStrokes& drawing) {
    const auto is_dot = [](ShapeStrokes::Path path) { return path.size() == 1; };
    const Point size = bounds_of(drawing).size;
    // Taps alone are typing, however far apart.
    return std::max(size.x, size.y) >= least_drawing_mm && !std::ranges::all_of(drawing, is_dot);
}

void Sketchpad::OpenStroke::add(Millimetres travel) {
    if (length(travel - travels.back()) < step_mm)
        return;
    if (travels.size() == most_stroke_points) {
        for (std::size_t i = 0; 2 * i < travels.size(); ++i)
            travels[i] = travels[2 * i];
        travels.resize(travels.size() / 2);
        step_mm *= 2;
    }
    travels.push_back(travel);
}

Sketch* Sketchpad::feed(const Event& event, Millimetres screen) {
    if (event.type == Type::touch && event.phase == Phase::begin)
        await_stroke(event);
    if (event.type != Type::swipe && event.type != Type::tap)
        return nullptr;
    if (event.fingers != 1 || !event.has_position || event.phase == Phase::cancel) {
        discard(event);
        return nullptr;
    }
    if (event.phase == Phase::begin)
        open_.push_back({event.id, event.device, event.zone, finest_step_mm, {Millimetres{}}});
    const Point start{event.start.x * screen.x, event.start.y * screen.y};
    std::vector<Point> points;
    if (event.type == Type::tap) {
        points.push_back(start);
    } else {
        const auto stroke = std::ranges::find(open_, event.id, &OpenStroke::id);
        if (stroke == open_.end())
            return nullptr;
        if (event.phase != Phase::end) {
            stroke->add(event.travel);
            return nullptr;
        }
        stroke->travels.push_back(event.travel);
        for (const Millimetres travel : stroke->travels)
            points.push_back(start + Point{travel.x, travel.y});
        open_.erase(stroke);
    }

    Sketch& sketch = sketch_for(event);
    if (sketch.strokes.size() == max_shape_strokes)
        sketch.strokes.erase(sketch.strokes.begin());
    sketch.strokes.push_back({std::move(points), event});
    sketch.screen = screen;
    sketch.lifted = event.time;
    sketch.due = event.time + stroke_pause;
    return &sketch;
}

void Sketchpad::discard(const Event& event) {
    std::erase_if(open_, [&](const OpenStroke& stroke) { return stroke.id == event.id; });
}

void Sketchpad::await_stroke(const Event& landing) {
    for (Sketch& sketch : sketches_)
        if (sketch.device == landing.device && sketch.zone == landing.zone &&
            landing.time < sketch.lifted + stroke_pause)
            sketch.due = std::max(sketch.due, landing.time + stroke_pause);
}

Sketch& Sketchpad::sketch_for(const Event& event) {
    for (Sketch& sketch : sketches_)
        if (sketch.device == event.device && sketch.zone == event.zone)
            return sketch;
    return sketches_.emplace_back(Sketch{event.device, event.zone});
}

/// A finger that was dragging already, as on a joystick, keeps nothing waiting.
bool Sketchpad::is_being_drawn(const Sketch& sketch) const {
    return !sketch.strokes.empty() && std::ranges::any_of(open_, [&](const OpenStroke& stroke) {
        return stroke.device == sketch.device && stroke.zone == sketch.zone &&
               stroke.id > sketch.strokes.back().end.id;
    });
}

std::optional<Time> Sketchpad::deadline() const {
    std::optional<Time> first;
    for (const Sketch& sketch : sketches_)
        if (!sketch.strokes.empty() && !is_being_drawn(sketch))
            first = earliest(first, sketch.due);
    return first;
}

std::optional<Sketch> Sketchpad::take_due(Time now) {
    const auto due = std::ranges::find_if(sketches_, [&](const Sketch& sketch) {
        // A game's clock may go back, as a level restarts.
        const bool clock_restarted = now < sketch.lifted - stroke_pause;
        return (sketch.due <= now || clock_restarted) && !is_being_drawn(sketch);
    });
    if (due == sketches_.end())
        return std::nullopt;
    Sketch sketch = std::move(*due);
    sketches_.erase(due);
    return sketch;
}

} // namespace gestured::shapes
