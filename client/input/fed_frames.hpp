#pragma once

#include "protocol/model/frame.hpp"

#include <algorithm>
#include <bitset>
#include <vector>

namespace gestured::client {

/// Gathers contacts that come one at a time into frames.
///
/// Window systems hand over all that happened since the game's last frame at once, so a finger
/// seems to be in several places at one time. Such a burst is spread over the time before it, as
/// the panel must have reported it; otherwise a flick would have no velocity.
class FedFrames {
public:
    /// Contacts with the same time are one burst. With `guessed`, the time is only when the game
    /// got round to it, and those close together are.
    void add(const Contact& contact, Time time, bool guessed);
    void add(const Frame& frame);

    /// Makes all that has been added available to `next`.
    void release() {
        if (was_busy_ || !frames_.empty())
            release_frames();
    }
    /// Null, or valid until the next call of any member.
    const Frame* next() { return frames_.empty() ? nullptr : take_frame(); }
    bool empty() const { return next_ == frames_.size(); }

    /// No later frame is put before this.
    void pass(Time time) { passed_ = std::max(passed_, time); }
    /// Needs `empty`. Later times are on another clock.
    void restart() { *this = {}; }

private:
    struct Slice {
        Frame frame;            ///< But for its contacts
        std::size_t begin, end; ///< In `contacts_`
        int sample;             ///< How many positions of some finger came before it in its burst
    };

    void release_frames();
    const Frame* take_frame();
    void end_burst();
    void spread_burst(std::span<Slice> burst);

    std::vector<Contact> contacts_;
    std::vector<Slice> frames_;
    std::size_t next_ = 0; ///< In `frames_`, as are the next two
    std::size_t released_ = 0;
    std::size_t burst_ = 0;
    std::bitset<max_slots> in_frame_;  ///< The slots in the last frame
    std::bitset<max_slots> in_sample_; ///< And in all frames of its `sample`
    Time burst_time_{};
    Time passed_{};
    bool was_busy_ = false;     ///< The latest release had frames
    Duration burst_interval_{}; ///< Between the last two, while a moving finger comes in bursts
    Duration panel_interval_ = Duration(std::chrono::seconds(1)) / 120;
};

} // namespace gestured::client
