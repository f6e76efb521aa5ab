#pragma once

#include "daemon/engine/recognition/finger.hpp"
#include "daemon/engine/recognition/trace.hpp"

#include <gestured/event.hpp>

#include <optional>

namespace gestured {

/// What moving fingers are doing: a swipe or a pinch.
struct Motion {
    Type type;
    Measurement reason;
};

/// Tells a swipe from a pinch.
///
/// The hard case is one finger moving while another stands still. That is how a pinch about a
/// resting finger looks, and also how most swipes begin, since fingers never start at once. Only
/// time tells them apart: a finger that is merely late follows within `lag_ms`.
class MotionJudge {
public:
    explicit MotionJudge(const Settings& settings) : settings_(settings) {}

    /// The hand has changed, so its past says nothing. Some fingers may have a head start.
    void restart(Duration head_start) {
        onset_.reset();
        head_start_ = head_start;
    }
    /// When the first finger clearly began to move.
    std::optional<Time> onset() const { return onset_; }

    /// What the fingers are doing, once that is clear.
    std::optional<Motion> judge(Time now, Fingers fingers);
    /// The same for fingers that are lifting, when there will be no more to see.
    std::optional<Motion> judge_at_lift(Time now, Fingers fingers) const;

    /// A judgement stands until the fingers' recent movement contradicts it.
    void begin_review(Time now, std::span<Finger> fingers);
    std::optional<Motion> review_swipe(Time now, std::span<Finger> fingers);
    std::optional<Motion> review_pinch(std::span<Finger> fingers);

private:
    /// How far one finger of a swipe may be behind another.
    Duration lag() const { return settings_.lag_ms + head_start_; }
    void set_checkpoint(std::span<Finger> fingers);

    const Settings& settings_;
    std::optional<Time> onset_;
    Duration head_start_{};

    Time reviewed_{};
    Millimetres reviewed_shift_;
    double top_speed_mm_s_ = 0;
};

/// The unit vector into the screen from the edge that a swipe came in by, or zero.
Millimetres entry_direction(Fingers fingers, Millimetres screen, double edge_mm);

} // namespace gestured
