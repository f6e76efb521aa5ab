#include "client/gesturectl/panels/corner_survey.hpp"

namespace gestured::ctl {
namespace {

/// The decoder keeps to the screen, and a declared range may be far too small. So it is given a
/// screen that is this many ranges wide, with the declared one in the middle.
constexpr double ranges_across = 256;
constexpr Calibration widened{{1 / ranges_across, 0, 0.5, 0, 1 / ranges_across, 0.5}};

constexpr Duration shortest_press = std::chrono::milliseconds(5);
/// A press this soon after a lift, and this near it as a share of the ranges, is the same press.
constexpr Duration longest_bounce = std::chrono::milliseconds(100);
constexpr double farthest_bounce = 0.2;
constexpr std::size_t most_samples = 10'000;

} // namespace

CornerSurvey::CornerSurvey(const Surface& surface)
    : surface_(surface), decoder_(surface, {surface, {{1, 1}}, widened}) {}

bool CornerSurvey::feed(const RawEvent& event) {
    const std::size_t before = count_;
    const Decoder::Result result = decoder_.feed(event);
    if (result == Decoder::Result::frame)
        for (const Contact& contact : decoder_.frame().contacts)
            follow(contact, decoder_.frame().time);
    else if (result != Decoder::Result::nothing)
        press_.clear();
    return count_ != before;
}

void CornerSurvey::follow(const Contact& contact, Time now) {
    using enum Contact::Change;
    if (press_.empty() ? contact.change != landed : contact.slot != slot_)
        return;
    slot_ = contact.slot;
    if (!press_.empty())
        press_.back().held = now - press_.back().from;
    if (contact.change == lifted && !is_complete())
        take_press(now);
    if (contact.change == lifted || contact.change == rejected)
        press_.clear();
    else if (press_.size() < most_samples)
        press_.push_back(
            {PanelPoint{contact.position.x - 0.5, contact.position.y - 0.5} * ranges_across, now});
}

void CornerSurvey::take_press(Time now) {
    const Time landed = press_.front().from;
    if (now - landed < shortest_press)
        return;
    const bool soon = landed - std::exchange(lifted_, now) < longest_bounce;
    const PanelPoint place{median(&PanelPoint::x, now - landed),
                           median(&PanelPoint::y, now - landed)};
    const bool bounced =
        count_ > 0 && soon && length(place - touches_[count_ - 1]) < farthest_bounce;
    if (count_ == 0 || !(bounced || is_last_corner_again(place)))
        touches_[count_++] = place;
}

bool CornerSurvey::is_last_corner_again(PanelPoint place) const {
    const PanelPoint step = place - touches_[count_ - 1];
    // Until a side has been measured, the picture may be any part of the declared range.
    const auto is_small = [](double share, const Axis& axis) {
        return std::abs(share) < std::clamp(100 / axis.steps(), 0.01, 0.1);
    };
    return count_ == 1 ? is_small(step.x, surface_.x) && is_small(step.y, surface_.y)
                       : length(step) < 0.1 * length(touches_[1] - touches_[0]);
}

/// Over time, since a resistive film's first and last samples are wild and a still finger is
/// silent.
double CornerSurvey::median(double PanelPoint::* axis, Duration whole) {
    std::ranges::sort(press_, {}, [&](const Sample& sample) { return sample.place.*axis; });
    Duration below{};
    for (const Sample& sample : press_) {
        below += sample.held;
        if (2 * below >= whole)
            return sample.place.*axis;
    }
    return press_.back().place.*axis;
}

} // namespace gestured::ctl
