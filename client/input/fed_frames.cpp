#include "client/input/fed_frames.hpp"

#include <algorithm>

namespace gestured::client {
namespace {

/// Between two reports of a mouse or a panel.
constexpr Duration shortest_interval = std::chrono::milliseconds(1);
constexpr Duration longest_interval = Duration(std::chrono::seconds(1)) / 60;

bool is_landing(const Contact& contact) {
    return contact.change == Contact::Change::landed;
}

bool is_leaving(const Contact& contact) {
    return contact.change == Contact::Change::lifted || contact.change == Contact::Change::rejected;
}

} // namespace

void FedFrames::add(const Contact& contact, Time time, bool guessed) {
    if (burst_ < frames_.size()) {
        // Once it is plainly a burst, a game that is held up in the middle does not split it.
        const Duration close = frames_.back().sample > 0 ? longest_interval : shortest_interval;
        if (guessed ? time - burst_time_ >= close : time > burst_time_)
            end_burst();
    }
    const std::size_t end = contacts_.size();
    const bool starts_burst = burst_ == frames_.size();
    if (starts_burst || (!is_leaving(contact) && in_sample_[contact.slot])) {
        frames_.push_back({{}, end, end, starts_burst ? 0 : frames_.back().sample + 1});
        in_frame_ = in_sample_ = {};
    } else if (in_frame_[contact.slot]) {
        frames_.push_back({{}, end, end, frames_.back().sample});
        in_frame_ = {};
    }
    in_frame_[contact.slot] = in_sample_[contact.slot] = true;
    contacts_.push_back(contact);
    ++frames_.back().end;
    burst_time_ = std::max({time, burst_time_, passed_});
}

void FedFrames::add(const Frame& frame) {
    end_burst();
    frames_.push_back({frame, contacts_.size(), contacts_.size() + frame.contacts.size(), 0});
    contacts_.insert(contacts_.end(), frame.contacts.begin(), frame.contacts.end());
    burst_ = frames_.size();
    pass(frame.time);
}

void FedFrames::release_frames() {
    end_burst();
    was_busy_ = released_ < frames_.size();
    released_ = frames_.size();
}

const Frame* FedFrames::take_frame() {
    if (next_ < released_) {
        Slice& slice = frames_[next_++];
        slice.frame.contacts = std::span(contacts_).subspan(slice.begin, slice.end - slice.begin);
        return &slice.frame;
    }
    if (empty()) {
        contacts_.clear();
        frames_.clear();
        next_ = released_ = burst_ = 0;
    }
    return nullptr;
}

void FedFrames::end_burst() {
    const auto burst = std::span(frames_).subspan(burst_);
    if (burst.empty())
        return;
    for (Slice& slice : burst)
        slice.frame.time = burst_time_;
    // A lift that follows bursts is as late as they were, even if little or nothing comes with it.
    const Duration gap = burst_time_ - passed_;
    const bool ends_bursts =
        2 * gap <= 3 * burst_interval_ &&
        std::ranges::any_of(std::span(contacts_).subspan(burst.front().begin), is_leaving);
    if (gap > Duration::zero() && (burst.back().sample > 0 || ends_bursts))
        spread_burst(burst);
    pass(burst.back().frame.time);
    burst_ = frames_.size();
}

void FedFrames::spread_burst(std::span<Slice> burst) {
    const auto contacts = std::span(contacts_).subspan(burst.front().begin);
    const int samples = burst.back().sample + 1;
    const Duration even = std::min((burst_time_ - passed_) / samples, longest_interval);
    const bool continues =
        (was_busy_ || released_ < burst_) && std::ranges::none_of(contacts, is_landing);
    const bool ends = std::ranges::any_of(contacts, is_leaving);

    // Only a finger that moved all through the game's frame shows how often the panel reports.
    if (continues && !ends)
        panel_interval_ = std::max(even, shortest_interval);
    burst_interval_ = continues && !ends ? burst_time_ - passed_ : Duration::zero();
    const Duration interval = std::min(even, panel_interval_);
    const Time before_first = continues && ends ? passed_ : burst_time_ - samples * interval;
    for (Slice& slice : burst)
        slice.frame.time = before_first + (slice.sample + 1) * interval;
}

} // namespace gestured::client
