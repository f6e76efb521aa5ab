#include "daemon/engine/recognition/machine.hpp"

#include "daemon/engine/recognition/deformation.hpp"

#include <functional>

namespace gestured {
namespace {

/// A second finger can only show in a later frame.
constexpr Duration next_scan = std::chrono::milliseconds(8);

} // namespace

Machine::Machine(std::vector<Finger>& fingers, Reporter& reporter, TapCounter& taps)
    : fingers_(fingers), reporter_(reporter), taps_(taps), settings_(reporter.audience().settings),
      judge_(settings_) {}

[[gnu::hot]] bool Machine::is_moving() const {
    return state_ == State::swiping || state_ == State::opening || state_ == State::pinching;
}

void Machine::regrouped(Time now, Fingers before) {
    now_ = now;
    if (has_gesture())
        report(Phase::cancel, before);
    if (fingers_.size() > max_fingers)
        reporter_.explain(now_, Verdict::crowded, fingers_);
    if (fingers_.size() > max_fingers || std::ranges::all_of(fingers_, &Finger::down_earlier)) {
        settle(now_);
        return;
    }
    // Fingers that set off before the last one landed have that much of a start on it.
    const Duration apart = last_landing(fingers_) - first_landing(fingers_);
    const bool head_start =
        apart <= settings_.gather_ms && strayed_mm(fingers_) > settings_.slop_mm;
    judge_.restart(head_start ? apart : Duration(0));
    enter(State::undecided, last_landing(fingers_) + settings_.hold_ms);
}

[[gnu::hot]] void Machine::moved(Time now) {
    now_ = now;
    std::optional<Motion> motion;
    switch (state_) {
    case State::undecided:
        motion = judge_.judge(now_, fingers_);
        // A finger that lands on the move may be the first of a pinch.
        if (const Time ready = fingers_[0].landed + settings_.landing_ms;
            motion && now_ < ready && fingers_.size() == 1 &&
            fingers_[0].strayed_mm <= settings_.tap_mm) {
            enter(State::undecided, std::max(ready, now_ + next_scan));
            return;
        }
        break;
    case State::holding:
        if (strayed_mm(fingers_) > std::max(settings_.hold_slop_mm, settings_.slop_mm))
            motion = judge_.judge(now_, fingers_);
        break;
    case State::swiping: motion = judge_.review_swipe(now_, fingers_); break;
    case State::opening: motion = judge_.review_pinch(fingers_); break;
    case State::lingering: motion = judge_.judge(now_, fingers_); break;
    case State::pinching:
    case State::settling:
    case State::crowded: break;
    }

    if (motion) {
        begin_motion(*motion, fingers_);
    } else if (has_gesture()) {
        report(Phase::update, fingers_);
        if (state_ == State::opening && (std::abs(gesture_.scale - 1) >= settings_.pinch_ratio ||
                                         std::abs(gesture_.angle_deg) >= settings_.twist_deg))
            enter(State::pinching);
    }
}

void Machine::timed_out(Time now) {
    now_ = now;
    switch (state_) {
    case State::undecided:
        if (const auto motion = judge_.judge(now_, fingers_))
            begin_motion(*motion, fingers_);
        else
            hold_if_still();
        break;
    case State::settling:
        for (Finger& finger : fingers_)
            finger.start_again_from(finger.position);
        judge_.restart({});
        enter(State::lingering);
        break;
    case State::holding:
    case State::swiping:
    case State::opening:
    case State::pinching:
    case State::lingering:
    case State::crowded: break;
    }
}

void Machine::lifted(Time now, Fingers before) {
    now_ = now;
    const Time lift = first_lift(fingers_, now_);
    switch (state_) {
    case State::undecided:
    case State::holding:
    case State::swiping:
    case State::opening:
    case State::pinching: finish(before); break;
    case State::lingering: reporter_.explain(now_, Verdict::too_late, before); break;
    case State::settling:
    case State::crowded: break;
    }
    std::erase_if(fingers_, std::mem_fn(&Finger::is_up));
    settle(lift);
}

void Machine::enter(State state, std::optional<Time> timeout) {
    state_ = state;
    timeout_ = timeout;
}

void Machine::begin_motion(const Motion& motion, Fingers fingers) {
    const bool after_hold = state_ == State::holding || (is_moving() && gesture_.after_hold);
    if (state_ == State::holding)
        reporter_.explain(now_, Verdict::no_longer_a_hold, fingers,
                          {{"moved", strayed_mm(fingers),
                            settings_.slop_mm > settings_.hold_slop_mm ? &Settings::slop_mm
                                                                       : &Settings::hold_slop_mm}});
    const bool swipes = motion.type == Type::swipe;
    reporter_.explain(now_, swipes ? Verdict::swipe : Verdict::pinch, fingers, {motion.reason});
    if (has_gesture())
        report(Phase::cancel, fingers);

    begin(motion.type, fingers);
    gesture_.after_hold = after_hold;
    if (swipes)
        find_edge(fingers);
    judge_.begin_review(now_, fingers_);
    report(Phase::begin, fingers);
    enter(swipes ? State::swiping : State::opening);
}

void Machine::hold_if_still() {
    if (const Time due = last_landing(fingers_) + settings_.hold_ms; now_ < due) {
        enter(State::undecided, due);
        return;
    }
    // Fingers that rolled past the slop and came to rest are held; those on their way are not.
    const auto on_its_way = [&](const Finger& finger) {
        return finger.strayed_mm > settings_.slop_mm &&
               length(finger.velocity.steady_at(now_)) > settings_.still_mm_s;
    };
    if (std::ranges::none_of(fingers_, on_its_way)) {
        begin_hold(fingers_);
        return;
    }
    reporter_.explain(now_, Verdict::not_a_hold, fingers_,
                      {{"moved", strayed_mm(fingers_), &Settings::slop_mm}});
    enter(State::undecided, now_ + settings_.hold_ms);
}

void Machine::begin_hold(Fingers fingers) {
    reporter_.explain(now_, Verdict::hold, fingers,
                      {{"stayed down", now_ - last_landing(fingers), &Settings::hold_ms}});
    judge_.restart({});
    begin(Type::hold, fingers);
    report(Phase::begin, fingers);
    enter(State::holding);
}

/// Only now is it known whether a movement was just a pad that flattened.
void Machine::finish(Fingers before) {
    const Time lift = first_lift(before, now_);
    const auto flick = is_undecided() ? judge_.judge_at_lift(lift, before) : std::nullopt;
    if (may_tap() && can_tap(fingers_) && all_up(fingers_)) {
        const auto objection = objection_to_tap(fingers_, now_, flick || is_moving(), settings_);
        if (!objection) {
            tap();
            return;
        }
        if (is_undecided() || strayed_mm(fingers_) <= settings_.tap_mm)
            reporter_.explain(now_, Verdict::not_a_tap, fingers_, {*objection});
    }

    if (flick)
        begin_motion(*flick, before);
    else if (is_undecided() && lift - last_landing(before) >= settings_.hold_ms)
        begin_hold(before);

    if (has_gesture()) {
        taps_.forget_near(centre(before), settings_);
        report(Phase::end, before);
    } else {
        reporter_.explain(now_, Verdict::too_little, before,
                          {{"moved", length(travel(before)), &Settings::slop_mm}});
    }
}

void Machine::tap() {
    const double moved_mm = mean(fingers_, [](const Finger& finger) { return finger.strayed_mm; });
    const bool within_slop = !is_moving() && strayed_mm(fingers_) <= settings_.slop_mm;
    reporter_.explain(
        now_, Verdict::tap, fingers_,
        {{"lifted after", first_lift(fingers_, now_) - last_landing(fingers_), &Settings::hold_ms},
         {"moved", moved_mm, within_slop ? &Settings::slop_mm : &Settings::tap_mm}});
    if (is_moving())
        report(Phase::cancel, fingers_);

    const auto [count, previous] = taps_.add(fingers_, last_lift(fingers_, now_), settings_);
    if (previous)
        reporter_.explain(
            now_, count > 1 ? Verdict::repeated_tap : Verdict::unrepeated_tap, fingers_,
            {{"landed after", first_landing(fingers_) - previous->lifted, &Settings::multi_tap_ms},
             {"landed away by", length(centre(fingers_, &Finger::origin) - previous->place),
              &Settings::multi_tap_mm}});
    begin(Type::tap, fingers_);
    gesture_.count = count;
    report(Phase::end, fingers_);
}

void Machine::settle(Time since) {
    if (fingers_.size() > max_fingers)
        enter(State::crowded);
    else
        enter(State::settling, since + settings_.settle_ms);
}

void Machine::begin(Type type, Fingers fingers) {
    gesture_ = {.type = type,
                .began = first_landing(fingers),
                .fingers = static_cast<std::uint32_t>(fingers.size())};
}

void Machine::find_edge(Fingers fingers) {
    const Millimetres inward =
        entry_direction(fingers, reporter_.audience().viewpoint.size, settings_.edge_mm);
    if (inward == Millimetres{} || std::ranges::any_of(fingers, &Finger::down_earlier) ||
        last_landing(fingers) - first_landing(fingers) > settings_.gather_ms)
        return;
    const Duration waited = judge_.onset().value_or(now_) - last_landing(fingers);
    const bool prompt = waited <= settings_.edge_ms;
    reporter_.explain(now_, prompt ? Verdict::from_edge : Verdict::not_from_edge, fingers,
                      {{"moved inward after", waited, &Settings::edge_ms}});
    if (prompt)
        gesture_.inward = inward;
}

[[gnu::hot]] void Machine::measure(Fingers fingers) {
    gesture_.travel_to(travel(fingers));
    if (gesture_.type != Type::pinch)
        return;
    const Deformation change = deformation_since(fingers, &Finger::anchor);
    gesture_.scale = change.scale();
    // Of all the angles that look the same, the nearest to the last one.
    double angle = change.angle_deg();
    if (std::abs(gesture_.angle_deg - angle) > 180)
        angle += 360 * std::round((gesture_.angle_deg - angle) / 360);
    gesture_.angle_deg = angle;
}

[[gnu::hot, gnu::flatten]] void Machine::report(Phase phase, Fingers fingers) {
    if (gesture_.type == Type::swipe || gesture_.type == Type::pinch) {
        measure(fingers);
        const auto under_way = [&](const Finger& f) { return f.velocity.at(now_, settings_); };
        const auto at_lift = [&](const Finger& f) {
            return f.velocity.at_lift(first_lift(fingers, now_), settings_);
        };
        gesture_.velocity = phase == Phase::end ? mean(fingers, at_lift) : mean(fingers, under_way);
    }
    reporter_.gesture(now_, phase, gesture_, fingers);
}

} // namespace gestured
