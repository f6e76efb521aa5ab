#pragma once

#include <gestured/event.hpp>
#include <gestured/shapes.hpp>

namespace gestured::shapes {

/// From a lift to the landing of the same drawing's next stroke, and again until that moves, at
/// most.
inline constexpr Duration stroke_pause = std::chrono::milliseconds(500);
/// A drawing whose longer side is less is a tap that slid.
inline constexpr double least_drawing_mm = 10;

/// A one-finger swipe, or a tap for a dot.
struct DrawnStroke {
    std::vector<Point> points; ///< In millimetres on the screen
    Event end;
};

/// Strokes that followed one another on one device and in one zone.
struct Sketch {
    std::uint32_t device = 0;
    ZoneName zone;
    Millimetres screen;
    std::vector<DrawnStroke> strokes; ///< The latest max_shape_strokes
    Time lifted{};
    Time due{}; ///< When it is over, if no stroke is being drawn
};

ShapeStrokes paths_of(std::span<const DrawnStroke> strokes);
bool is_large_enough(const ShapeStrokes& drawing);

/// Gathers events into sketches. Strokes come from gestures, so that the fingers of a pinch, a
/// resting thumb and a palm draw nothing; a touch only keeps a sketch waiting. It is pure.
class Sketchpad {
public:
    /// `screen` is the size that the event's positions run across. Returns the sketch that has just
    /// gained a stroke, if any. Take what is due by the event's time first.
    Sketch* feed(const Event& event, Millimetres screen);
    /// Forgets a stroke that is being drawn.
    void discard(const Event& event);

    std::optional<Time> deadline() const;
    std::optional<Sketch> take_due(Time now);

private:
    struct OpenStroke {
        std::uint64_t id;
        std::uint32_t device;
        ZoneName zone;
        double step_mm; ///< Between the points that are kept
        std::vector<Millimetres> travels;

        void add(Millimetres travel);
    };

    void await_stroke(const Event& landing);
    Sketch& sketch_for(const Event& event);
    bool is_being_drawn(const Sketch& sketch) const;

    std::vector<OpenStroke> open_;
    std::vector<Sketch> sketches_;
};

} // namespace gestured::shapes
