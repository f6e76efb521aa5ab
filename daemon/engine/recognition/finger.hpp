#pragma once

#include "daemon/engine/recognition/velocity.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

namespace gestured {

/// One finger, as gesture recognition sees it. It outlives a contact that the panel drops.
struct Finger {
    std::uint64_t id = 0; ///< That of its latest touch
    Time landed{};
    Millimetres position;

    /// Where its part in the gesture began. Travel and slop are measured from here.
    Millimetres origin = position;
    /// Where it was once the hand was complete. Scale and angle are measured from here.
    Millimetres anchor = position;
    /// Where it was when the hand last moved as one, to tell what it has done lately.
    Millimetres checkpoint = position;
    /// Where it was at the latest landing: its anchor, if that contact joins it.
    Millimetres at_last_landing = position;
    /// The farthest it has been from `origin`.
    double strayed_mm = 0;

    /// Its path, in strides of the slop, which leave out jitter.
    struct Stride {
        Millimetres place;
        Time time{};
    } stride{position, landed};
    double path_mm = 0;
    /// The last stride that was too quick for the creeping of a resting finger.
    Time still_since = landed;

    Velocity velocity;
    Time sampled = landed;
    std::optional<Time> lifted; ///< It is up, though it may yet return

    /// It was down before its hand started again, so it cannot tap or come from an edge.
    bool down_earlier = false;
    /// It is the rest of a touch whose lift was reported already, so it cannot tap.
    bool bounced = false;
    /// That lift ended a shortcut, so this is no second one.
    bool has_made_shortcut = false;

    bool is_up() const { return lifted.has_value(); }

    /// `stalled`: see Frame.
    void move_to(Time now, Duration stalled, Millimetres to, const Settings& settings) {
        velocity.add(now, now - sampled + stalled, to - position, settings);
        sampled = now;
        position = to;
        strayed_mm = std::max(strayed_mm, length(position - origin));
        if (const Millimetres step = position - stride.place;
            dot(step, step) > settings.slop_mm * settings.slop_mm) {
            path_mm += length(step);
            if (now - stride.time < settings.resting_ms)
                still_since = now;
            stride = {position, now};
        }
    }

    /// Corrects its position and its whole past, so that it has not moved.
    void relocate_to(Millimetres to) {
        const Millimetres correction = to - position;
        for (Millimetres* point :
             {&position, &origin, &anchor, &checkpoint, &at_last_landing, &stride.place})
            *point += correction;
    }

    void start_again_from(Millimetres from) {
        down_earlier = true;
        origin = anchor = from;
        strayed_mm = length(position - origin);
    }
};

using Fingers = std::span<const Finger>;

inline bool all_up(Fingers fingers) {
    return std::ranges::all_of(fingers, &Finger::is_up);
}

// Each of the rest needs a finger.

/// To the nearest of them.
inline double distance_mm(Millimetres place, Fingers fingers) {
    double nearest = length(fingers[0].position - place);
    for (const Finger& finger : fingers.subspan(1))
        nearest = std::min(nearest, length(finger.position - place));
    return nearest;
}

template <typename Measure>
auto mean(Fingers fingers, Measure measure) {
    auto sum = measure(fingers.front());
    for (const Finger& finger : fingers.subspan(1))
        sum += measure(finger);
    return sum * (1 / static_cast<double>(fingers.size()));
}

inline Millimetres centre(Fingers fingers, Millimetres Finger::* point = &Finger::position) {
    return mean(fingers, [&](const Finger& finger) { return finger.*point; });
}

inline Millimetres travel(Fingers fingers) {
    return mean(fingers, [](const Finger& finger) { return finger.position - finger.origin; });
}

inline double strayed_mm(Fingers fingers) {
    return std::ranges::max_element(fingers, {}, &Finger::strayed_mm)->strayed_mm;
}

inline Time first_landing(Fingers fingers) {
    return std::ranges::min_element(fingers, {}, &Finger::landed)->landed;
}

inline Time last_landing(Fingers fingers) {
    return std::ranges::max_element(fingers, {}, &Finger::landed)->landed;
}

/// Fingers that are still down count as lifting at `now`.
inline Time first_lift(Fingers fingers, Time now) {
    for (const Finger& finger : fingers)
        now = std::min(now, finger.lifted.value_or(now));
    return now;
}

inline Time last_lift(Fingers fingers, Time now) {
    Time last = Time::min();
    for (const Finger& finger : fingers)
        last = std::max(last, finger.lifted.value_or(now));
    return last;
}

} // namespace gestured
