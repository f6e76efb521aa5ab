
#include "daemon/engine/recognition/machine.hpp"
#include "daemon/engine/recognition/shape.hpp"
#include <utility>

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

void Machine::begin(Type type) {
    taps_.clear();
    pinch_is_certain_ = false;
    gesture_ = {.type = type,
                .began = first_landing(hand_),
                .fingers = static_cast<std::uint32_t>(hand_.size()),
                .start = centre(hand_, &Finger::origin)};
}

void Machine::report(Phase phase) {
    reporter_.gesture(now_, phase, gesture_, hand_);
}

void Machine::find_edge() {
    const Millimetres inward =
        entry_direction(hand_, reporter_.audience().viewpoint.size, settings_.edge_mm);
    if (inward == Millimetres{} || has_earlier_fingers())
        return;
    const Evidence waited =
        time_evidence("moved inward after", judge_.onset().value_or(now_) - last_landing(),
                      "edge_ms", settings_.edge_ms);
    const bool prompt = waited.value <= waited.limit;
    explain(prompt ? "from the edge" : "at the edge, but not from it", hand_, {waited});
    if (prompt)
        gesture_.inward = inward;
}

void Machine::measure_pinch() {
    const Shape shape = shape_since(hand_, &Finger::anchor);
    gesture_.scale = shape.scale();
    // Of all the angles that look the same, the nearest to the last one.
    double angle = shape.angle_deg();
    if (std::abs(gesture_.angle_deg - angle) > 180)
        angle += 360 * std::round((gesture_.angle_deg - angle) / 360);
    gesture_.angle_deg = angle;
    pinch_is_certain_ = pinch_is_certain_ ||
                        std::abs(gesture_.scale - 1) >= settings_.pinch_ratio ||
                        std::abs(gesture_.angle_deg) >= settings_.twist_deg;
}

void Machine::report_tap(Fingers fingers) {
    const Time landed = std::ranges::max_element(fingers, {}, &Finger::landed)->landed;
    const double moved = std::ranges::max_element(fingers, {}, &Finger::strayed_mm)->strayed_mm;
    explain("tap", fingers,
            {time_evidence("lifted after", now_ - landed, "hold_ms", settings_.hold_ms),
             distance_evidence("moved", moved, "slop_mm", settings_.slop_mm)});

    const Millimetres start = centre(fingers, &Finger::origin);
    const auto [count, previous] = taps_.add(fingers, now_, settings_);
    if (previous)
        explain(count > 1 ? "repeats the last tap" : "does not repeat the last tap", fingers,
                {time_evidence("landed after", first_landing(fingers) - previous->lifted,
                               "multi_tap_ms", settings_.multi_tap_ms),
                 distance_evidence("landed away by", length(start - previous->place),
                                   "multi_tap_mm", settings_.multi_tap_mm)});

    const Gesture tap{.type = Type::tap,
                      .began = first_landing(fingers),
                      .fingers = static_cast<std::uint32_t>(fingers.size()),
                      .count = count,
                      .start = start};
    reporter_.gesture(now_, Phase::end, tap, fingers);
}

void Machine::explain(std::string_view verdict, Fingers fingers,
                      std::initializer_list<Evidence> evidence) {
    reporter_.explain(now_, verdict, fingers, evidence);
}

} // namespace gestured
