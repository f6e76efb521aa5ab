// The transitions of the state machine, in the order of the table in machine.hpp.

#include "daemon/engine/recognition/machine.hpp"

namespace gestured {

void Machine::handle(Input input) {
    switch (state_) {
    case State::undecided: state_ = when_undecided(input); break;
    case State::lifting: state_ = when_lifting(input); break;
    case State::holding:
    case State::swiping:
    case State::pinching: state_ = when_gesturing(input); break;
    case State::lingering: state_ = when_lingering(input); break;
    case State::idle:
    case State::settling:
    case State::crowded: state_ = when_settling(input); break;
    }
}

Machine::State Machine::when_undecided(Input input) {
    switch (input) {
    case Input::joined: return regroup();
    case Input::moved: {
        // Beside a finger that is already moving, a tap would look like half of a pinch.
        const bool newcomers_may_be_tapping =
            has_earlier_fingers() && may_tap() && now_ - last_landing() < settings_.gather_ms;
        return newcomers_may_be_tapping ? state_ : begin_motion_if_clear();
    }
    case Input::lifted: return lift_before_gesture();
    case Input::palm: return what_remains();
    case Input::timeout: return begin_hold_if_still();
    }
    return state_;
}

Machine::State Machine::when_lifting(Input input) {
    switch (input) {
    case Input::joined: return regroup();
    case Input::moved:
        if (may_tap())
            return state_;
        if (forgive_brief_lifts())
            return State::undecided;
        explain("not a tap", hand_,
                {distance_evidence("moved", strayed_mm(), "slop_mm", settings_.slop_mm)});
        return settle();
    case Input::lifted: return finish_taps();
    case Input::palm: lifted_.clear(); return what_remains();
    case Input::timeout:
        if (forgive_brief_lifts())
            return begin_hold_if_still();
        explain(
            "not a tap", hand_,
            {time_evidence("stayed down", now_ - last_landing(), "hold_ms", settings_.hold_ms)});
        return linger();
    }
    return state_;
}

/// When holding, swiping or pinching.
Machine::State Machine::when_gesturing(Input input) {
    switch (input) {
    case Input::joined: report(Phase::cancel); return regroup();
    case Input::moved:
        if (const auto verdict = second_thoughts())
            return begin_motion(*verdict);
        report(Phase::update);
        return state_;
    case Input::lifted: return lift_during_gesture();
    case Input::palm: report(Phase::cancel); return settle();
    case Input::timeout: break;
    }
    return state_;
}

/// Also when idle or crowded: nothing that the fingers do is a gesture.
Machine::State Machine::when_settling(Input input) {
    switch (input) {
    case Input::joined: return regroup();
    case Input::moved: break;
    case Input::lifted:
    case Input::palm: return settle();
    case Input::timeout: return linger();
    }
    return state_;
}

Machine::State Machine::when_lingering(Input input) {
    switch (input) {
    case Input::joined: return regroup();
    case Input::moved: return begin_motion_if_clear();
    case Input::lifted: explain("too late for a tap or hold", hand_); return settle();
    case Input::palm: return settle();
    case Input::timeout: break;
    }
    return state_;
}

Machine::State Machine::regroup() {
    admit_newcomers();
    if (hand_.size() + lifted_.size() <= max_fingers)
        return what_remains();
    explain("too many contacts for a gesture", hand_);
    lifted_.clear();
    return State::crowded;
}

/// What the gesture under way has turned into, if anything.
MotionJudge::Ruling Machine::second_thoughts() {
    if (state_ == State::holding)
        return strayed_mm() > hold_slop_mm() ? judge_.judge(now_, hand_) : std::nullopt;
    if (state_ == State::swiping)
        return lifted_now_ ? std::nullopt : judge_.review_swipe(now_, hand_);
    measure_pinch();
    return lifted_now_ || pinch_is_certain_ ? std::nullopt : judge_.review_pinch(hand_);
}

Machine::State Machine::begin_motion_if_clear() {
    const auto verdict = judge_.judge(now_, hand_);
    return verdict ? begin_motion(*verdict) : state_;
}

Machine::State Machine::begin_motion(const MotionJudge::Verdict& verdict) {
    const bool after_hold = state_ == State::holding || (has_gesture() && gesture_.after_hold);
    if (state_ == State::holding)
        explain("no longer a hold", hand_,
                {distance_evidence("moved", strayed_mm(), "hold_slop_mm", hold_slop_mm())});
    if (has_gesture())
        report(Phase::cancel);
    explain(to_string(verdict.type), hand_, {verdict.evidence});

    begin(verdict.type);
    gesture_.after_hold = after_hold;
    if (verdict.type == Type::swipe)
        find_edge();
    else
        measure_pinch();
    judge_.begin_review(now_, hand_);
    report(Phase::begin);
    return verdict.type == Type::swipe ? State::swiping : State::pinching;
}

Machine::State Machine::begin_hold_if_still() {
    if (const auto verdict = judge_.judge(now_, hand_))
        return begin_motion(*verdict);
    // Fingers that rolled past the slop and came to rest are held; those on their way are not.
    const Evidence moved =
        reporter_.is_moving(now_)
            ? distance_evidence("moved", strayed_mm(), "slop_mm", settings_.slop_mm)
            : distance_evidence("moved", strayed_mm(), "hold_slop_mm", hold_slop_mm());
    if (moved.value > moved.limit) {
        explain("not a hold", hand_, {moved});
        return State::lingering;
    }
    explain(
        "hold", hand_,
        {time_evidence("stayed down", now_ - last_landing(), "hold_ms", settings_.hold_ms), moved});
    judge_.restart({});
    begin(Type::hold);
    report(Phase::begin);
    return State::holding;
}

Machine::State Machine::lift_before_gesture() {
    if (may_tap())
        return finish_taps();
    if (drop_noise(hand_) && std::ranges::none_of(hand_, &Finger::leaving))
        return what_remains();

    if (const auto verdict = judge_.judge_at_lift(now_, hand_)) {
        begin_motion(*verdict);
        report(Phase::end);
    } else {
        explain("not a tap, and too little for a swipe or pinch", hand_,
                {distance_evidence("moved", strayed_mm(), "slop_mm", settings_.slop_mm)});
    }
    return settle();
}

Machine::State Machine::lift_during_gesture() {
    const auto only_leaving = [&](auto which) {
        return std::ranges::all_of(hand_, [&](const Finger& f) { return !f.leaving || which(f); });
    };
    if (only_leaving([&](const Finger& finger) { return is_stray(finger); })) {
        // It was never part of the gesture, which has to start again without it.
        report(Phase::cancel);
        drop_noise(hand_);
        return what_remains();
    }
    if (earlier_fingers_were_moving_ && has_earlier_fingers() && may_tap() &&
        only_leaving([](const Finger& finger) { return !finger.down_earlier; })) {
        // The newcomers only tapped, while the earlier fingers carried on.
        report(Phase::cancel);
        return finish_taps();
    }
    report(Phase::end);
    return settle();
}

Machine::State Machine::finish_taps() {
    drop_noise(hand_);
    for (const Finger& finger : hand_)
        if (finger.leaving && !finger.down_earlier)
            lifted_.push_back(finger);
    std::erase_if(hand_, [](const Finger& finger) { return finger.leaving; });

    while (const std::size_t count = gather_finished_hand(lifted_, hand_, settings_.hand_mm)) {
        report_tap(Fingers(lifted_).first(count));
        lifted_.erase(lifted_.begin(), lifted_.begin() + static_cast<std::ptrdiff_t>(count));
    }
    return what_remains();
}

/// The hand has changed before it made a gesture.
Machine::State Machine::what_remains() {
    std::erase_if(hand_, [](const Finger& finger) { return finger.leaving; });
    if (std::ranges::all_of(hand_, &Finger::down_earlier))
        return settle();
    restart_measuring();
    return lifted_.empty() ? State::undecided : State::lifting;
}

Machine::State Machine::settle() {
    std::erase_if(hand_, [](const Finger& finger) { return finger.leaving; });
    lifted_.clear();
    for (Finger& finger : newcomers_)
        finger.late = finger.late || finger.landed < now_;
    if (hand_.empty())
        return State::idle;
    return hand_.size() > max_fingers ? State::crowded : State::settling;
}

Machine::State Machine::linger() {
    lifted_.clear();
    for (Finger& finger : hand_)
        finger.start_again_from(finger.position);
    restart_measuring();
    return State::lingering;
}

} // namespace gestured
