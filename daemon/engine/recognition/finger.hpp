#pragma once

#include <gestured/units.hpp>

#include <algorithm>
#include <cstdint>
#include <span>

namespace gestured {

/// One contact, as gesture recognition sees it.
struct Finger {
    std::uint64_t id = 0;
    Time landed{};
    Millimetres position;

    /// Where its part in the gesture began. Travel and slop are measured from here.
    Millimetres origin = position;
    /// Where it was once the hand was complete. Scale and angle are measured from here.
    Millimetres anchor = position;
    /// Where it was when the hand last moved as one, to tell what it has done lately.
    Millimetres checkpoint = position;
    /// Where it was at the latest landing: its anchor, if that contact proves to be a finger.
    Millimetres at_last_landing = position;
    /// The farthest it has been from `origin`.
    double strayed_mm = 0;

    bool late = false;         ///< It landed after the others had gathered
    bool down_earlier = false; ///< It was down before recognition started again, so it cannot tap
    bool noise = false;        ///< It is leaving, and was a ghost or a stray
    bool leaving = false;      ///< It lifts, or turns into a palm, in this frame

    void move_to(Millimetres to) {
        position = to;
        strayed_mm = std::max(strayed_mm, length(position - origin));
    }

    /// Corrects its position and its whole past, so that it has not moved.
    void relocate_to(Millimetres to) {
        const Millimetres correction = to - position;
        for (Millimetres* point : {&position, &origin, &anchor, &checkpoint, &at_last_landing})
            *point += correction;
    }

    void start_again_from(Millimetres from) {
        down_earlier = true;
        origin = anchor = from;
        strayed_mm = length(position - origin);
    }
};

using Fingers = std::span<const Finger>;

/// The mean of one of the fingers' points. There must be a finger.
inline Millimetres centre(Fingers fingers, Millimetres Finger::* point = &Finger::position) {
    Millimetres sum;
    for (const Finger& finger : fingers)
        sum += finger.*point;
    return sum / static_cast<double>(fingers.size());
}

inline Millimetres travel(Fingers fingers) {
    Millimetres sum;
    for (const Finger& finger : fingers)
        sum += finger.position - finger.origin;
    return sum / static_cast<double>(fingers.size());
}

inline Time first_landing(Fingers fingers) {
    return std::ranges::min_element(fingers, {}, &Finger::landed)->landed;
}

} // namespace gestured
