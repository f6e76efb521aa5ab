#pragma once

#include "daemon/engine/recognition/motion.hpp"
#include "daemon/engine/recognition/reporter.hpp"
#include "daemon/engine/recognition/taps.hpp"

#include <vector>

namespace gestured {

/// The gesture state machine of one hand. Each cell lists every state that an input can lead to:
///
///   state     | regrouped | moved              | timeout            | lifted
///   ----------+-----------+--------------------+--------------------+-----------------------------
///   undecided | (1)       | undecided,         | undecided, holding,| TAP, a whole hold, swipe or
///             |           | swiping, opening   | swiping, opening   | pinch, or nothing; then (2)
///   holding   | (1)       | holding,           | -                  | END; then (2)
///             |           | swiping, opening   |                    |
///   swiping   | (1)       | swiping, opening   | -                  | END, or TAP; then (2)
///   opening   | (1)       | opening, pinching, | -                  | END, or TAP; then (2)
///             |           | swiping            |                    |
///   pinching  | (1)       | pinching           | -                  | END, or TAP; then (2)
///   settling  | (1)       | settling           | lingering          | (2)
///   lingering | (1)       | lingering,         | -                  | (2)
///             |           | swiping, opening   |                    |
///   crowded   | (1)       | crowded            | -                  | (2)
///
///   (1) undecided, unless no finger is new: then (2). With more than ten fingers, crowded.
///   (2) settling; with more than ten fingers left, crowded.
///   -   There is no timeout in this state.
///
/// Entering holding, swiping or opening begins that gesture, and `moved` updates it. Leaving it
/// other than by END cancels it; opening and pinching are one gesture.
class Machine {
public:
    /// `fingers` are the hand's, which the owner keeps.
    Machine(std::vector<Finger>& fingers, Reporter& reporter, TapCounter& taps);

    /// Fingers have joined, or have proved not to belong. `before` is the hand as it was.
    void regrouped(Time now, Fingers before);
    void moved(Time now);
    std::optional<Time> deadline() const { return timeout_; }
    /// The deadline has come.
    void timed_out(Time now);
    /// Some fingers have lifted for good, and are removed. `before` is the hand at the first lift.
    void lifted(Time now, Fingers before);

    bool is_undecided() const { return state_ == State::undecided; }
    bool is_moving() const;
    bool has_gesture() const { return state_ == State::holding || is_moving(); }
    /// Whether a lift could still make a tap of the hand or of some of its fingers.
    bool may_tap() const { return is_undecided() || (is_moving() && !gesture_.after_hold); }

private:
    enum class State {
        undecided, ///< Fingers are down, and may yet do anything
        holding,
        swiping,
        opening,   ///< A pinch so small that it may still turn out to be a swipe
        pinching,  ///< A pinch for good
        settling,  ///< A gesture is over, and the fingers that stay may be about to lift too
        lingering, ///< They stayed. They may swipe or pinch, but it is too late to tap or hold
        crowded,   ///< Too many contacts for a gesture
    };

    void enter(State state, std::optional<Time> timeout = {});
    void begin_motion(const Motion& motion, Fingers fingers);
    void hold_if_still();
    void begin_hold(Fingers fingers);
    void finish(Fingers before);
    void tap();
    void settle(Time since);

    void begin(Type type, Fingers fingers);
    void find_edge(Fingers fingers);
    void measure(Fingers fingers);
    void report(Phase phase, Fingers fingers);

    std::vector<Finger>& fingers_;
    Reporter& reporter_;
    TapCounter& taps_;
    const Settings& settings_;
    MotionJudge judge_;

    State state_ = State::settling;
    std::optional<Time> timeout_;
    Time now_{};
    Gesture gesture_;
};

} // namespace gestured
