#pragma once

#include "daemon/engine/recognition/finger.hpp"
#include "daemon/engine/recognition/trace.hpp"
#include "protocol/model/settings.hpp"

namespace gestured {

/// Tells a swipe from a pinch.
///
/// The hard case is one finger moving while another stands still. That is how a pinch about a
/// resting finger looks, and also how most swipes begin, since fingers never start at once. Only
/// time tells them apart: a finger that is merely late follows within `lag_ms`.
class MotionJudge {
public:
    struct Verdict {
        Type type;
        Evidence evidence;
    };
    using Ruling = std::optional<Verdict>;

    explicit MotionJudge(const Settings& settings) : settings_(&settings) {}

    /// The hand has changed, so its past says nothing. Some fingers may have a head start.
    void restart(Duration head_start) {
        onset_.reset();
        lag_ = settings_->lag_ms + head_start;
    }

    /// When the first finger clearly began to move.
    std::optional<Time> onset() const { return onset_; }

    /// What the fingers are doing, once that is clear.
    Ruling judge(Time now, Fingers fingers);
    /// The same for fingers that are lifting, when there will be no more to see.
    Ruling judge_at_lift(Time now, Fingers fingers) const;

    /// A verdict stands until the fingers' recent movement contradicts it.
    void begin_review(Time now, std::span<Finger> fingers);
    Ruling review_swipe(Time now, std::span<Finger> fingers);
    Ruling review_pinch(std::span<Finger> fingers);

private:
    void set_checkpoint(std::span<Finger> fingers);

    const Settings* settings_;
    std::optional<Time> onset_;
    Duration lag_{}; ///< How far one finger of a swipe may be behind another

    Time reviewed_{};
    Millimetres reviewed_shift_;
    double top_speed_mm_s_ = 0;
};

/// The unit vector into the screen from the edge that a swipe came in by, or zero.
Millimetres entry_direction(Fingers fingers, Millimetres screen, double edge_mm);

} // namespace gestured
