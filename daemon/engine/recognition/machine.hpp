#pragma once

#include "daemon/engine/recognition/motion.hpp"
#include "daemon/engine/recognition/reporter.hpp"
#include "daemon/engine/recognition/taps.hpp"

namespace gestured {

/// The gesture state machine for the fingers in one zone.
///
///   state     | joined    | moved              | lifted              | palm     | timeout
///   ----------+-----------+--------------------+---------------------+----------+-----------
///   idle      | undecided |                    |                     |          |
///   undecided | undecided | swiping, pinching  | TAP, lifting        | the same | holding
///   lifting   | lifting   | settling           | TAP                 | the same | lingering
///   holding   | undecided | swiping, pinching  | END, settling       | settling |
///   swiping   | undecided | UPDATE, pinching   | END, settling       | settling |
///   pinching  | undecided | UPDATE, swiping    | END, settling       | settling |
///   settling  | undecided |                    | settling            | settling | lingering
///   lingering | undecided | swiping, pinching  | settling            | settling |
///   crowded   | crowded   |                    | settling            | settling |
///
/// Entering holding, swiping or pinching begins that gesture, and leaving other than by END cancels
/// it. With no finger left the state is idle, and with more than ten it is crowded.
///
/// A contact that lands is not yet `joined`. If it is late, or would interrupt a gesture, it
/// first has to outlive a stray.
class Machine {
public:
    explicit Machine(Reporter& reporter);

    /// The changes of one frame, lifts last, followed by `finish_frame`.
    void land(const Finger& finger);
    void move(std::uint64_t id, Millimetres position);
    void relocate(std::uint64_t id, Millimetres position);
    void lift(std::uint64_t id);
    void reject(Time now, std::uint64_t id);
    void finish_frame(Time now);

    std::optional<Time> deadline() const;
    /// `now` is the deadline.
    void expire(Time now);

    void cancel(Time now);

private:
    enum class State {
        idle,
        undecided, ///< Fingers are down, and may yet do anything
        lifting,   ///< Some fingers of a tap have lifted
        holding,
        swiping,
        pinching,
        settling,  ///< A gesture is over, and the fingers that stay may be about to lift too
        lingering, ///< They stayed. They may swipe or pinch, but it is too late to tap or hold
        crowded,   ///< Too many contacts for a gesture
    };
    enum class Input { joined, moved, lifted, palm, timeout };

    // The transitions.
    void handle(Input input);
    State when_undecided(Input input);
    State when_lifting(Input input);
    State when_gesturing(Input input);
    State when_settling(Input input);
    State when_lingering(Input input);

    State regroup();
    MotionJudge::Ruling second_thoughts();
    State begin_motion_if_clear();
    State begin_motion(const MotionJudge::Verdict& verdict);
    State begin_hold_if_still();
    State lift_before_gesture();
    State lift_during_gesture();
    State finish_taps();
    State what_remains();
    State settle();
    State linger();

    // What is said about the hand.
    void begin(Type type);
    void report(Phase phase);
    void find_edge();
    void measure_pinch();
    void report_tap(Fingers fingers);
    void explain(std::string_view verdict, Fingers fingers,
                 std::initializer_list<Evidence> evidence = {});

    // Who is part of the hand.
    Finger& find(std::uint64_t id);
    bool has_gesture() const;
    std::optional<Time> state_timeout() const;
    Time joins_at(const Finger& newcomer) const;
    bool newcomer_is_due() const;
    void admit_newcomers();
    bool is_ghost(const Finger& finger) const;
    bool is_stray(const Finger& finger) const;
    bool drop_noise(std::vector<Finger>& fingers);
    bool forgive_brief_lifts();
    void restart_measuring();
    bool may_tap() const;
    bool has_earlier_fingers() const;
    Time last_landing() const;
    double strayed_mm() const;
    double hold_slop_mm() const;

    Reporter& reporter_;
    const Settings& settings_;
    MotionJudge judge_;
    TapCounter taps_;

    State state_ = State::idle;
    Time now_{};
    Time gathering_since_{};
    Time last_lift_{};
    bool earlier_fingers_were_moving_ = false;
    // What the frame under way has brought.
    bool moved_now_ = false;
    bool lifted_now_ = false;

    std::vector<Finger> hand_;
    std::vector<Finger> newcomers_; ///< Down, but not yet part of the hand
    std::vector<Finger> lifted_;    ///< Up, and part of a tap if the rest follow

    Gesture gesture_;
    bool pinch_is_certain_ = false;
};

} // namespace gestured
