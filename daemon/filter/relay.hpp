#pragma once

#include "daemon/engine/arbiter/arbiter.hpp"
#include "daemon/filter/encoder.hpp"

namespace gestured::filter {

/// Turns a panel's events into its clone's, as the Arbiter decides. A frame of which nothing is
/// kept back is passed on as it came. It is pure, and allocates only when it is made.
class Relay {
public:
    /// What it acts on.
    class Desktop {
    public:
        /// Whole frames.
        virtual void write(std::span<const RawEvent> events) = 0;
        /// Asked as a first finger lands: whether the screen is dark, and is now being woken.
        virtual bool wake(RawPoint finger) = 0;
        virtual void right_click(RawPoint finger) = 0;

    protected:
        ~Desktop() = default;
    };

    struct Setup {
        Geometry geometry;
        Settings settings;
        FilterConfig config;
    };

    /// `state` is EvdevNode::current_state. Whatever the clone has down is lifted, and contacts
    /// that are down on the panel stay hidden.
    Relay(Desktop& desktop, const Description& clone, const Setup& setup,
          std::span<const RawEvent> state);

    void configure(Time now, const Setup& setup);
    void set_claims(Time now, std::span<const PanelClaim> claims);

    /// Stops at SYN_DROPPED and returns false; call `restore` then.
    bool feed(std::span<const RawEvent> events);
    /// Takes EvdevNode::current_state as if it were the next frame.
    void restore(std::span<const RawEvent> state);

    std::optional<Time> deadline() const { return arbiter_.deadline(); }
    void advance(Time now);

    /// Ends the clone's touches, for good.
    void retract_all(Time now);

    bool is_touched() const { return panel_.is_touched(); }

private:
    /// Longer than any real panel's.
    static constexpr std::size_t max_frame_events = 4096;

    struct Slot {
        RawContact landing;
        bool forwarded = false;
    };

    void feed_frame(std::span<const RawEvent> frame, bool may_pass);
    std::span<const Ruling> arbitrate(const RawEvent& report);
    bool can_pass(std::span<const Ruling> rulings) const;
    /// `frame` is empty if time or the claims brought the rulings.
    void carry_out(std::span<const Ruling> rulings, std::span<const RawEvent> frame);
    void replay_held(std::span<const Ruling> rulings);
    void lift_ended();
    void disarm(std::size_t slot);

    Desktop& desktop_;
    Surface surface_;
    Setup setup_;
    PanelState panel_;
    Arbiter arbiter_;
    Encoder encoder_;
    std::vector<Slot> slots_;
    bool withholding_ = false; ///< A contact is down that the clone does not show
    Time now_{};

    std::vector<RawEvent> partial_frame_;
    std::vector<Contact> contacts_;
};

} // namespace gestured::filter
