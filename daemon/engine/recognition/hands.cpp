#include "daemon/engine/recognition/hands.hpp"

#include "daemon/engine/recognition/landings.hpp"
#include "daemon/engine/recognition/lifts.hpp"

#include <utility>

namespace gestured {

Hands::Hands(Reporter& reporter) : reporter_(reporter), settings_(reporter.audience().settings) {}

[[gnu::hot]] void Hands::begin_frame(Time now, const Frame& frame) {
    now_ = now;
    stalled_ = frame.stalled;
    lifts_ = frame.lifts;
}

void Hands::land(const Finger& finger) {
    // Only one that the panel had lost can be resting already.
    Hand* const earlier = sets_aside({&finger, 1}) ? nullptr : hand_to_join(finger);
    Hand& hand = add_hand();
    hand.fingers.push_back(finger);
    hand.moved = false;
    hand.landed_amid_motion = earlier != nullptr && earlier->machine.is_moving();
    hand.machine.regrouped(now_, {});
    if (earlier != nullptr && !earlier->machine.has_gesture() && !earlier->is_lifting())
        join(*earlier, hand);
    else
        hand.beside = earlier;
}

bool Hands::resume(std::uint64_t lost, const Finger& finger) {
    const auto [hand, known] = find(lost);
    if (known == nullptr || !known->lifted)
        return false;
    reporter_.explain(now_, Verdict::returned, {&finger, 1},
                      {{"was gone for", now_ - *known->lifted, &Settings::dropout_ms}});
    known->id = finger.id;
    known->lifted.reset();
    known->move_to(now_, {}, finger.position, settings_);
    note_change(*hand);
    return true;
}

[[gnu::hot, gnu::flatten]] void Hands::move(std::uint64_t id, Millimetres position) {
    if (const auto [hand, finger] = find(id); finger != nullptr && finger->position != position) {
        finger->move_to(now_, stalled_, position, settings_);
        hand->moved = true;
    }
}

void Hands::relocate(std::uint64_t id, Millimetres position) {
    if (Finger* finger = find(id).finger)
        finger->relocate_to(position);
}

Time Hands::lift(std::uint64_t id) {
    const auto [hand, finger] = find(id);
    if (finger == nullptr)
        return now_;
    finger->lifted = now_;
    if (!hand->is_lifting())
        hand->at_lift = hand->fingers;
    return finger->still_since;
}

void Hands::remove(Time now, std::uint64_t id) {
    now_ = now;
    if (const auto [hand, finger] = find(id); finger != nullptr)
        take_out(*hand, {finger, 1});
}

[[gnu::hot]] void Hands::run_until(Time now) {
    now_ = now;
    deadline_.reset();
    for (std::size_t i = 0; i < hands_.size();) {
        Hand& hand = *hands_[i];
        if (hand.fingers.empty()) {
            spare_hands_.push_back(std::move(hands_[i]));
            std::erase(hands_, nullptr);
        } else if (step(hand)) {
            // One hand's change can matter to any other.
            i = 0;
            deadline_.reset();
        } else {
            ++i;
        }
    }
}

void Hands::cancel(Time now) {
    // No finger returns now, so those that have all lifted are done.
    is_ending_ = true;
    run_until(now);
    is_ending_ = false;
    for (const auto& hand : hands_) {
        reporter_.explain(now_, Verdict::interrupted, hand->fingers);
        take_out(*hand, hand->fingers);
    }
    taps_.clear();
    run_until(now);
}

Hands::Found Hands::find(std::uint64_t id) {
    for (const auto& hand : hands_)
        for (Finger& finger : hand->fingers)
            if (finger.id == id)
                return {hand.get(), &finger};
    return {};
}

Hands::Hand& Hands::add_hand() {
    if (spare_hands_.empty())
        spare_hands_.push_back(std::make_unique<Hand>(reporter_, taps_));
    Hand& hand = *hands_.emplace_back(std::move(spare_hands_.back()));
    spare_hands_.pop_back();
    return hand;
}

Hands::Hand* Hands::hand_to_join(const Finger& finger) {
    Hand* best = nullptr;
    std::pair<bool, double> best_rank;
    for (const auto& hand : hands_) {
        if (all_up(hand->fingers))
            continue;
        const double away_mm = distance_mm(finger.position, hand->fingers);
        if (away_mm > settings_.reach_mm) {
            reporter_.explain(now_, Verdict::other_person, {&finger, 1},
                              {{"landed away by", away_mm, &Settings::reach_mm}});
            continue;
        }
        for (Finger& earlier : hand->fingers)
            earlier.at_last_landing = earlier.position;
        if (sets_aside(hand->fingers))
            continue;
        // A hand that is still landing comes before a nearer one.
        const std::pair rank(now_ - first_landing(hand->fingers) > settings_.gather_ms, away_mm);
        if (best == nullptr || rank < best_rank) {
            best = hand.get();
            best_rank = rank;
        }
    }
    return best;
}

bool Hands::sets_aside(Fingers fingers) {
    const auto sign = sign_of_resting(fingers, now_, screen(), settings_);
    if (sign)
        reporter_.explain(now_, Verdict::set_aside, fingers, {*sign});
    return sign.has_value();
}

void Hands::join(Hand& hand, Hand& later) {
    const bool late =
        first_landing(later.fingers) - first_landing(hand.fingers) > settings_.gather_ms;
    before_ = hand.fingers;
    if (hand.machine.is_moving() ? late : !hand.machine.is_undecided())
        for (Finger& finger : hand.fingers)
            finger.start_again_from(finger.at_last_landing);
    hand.fingers.insert(hand.fingers.end(), later.fingers.begin(), later.fingers.end());
    for (Finger& finger : hand.fingers)
        finger.anchor = finger.at_last_landing;
    hand.machine.regrouped(now_, before_);
    note_change(hand);
    take_out(later, later.fingers);
}

/// `fingers` are some of the hand's, or copies of them.
void Hands::take_out(Hand& hand, Fingers fingers) {
    before_.clear();
    for (const Finger& finger : hand.fingers)
        if (std::ranges::find(fingers, finger.id, &Finger::id) == fingers.end())
            before_.push_back(finger);
    std::swap(before_, hand.fingers);
    hand.machine.regrouped(now_, before_);
    note_change(hand);
}

void Hands::note_change(Hand& hand) {
    hand.moved = true;
    hand.at_lift.clear();
    if (std::ranges::any_of(hand.fingers, &Finger::is_up))
        hand.at_lift = hand.fingers;
    if (hand.fingers.empty())
        for (const auto& other : hands_)
            if (other->beside == &hand || other.get() == &hand)
                other->beside = nullptr;
}

[[gnu::hot]] bool Hands::step(Hand& hand) {
    if (hand.is_lifting())
        return step_lifting(hand);
    if (hand.beside != nullptr)
        return step_waiting(hand);

    if (std::exchange(hand.moved, false)) {
        for (const auto& later : hands_) {
            if (hand.machine.is_moving() || later->fingers.empty() || later->is_lifting())
                continue;
            if (const auto sign =
                    sign_of_following(hand.fingers, later->fingers, screen(), settings_)) {
                reporter_.explain(now_, Verdict::moves_with_them, hand.fingers, {*sign});
                join(hand, *later);
                return true;
            }
        }
        hand.machine.moved(now_);
    }
    const std::optional<Time> timeout = hand.machine.deadline();
    if (!timeout || !is_due(*timeout))
        return false;
    hand.machine.timed_out(now_);
    return true;
}

bool Hands::step_waiting(Hand& hand) {
    Hand& earlier = *hand.beside;
    if (earlier.is_lifting())
        return false;
    if (earlier.machine.has_gesture()) {
        const auto wait = wait_before_joining(earlier.fingers, hand.fingers, settings_);
        const Time landed = first_landing(hand.fingers);
        if (!is_due(landed + settings_.*wait))
            return false;
        if (sets_aside(hand.fingers)) {
            hand.beside = nullptr;
            return true;
        }
        reporter_.explain(now_, Verdict::joined, hand.fingers,
                          {{"stayed down", now_ - landed, wait}});
    }
    join(earlier, hand);
    return true;
}

bool Hands::awaits_return(const Hand& hand) const {
    if (!all_up(hand.fingers))
        return lifts_ != Frame::Lifts::certain;
    if (is_ending_ || lifts_ == Frame::Lifts::certain)
        return false;
    if (lifts_ == Frame::Lifts::all_in_doubt)
        return true;
    // A tap need not wait, since a bounce makes no second one.
    return hand.machine.has_gesture() &&
           !std::ranges::all_of(hands_, [](const auto& other) { return all_up(other->fingers); });
}

bool Hands::step_lifting(Hand& hand) {
    const bool gone = all_up(hand.fingers);
    if (awaits_return(hand)) {
        const Time lift = gone ? last_lift(hand.fingers, now_) : first_lift(hand.fingers, now_);
        if (!is_due(lift + settings_.dropout_ms))
            return false;
    }

    for (const auto& later : hands_) {
        Hand* const earlier = later->beside;
        if (earlier != nullptr && (earlier == &hand || later.get() == &hand) &&
            earlier->machine.is_moving() &&
            came_together(earlier->fingers, later->fingers, now_, settings_)) {
            reporter_.explain(
                now_, Verdict::joined, later->fingers,
                {{"landed after", last_landing(later->fingers) - first_landing(earlier->fingers),
                  &Settings::gather_ms}});
            join(*earlier, *later);
            return true;
        }
    }

    judged_ = hand.fingers;
    const Progress progress = hand.machine.is_undecided() ? Progress::undecided
                              : hand.machine.may_tap()    ? Progress::moving
                                                          : Progress::committed;
    LiftRuling ruling;
    if (gone)
        ruling =
            judge_visit(judged_, hand.landed_amid_motion,
                        hand.beside != nullptr ? hand.beside->fingers : Fingers(), now_, settings_);
    if (ruling.action == LiftRuling::Action::finish)
        ruling = judge_lifts(judged_, progress, now_, settings_);
    switch (ruling.action) {
    case LiftRuling::Action::wait: return is_due(ruling.until);
    case LiftRuling::Action::finish:
        hand.machine.lifted(now_, hand.at_lift);
        note_change(hand);
        break;
    case LiftRuling::Action::separate:
    case LiftRuling::Action::discard:
        reporter_.explain(now_, ruling.verdict, ruling.fingers, {*ruling.reason});
        take_out(hand, ruling.fingers);
        if (ruling.action == LiftRuling::Action::separate) {
            Hand& own = add_hand();
            own.fingers.assign(ruling.fingers.begin(), ruling.fingers.end());
            own.machine.regrouped(now_, {});
            own.machine.lifted(now_, ruling.fingers);
        }
        break;
    }
    return true;
}

bool Hands::is_due(Time time) {
    if (time > now_)
        deadline_ = earliest(deadline_, time);
    return time <= now_;
}

} // namespace gestured
