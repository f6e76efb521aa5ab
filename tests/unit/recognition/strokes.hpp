#pragma once

// A generator of strokes with the unevenness of a real hand.

#include "protocol/model/frame.hpp"

#include <gestured/event.hpp>

#include <random>
#include <vector>

namespace gestured::test {

enum class StrokeKind {
    tap,
    hold,
    swipe,
    fling, ///< Fast, and still moving at the lift
    flick, ///< Over in three samples
    symmetric_pinch,
    upright_pinch,
    twist,
    anchored_pinch, ///< One finger stays still
};

/// How a finger's speed varies along its path.
enum class Pace { smooth, even, accelerating };

struct Stroke {
    struct Sample {
        Time time{};
        std::vector<Contact> contacts;
        double travel_mm = 0; ///< The fingers' mean distance from where they landed, before jitter
    };

    Type type = Type::tap;
    std::uint32_t fingers = 1;
    Direction direction = Direction::none;
    double scale = 1;
    double angle_deg = 0;

    Millimetres panel;
    std::vector<Sample> samples;
};

Stroke make_stroke(std::mt19937& random, StrokeKind kind, std::uint32_t fingers, Pace pace);

} // namespace gestured::test
