#include "daemon/engine/recognition/sample_filter.hpp"

#include <algorithm>
#include <utility>

namespace gestured {
namespace {

using namespace std::chrono_literals;

/// A finger that sends nothing for longer than the slowest panel's scan is standing still.
constexpr Duration slowest_scan = 50ms;
constexpr Duration fastest_scan = 4ms;
/// Over a longer silence, its last speed says nothing of where it is.
constexpr Duration longest_stall = 120ms;

/// Any finger can move this far between two scans.
constexpr double free_step_mm = 6;
/// From one scan to the next, a real finger at most triples its speed and gains this much.
constexpr double speed_growth = 3;
constexpr double speed_gain_mm_s = 400;
/// It may also land at full speed.
constexpr double landing_speed_mm_s = 1500;
/// The average of a brisk stroke, and the most that an arm can do.
constexpr double stroke_mm_s = 800;
constexpr double top_speed_mm_s = 3000;
/// A finger that has arrived jitters by less than this.
constexpr double jitter_mm = 1.5;

/// Wild readings stop at the end of an axis, within this of the screen's border.
constexpr double border_mm = 1;
/// A resistive film reads wrongly under this share of the press's pressure, for up to this long.
constexpr float light_share = 0.6F;
constexpr Duration longest_release = 100ms;

bool is_free(Millimetres step) {
    return dot(step, step) <= free_step_mm * free_step_mm;
}

double distance_at(double speed_mm_s, Duration time) {
    return speed_mm_s * std::chrono::duration<double>(time).count();
}

/// 2 in a corner.
int count_borders(Millimetres position, const PanelTraits& panel) {
    const Millimetres beyond = panel.size - position;
    return static_cast<int>(std::min(position.x, beyond.x) < border_mm) +
           static_cast<int>(std::min(position.y, beyond.y) < border_mm);
}

bool is_on_border(Millimetres position, const PanelTraits& panel) {
    return count_borders(position, panel) > 0;
}

} // namespace

SampleFilter::SampleFilter(Time now, const Contact& landing)
    : landed_(now), time_(now), position_(landing.position), pressure_(landing.pressure),
      firmest_(landing.pressure) {}

[[gnu::hot]] bool SampleFilter::take_if_plain(Time now, const Contact& contact,
                                              const PanelTraits& panel) {
    if (jump_ || panel.resistive || contact.far_outside || !is_free(contact.position - position_))
        return false;
    believe(now, contact.position);
    return true;
}

SampleFilter::Result SampleFilter::move(Time now, const Contact& contact,
                                        const PanelTraits& panel) {
    const Millimetres position = contact.position;
    const bool was_light = pressure_ < light_share * contact.pressure;
    if (contact.far_outside)
        return {.believed = false, .spike = true};
    if (panel.resistive && is_releasing(now, contact.pressure))
        return {.believed = false};

    // A film's first readings are taken before the pressure has built up.
    const bool is_building = panel.resistive && was_light && now - landed_ <= slowest_scan;
    Result result;
    if (jump_ && !is_building) {
        const Jump jump = *std::exchange(jump_, {});
        const double onward_mm = length(position - jump.position);
        if (onward_mm <= length(position - position_)) {
            const double jump_mm = length(jump.position - position_);
            if (may_have_begun_wild(jump) &&
                onward_mm < std::max(jitter_mm, jump_mm / speed_growth))
                result = relocate_to(jump);
            else
                believe(jump.time, jump.position);
            believe(now, position);
            return result;
        }
        result.spike = true;
    }

    const bool poor_start = (is_building || (panel.resistive && interval_ == Duration(0) &&
                                             (was_light || is_on_border(position_, panel)))) &&
                            length(position - position_) > jitter_mm;
    result.believed = !poor_start && !is_jump(now, position, panel);
    jump_.reset();
    if (result.believed)
        believe(now, position);
    else
        jump_ = {now, position, is_building};
    return result;
}

SampleFilter::Result SampleFilter::lift(Time now, const PanelTraits& panel) {
    if (now - time_ > slowest_scan)
        step_ = {};
    if (!jump_)
        return {};
    const Jump jump = *std::exchange(jump_, {});
    const bool stayed = now - jump.time > slowest_scan;
    const bool from_border = is_on_border(position_, panel);
    if (may_have_begun_wild(jump) &&
        (panel.resistive ? stayed || from_border : stayed && from_border))
        return relocate_to(jump);

    // A system that was busy may have seen only the two ends of a stroke.
    const double jump_mm = length(jump.position - position_) - free_step_mm;
    const Duration took = jump.time - time_;
    const bool is_first = interval_ == Duration(0);
    const int borders = count_borders(jump.position, panel);
    const bool possible =
        (borders == 0 && jump_mm <= distance_at(is_first ? top_speed_mm_s : stroke_mm_s, took)) ||
        (borders == 1 && is_first && !panel.resistive && jump_mm <= distance_at(stroke_mm_s, took));
    if (stayed || possible)
        return {.reached = jump.position};
    return {.spike = true};
}

void SampleFilter::believe(Time now, Millimetres position) {
    step_ = position - std::exchange(position_, position);
    interval_ = std::max(now - std::exchange(time_, now), fastest_scan);
}

Millimetres SampleFilter::travel_by(Time now) const {
    const Duration elapsed = std::min(now - time_, longest_stall);
    return interval_ > Duration(0) ? step_ * (1.0 * elapsed / interval_) : Millimetres{};
}

/// The pressure is light and still falling. Once it holds, it is the press's new level.
bool SampleFilter::is_releasing(Time now, float pressure) {
    const bool falling = pressure < std::exchange(pressure_, pressure);
    const bool light = pressure < light_share * firmest_;
    if (light && falling && now - time_ < longest_release + slowest_scan)
        return true;
    firmest_ = light ? pressure : std::max(firmest_, pressure);
    return false;
}

bool SampleFilter::is_jump(Time now, Millimetres position, const PanelTraits& panel) const {
    const Millimetres step = position - position_;
    if (is_free(step))
        return false;
    const Duration elapsed = std::max(now - time_, panel.scan);
    const double gain_mm_s = is_on_border(position, panel) ? 0
                             : interval_ == Duration(0)    ? landing_speed_mm_s
                                                           : speed_gain_mm_s;
    return length(step) > free_step_mm + distance_at(gain_mm_s, std::min(elapsed, slowest_scan)) +
                              speed_growth * length(travel_by(time_ + elapsed));
}

bool SampleFilter::may_have_begun_wild(const Jump& jump) const {
    return jump.from_light_start || (interval_ == Duration(0) && jump.time - time_ <= slowest_scan);
}

SampleFilter::Result SampleFilter::relocate_to(const Jump& jump) {
    time_ = jump.time;
    position_ = jump.position;
    step_ = {};
    return {.spike = true, .reached = jump.position, .relocated = true};
}

} // namespace gestured
