// How contacts come to be part of the hand, and how frames and time become the machine's inputs.

#include "daemon/engine/recognition/machine.hpp"

#include <utility>

namespace gestured {

Machine::Machine(Reporter& reporter)
    : reporter_(reporter), settings_(reporter.audience().settings), judge_(settings_) {}

void Machine::land(const Finger& finger) {
    const bool gathering = finger.landed - gathering_since_ <= settings_.gather_ms &&
                           state_ != State::settling && state_ != State::lingering;
    newcomers_.push_back(finger);
    newcomers_.back().late = !hand_.empty() && !gathering;
}

void Machine::move(std::uint64_t id, Millimetres position) {
    if (const auto finger = std::ranges::find(hand_, id, &Finger::id); finger != hand_.end()) {
        finger->move_to(position);
        moved_now_ = true;
    } else {
        find(id).move_to(position);
    }
}

void Machine::relocate(std::uint64_t id, Millimetres position) {
    find(id).relocate_to(position);
    if (has_gesture())
        gesture_.start = centre(hand_, &Finger::origin);
}

void Machine::lift(std::uint64_t id) {
    find(id).leaving = true;
    lifted_now_ = std::ranges::any_of(hand_, &Finger::leaving);
}

void Machine::reject(Time now, std::uint64_t id) {
    now_ = now;
    Finger& palm = find(id);
    explain("palm", {&palm, 1});
    if (std::erase_if(newcomers_, [&](const Finger& finger) { return finger.id == id; }) > 0)
        return;
    palm.leaving = true;
    last_lift_ = now_;
    handle(Input::palm);
}

void Machine::finish_frame(Time now) {
    now_ = now;
    if (!newcomers_.empty()) {
        if (newcomers_.back().landed == now_)
            for (auto* fingers : {&hand_, &newcomers_})
                for (Finger& finger : *fingers)
                    finger.at_last_landing = finger.position;
        drop_noise(newcomers_);
    }

    if (std::exchange(moved_now_, false) && !hand_.empty()) {
        // A lifting finger has no new position, so the hand seems to slow down and deform.
        if (lifted_now_)
            reporter_.correct(travel(hand_));
        else
            reporter_.follow(now_, travel(hand_));
        // A hand that is about to grow would only begin a gesture to have it cancelled.
        if (!newcomer_is_due())
            handle(Input::moved);
    }
    if (std::exchange(lifted_now_, false) && std::ranges::any_of(hand_, &Finger::leaving)) {
        last_lift_ = now_;
        handle(Input::lifted);
    }
    if (newcomer_is_due())
        handle(Input::joined);
}

std::optional<Time> Machine::deadline() const {
    const std::optional<Time> timeout = state_timeout();
    if (newcomers_.empty())
        return timeout;
    return earliest(joins_at(newcomers_.front()), timeout);
}

void Machine::expire(Time now) {
    now_ = now;
    if (!newcomer_is_due()) {
        handle(Input::timeout);
        return;
    }
    handle(Input::joined);
    // They may have moved while they waited.
    handle(Input::moved);
}

void Machine::cancel(Time now) {
    now_ = now;
    if (!hand_.empty())
        explain("interrupted", hand_);
    if (has_gesture())
        report(Phase::cancel);
    hand_.clear();
    newcomers_.clear();
    taps_.clear();
    state_ = settle();
}

Finger& Machine::find(std::uint64_t id) {
    const auto finger = std::ranges::find(hand_, id, &Finger::id);
    return finger != hand_.end() ? *finger : *std::ranges::find(newcomers_, id, &Finger::id);
}

bool Machine::has_gesture() const {
    return state_ == State::holding || state_ == State::swiping || state_ == State::pinching;
}

std::optional<Time> Machine::state_timeout() const {
    if (state_ == State::undecided || state_ == State::lifting)
        return last_landing() + settings_.hold_ms;
    if (state_ == State::settling)
        return last_lift_ + settings_.settle_ms;
    return std::nullopt;
}

Time Machine::joins_at(const Finger& newcomer) const {
    // With no gesture to disturb, a stray can as well be dropped from the hand later.
    const bool in_doubt =
        newcomer.late || (has_gesture() && newcomer.strayed_mm < settings_.pinch_mm);
    return in_doubt && !hand_.empty() ? newcomer.landed + settings_.stray_ms : newcomer.landed;
}

bool Machine::newcomer_is_due() const {
    return !newcomers_.empty() && joins_at(newcomers_.front()) <= now_;
}

/// The first newcomer is due, and those that landed after it belong with it.
void Machine::admit_newcomers() {
    const Finger& first = newcomers_.front();
    if (first.late && !hand_.empty())
        explain(
            "a later finger: recognition starts again", {&first, 1},
            {time_evidence("landed after", first.landed - gathering_since_, "gather_ms",
                           settings_.gather_ms),
             time_evidence("stayed down", now_ - first.landed, "stray_ms", settings_.stray_ms)});
    if (first.late || hand_.empty()) {
        earlier_fingers_were_moving_ = state_ == State::swiping || state_ == State::pinching;
        gathering_since_ = first.landed;
        lifted_.clear();
        for (Finger& finger : hand_)
            finger.start_again_from(finger.at_last_landing);
    }

    hand_.insert(hand_.end(), newcomers_.begin(), newcomers_.end());
    newcomers_.clear();
    for (Finger& finger : hand_)
        finger.anchor = finger.at_last_landing;
}

bool Machine::is_ghost(const Finger& finger) const {
    return finger.leaving && finger.strayed_mm == 0 && now_ - finger.landed <= settings_.ghost_ms;
}

/// It came and went at once, and was either late or took no part in the others' movement.
bool Machine::is_stray(const Finger& finger) const {
    if (!finger.leaving || now_ - finger.landed >= settings_.stray_ms)
        return false;
    const bool had_time_to_follow =
        !hand_.empty() && now_ - judge_.onset().value_or(now_) >= settings_.lag_ms;
    return finger.late || (finger.strayed_mm < settings_.pinch_mm && had_time_to_follow &&
                           (has_gesture() || !may_tap()));
}

/// Forgets the leaving contacts that were too brief to be fingers. Returns whether there were any.
bool Machine::drop_noise(std::vector<Finger>& fingers) {
    for (Finger& finger : fingers) {
        const Duration life = now_ - finger.landed;
        finger.noise = is_ghost(finger) || is_stray(finger);
        if (is_ghost(finger))
            explain("ghost", {&finger, 1},
                    {time_evidence("lasted", life, "ghost_ms", settings_.ghost_ms)});
        else if (finger.noise)
            explain("stray", {&finger, 1},
                    {time_evidence("lasted", life, "stray_ms", settings_.stray_ms)});
    }
    return std::erase_if(fingers, [](const Finger& finger) { return finger.noise; }) > 0;
}

/// The hand is not tapping after all. If what lifted from it was brief, it never belonged.
bool Machine::forgive_brief_lifts() {
    const bool brief = last_lift_ - first_landing(lifted_) < settings_.stray_ms;
    if (brief) {
        explain("stray", lifted_,
                {time_evidence("lasted", last_lift_ - first_landing(lifted_), "stray_ms",
                               settings_.stray_ms)});
        lifted_.clear();
    }
    return brief;
}

void Machine::restart_measuring() {
    // Fingers that set off before the last one landed have that much of a start on it.
    const bool head_start = !has_earlier_fingers() && strayed_mm() > settings_.slop_mm;
    judge_.restart(head_start ? last_landing() - first_landing(hand_) : Duration(0));
    reporter_.follow_from(now_, travel(hand_));
}

bool Machine::may_tap() const {
    return now_ - last_landing() < settings_.hold_ms &&
           std::ranges::all_of(
               hand_,
               [&](const Finger& finger) {
                   return finger.down_earlier || finger.strayed_mm <= settings_.slop_mm;
               });
}

bool Machine::has_earlier_fingers() const {
    return std::ranges::any_of(hand_, &Finger::down_earlier);
}

Time Machine::last_landing() const {
    Time last = Time::min();
    for (const auto* fingers : {&hand_, &lifted_})
        for (const Finger& finger : *fingers)
            last = std::max(last, finger.landed);
    return last;
}

double Machine::strayed_mm() const {
    return std::ranges::max_element(hand_, {}, &Finger::strayed_mm)->strayed_mm;
}

double Machine::hold_slop_mm() const {
    return std::max(settings_.hold_slop_mm, settings_.slop_mm);
}

} // namespace gestured
