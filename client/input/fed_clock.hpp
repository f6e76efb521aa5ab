#pragma once

#include "protocol/base/clock.hpp"

#include <algorithm>
#include <optional>

namespace gestured::client {

/// The time of fed contacts: CLOCK_MONOTONIC, until the game gives times of its own.
class FedClock {
public:
    enum class Given : std::uint8_t { with_contact, for_frame };

    bool is_games() const { return games_; }
    Time now() const { return games_ ? latest_ : monotonic_now(); }

    /// Whether `time` is on another clock than the times so far, as after a level's restart. A
    /// contact may be stamped before the frame that feeds it, but not before the frame before.
    bool breaks_with(Time time, Given given) const {
        const Time passed = given == Given::for_frame ? frame_.value_or(latest_)
                                                      : std::max(contact_, frame_before_);
        return !games_ || time < passed - jitter;
    }

    void restart() { *this = {}; }

    void take(Time time, Given given) {
        games_ = true;
        latest_ = std::max(latest_, time);
        if (given == Given::with_contact) {
            contact_ = std::max(contact_, time);
        } else {
            frame_before_ = frame_.value_or(time);
            frame_ = latest_;
        }
    }

private:
    /// Clocks that follow audio or a server step back this much, and that is only standing still.
    static constexpr Duration jitter = std::chrono::milliseconds(50);

    bool games_ = false;
    Time latest_{};
    Time contact_{};
    std::optional<Time> frame_;
    Time frame_before_{};
};

} // namespace gestured::client
