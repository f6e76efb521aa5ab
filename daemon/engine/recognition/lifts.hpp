// What it means when some of a hand's fingers lift.
#pragma once

#include "daemon/engine/recognition/finger.hpp"
#include "daemon/engine/recognition/trace.hpp"

namespace gestured {

struct LiftRuling {
    enum class Action {
        wait,     ///< It depends on whether the others lift by `until`
        finish,   ///< The hand's gesture is over
        separate, ///< `fingers` were a hand of their own
        discard,  ///< `fingers` were noise
    };

    Action action = Action::finish;
    Time until{};
    Fingers fingers;
    Verdict verdict{};
    std::optional<Measurement> reason;
};

/// What the hand's machine has made of it so far.
enum class Progress {
    undecided,
    moving,    ///< A swipe or pinch has begun, which a lift can still turn into a tap
    committed, ///< It is too late for a tap
};

/// Some of `fingers` are up for good. This reorders them, and the ruling points into them.
LiftRuling judge_lifts(std::span<Finger> fingers, Progress progress, Time now,
                       const Settings& settings);

/// For fingers that have all come and gone without joining `hand`: whether they were only noise.
/// `amid_motion`: they landed during its swipe or pinch.
LiftRuling judge_visit(Fingers visitors, bool amid_motion, Fingers hand, Time now,
                       const Settings& settings);

} // namespace gestured
