#pragma once

#include "client/shapes/sketchpad.hpp"

namespace gestured::shapes {

struct DrawnShape {
    std::string name;
    double score = 0;
    std::size_t strokes = 0;
    Rectangle<ScreenPoint> bounds;
    /// As the end of one touch, from the first landing to the last lift. Its position is the middle
    /// of the bounds.
    Event event;
};

/// Finds shapes among the strokes on a screen. One is reported at its last lift, unless its strokes
/// could be the start of a shape with more. It is pure: events and time in, shapes out.
class Tracker {
public:
    /// Strokes that are waiting will be matched against these.
    void set_shapes(ShapeSet shapes) { shapes_ = std::move(shapes); }
    const ShapeSet& shapes() const { return shapes_; }

    /// Takes any event; see Sketchpad. Shapes are appended to `found`.
    void feed(const Event& event, Millimetres screen, std::vector<DrawnShape>& found);
    void discard(const Event& event) { pad_.discard(event); }
    /// Forgets every stroke.
    void clear() { pad_ = {}; }

    /// When `advance` should next be called if no event comes first.
    std::optional<Time> deadline() const { return pad_.deadline(); }
    void advance(Time now, std::vector<DrawnShape>& found);

private:
    void take_shapes(Sketch& sketch, bool over, std::vector<DrawnShape>& found) const;
    std::optional<ShapeMatch> match(std::span<const DrawnStroke> strokes) const;

    ShapeSet shapes_;
    Sketchpad pad_;
};

} // namespace gestured::shapes
