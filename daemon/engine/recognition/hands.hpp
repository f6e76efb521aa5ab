#pragma once

#include "daemon/engine/recognition/machine.hpp"
#include "protocol/model/frame.hpp"

#include <memory>

namespace gestured {

/// Knows which fingers in one zone belong together, and keeps a Machine for each such hand.
///
/// The rules are in landings.hpp and lifts.hpp.
///
/// A finger that lands joins the nearest hand that is neither resting nor out of reach. If that
/// would disturb a gesture, it waits beside that hand, as a hand of its own whose machine is not
/// run, until it has shown that it means to stay.
///
/// When a finger lifts, its hand's machine is stopped until it is clear what that meant: the panel
/// lost it, it never belonged, it tapped on its own, or the gesture is over.
class Hands {
public:
    explicit Hands(Reporter& reporter);
    Hands(const Hands&) = delete;
    Hands& operator=(const Hands&) = delete;

    /// A frame's changes come between these two.
    void begin_frame(Time now, const Frame& frame);
    void finish_frame() { run_until(now_); }

    void land(const Finger& finger);
    /// The finger that was touch `lost` is now `finger`. False if it is too late for that.
    bool resume(std::uint64_t lost, const Finger& finger);
    // These ignore a finger that is unknown.
    void move(std::uint64_t id, Millimetres position);
    void relocate(std::uint64_t id, Millimetres position);
    /// Returns since when it had been still.
    Time lift(std::uint64_t id);
    /// It is no part of any gesture, and the rest of its hand starts again.
    void remove(Time now, std::uint64_t id);

    bool has(std::uint64_t id) { return find(id).finger != nullptr; }
    bool empty() const { return hands_.empty(); }
    std::optional<Time> deadline() const { return deadline_; }
    /// Does all that is due, and finds the next deadline.
    void run_until(Time now);
    void cancel(Time now);

private:
    struct Hand {
        Hand(Reporter& reporter, TapCounter& taps) : machine(fingers, reporter, taps) {}

        std::vector<Finger> fingers;
        /// While some are up: the fingers as they were at the first lift.
        std::vector<Finger> at_lift;
        Machine machine;
        Hand* beside = nullptr; ///< The hand that it is waiting to join
        bool landed_amid_motion = false;
        bool moved = false; ///< Since its machine last heard

        bool is_lifting() const { return !at_lift.empty(); }
    };
    struct Found {
        Hand* hand = nullptr;
        Finger* finger = nullptr;
    };

    Found find(std::uint64_t id);
    Hand& add_hand();
    Hand* hand_to_join(const Finger& finger);
    bool sets_aside(Fingers fingers);
    Millimetres screen() const { return reporter_.audience().viewpoint.size; }
    void join(Hand& hand, Hand& later);
    void take_out(Hand& hand, Fingers fingers);
    void note_change(Hand& hand);

    // Each of these changes a hand and returns true, or notes when it should be asked again.
    bool step(Hand& hand);
    bool step_waiting(Hand& hand);
    bool step_lifting(Hand& hand);
    bool is_due(Time time);
    bool awaits_return(const Hand& hand) const;

    Reporter& reporter_;
    const Settings& settings_;
    TapCounter taps_;
    std::vector<std::unique_ptr<Hand>> hands_;
    std::vector<std::unique_ptr<Hand>> spare_hands_; ///< Kept, so that a touch allocates nothing
    std::vector<Finger> before_;                     ///< A hand as it was before a change
    std::vector<Finger> judged_;

    Time now_{};
    Duration stalled_{};
    Frame::Lifts lifts_ = Frame::Lifts::certain;
    bool is_ending_ = false; ///< The input, so no finger will return
    std::optional<Time> deadline_;
};

} // namespace gestured
