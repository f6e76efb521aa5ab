// The rules for taps: which touches are one, which fingers share one, and which repeat another.
#pragma once

#include "daemon/engine/recognition/finger.hpp"
#include "daemon/engine/recognition/trace.hpp"

#include <vector>

namespace gestured {

/// What keeps these fingers from being a tap, going by all that they have done so far. `in_motion`:
/// they have also done enough for a swipe or pinch.
std::optional<Measurement> objection_to_tap(Fingers fingers, Time now, bool in_motion,
                                            const Settings& settings);

/// False for what remains of an earlier gesture or touch.
bool can_tap(Fingers fingers);

/// The share of the fingers' time for which all were down.
double overlap(Fingers fingers, Time now);

/// Once the first of these fingers has lifted: by when the rest must follow to share its tap.
Time tap_closes(Fingers fingers, Time now, const Settings& settings);

/// Moves to the front the fingers within `hand_mm` of the first, or of each other, and returns them
/// in the order they landed.
std::span<Finger> gather_near_first(std::span<Finger> fingers, double hand_mm);

/// Counts double and triple taps, for each hand on its own.
class TapCounter {
public:
    struct Tap {
        Millimetres place;
        Time lifted{};
        std::size_t fingers = 0;
        std::uint32_t count = 1;
    };
    struct Result {
        std::uint32_t count = 1;
        std::optional<Tap> previous; ///< The same hand's, if it was recent enough to matter
    };

    Result add(Fingers fingers, Time lifted, const Settings& settings);
    /// Another gesture has come between the taps of the hand at `place`.
    void forget_near(Millimetres place, const Settings& settings);
    void clear() { recent_.clear(); }

private:
    std::vector<Tap> recent_;
};

} // namespace gestured
