#include "daemon/engine/recognition/motion.hpp"

#include "daemon/engine/recognition/deformation.hpp"
#include "protocol/model/direction.hpp"

#include <numbers>
#include <utility>

namespace gestured {
namespace {

using Seconds = std::chrono::duration<double>;

/// Fingers oppose each other when their centre moves less than this share of what they do.
constexpr double opposed_shift_ratio = 0.5;
/// A hand moves as one when it deforms by less than this share of its travel.
constexpr double rigid_ratio = 0.2;
/// A late starter deforms a hand by less than this share of its travel; a resting thumb, by more.
constexpr double late_start_ratio = 0.75;
/// Frames that arrive in a burst were not sampled closer together than this.
constexpr Duration shortest_frame = std::chrono::milliseconds(4);

double farthest_move_mm(Fingers fingers) {
    double farthest = 0;
    for (const Finger& finger : fingers)
        farthest = std::max(farthest, length(finger.position - finger.anchor));
    return farthest;
}

/// How many fingers cover at least `share` of the hand's shift.
std::size_t count_followers(Fingers fingers, Millimetres shift, double share) {
    return std::ranges::count_if(fingers, [&](const Finger& finger) {
        return dot(finger.position - finger.anchor, shift) >= share * dot(shift, shift);
    });
}

bool is_opposed(const Deformation& change) {
    return length(change.shift) <= opposed_shift_ratio * change.size_mm();
}

bool is_rigid(const Deformation& change) {
    return change.size_mm() < rigid_ratio * length(change.shift);
}

/// What one finger has to move to deform a pair this much while the other stands still.
double one_sided_mm(double each_mm) {
    return 2 * std::abs(each_mm);
}

Motion swipe_of(double travel_mm) {
    return {Type::swipe, {"moved", travel_mm, &Settings::slop_mm}};
}

Motion pinch_of(double each_mm, double Settings::* setting) {
    return {Type::pinch, {"moved against the others", one_sided_mm(each_mm), setting}};
}

Motion twist_of(double angle_deg, double Settings::* setting) {
    return {Type::pinch, {"turned", std::abs(angle_deg), setting}};
}

/// One finger is still, or much slower. Sideways, that is how long swipes start too, so a twist
/// has to show in the angle, or be much longer.
std::optional<Motion> anchored_pinch(const Deformation& change, const Settings& settings) {
    if (one_sided_mm(change.size_mm()) < settings.anchored_pinch_mm)
        return std::nullopt;
    if (one_sided_mm(change.spread_mm) >= settings.anchored_pinch_mm)
        return pinch_of(change.spread_mm, &Settings::anchored_pinch_mm);
    if (one_sided_mm(change.twist_mm) >= settings.anchored_twist_mm)
        return pinch_of(change.twist_mm, &Settings::anchored_twist_mm);
    if (std::abs(change.angle_deg()) >= settings.twist_deg)
        return twist_of(change.angle_deg(), &Settings::twist_deg);
    return std::nullopt;
}

} // namespace

std::optional<Motion> MotionJudge::judge(Time now, Fingers fingers) {
    const Deformation change = deformation_since(fingers, &Finger::anchor);
    if (!onset_ && farthest_move_mm(fingers) >= settings_.pinch_mm)
        onset_ = now;
    const Duration moving_for = now - onset_.value_or(now);

    if (const double shift_mm = length(change.shift); shift_mm > settings_.slop_mm) {
        const std::size_t followers =
            count_followers(fingers, change.shift, settings_.together_ratio);
        const double unevenness = change.size_mm() / shift_mm;
        const bool all_follow =
            followers == fingers.size() && unevenness <= 1 - settings_.together_ratio;
        // Most of a hand is enough while the rest may only be late, or if it keeps its shape.
        const bool rest_excused =
            (moving_for <= lag() && unevenness < late_start_ratio) || is_rigid(change);
        if (all_follow || (fingers.size() > 2 && 2 * followers > fingers.size() && rest_excused))
            return swipe_of(shift_mm);
    }
    if (change.size_mm() >= settings_.pinch_mm && is_opposed(change))
        return Motion{Type::pinch,
                      {"each moved against the others", change.size_mm(), &Settings::pinch_mm}};
    if (moving_for >= settings_.anchored_pinch_ms + head_start_)
        return anchored_pinch(change, settings_);
    return std::nullopt;
}

std::optional<Motion> MotionJudge::judge_at_lift(Time now, Fingers fingers) const {
    const Deformation change = deformation_since(fingers, &Finger::anchor);
    const bool others_had_time = now - onset_.value_or(last_landing(fingers)) > lag();
    if ((others_had_time || is_opposed(change)) &&
        one_sided_mm(change.size_mm()) >= settings_.anchored_pinch_mm)
        return pinch_of(change.size_mm(), &Settings::anchored_pinch_mm);
    if (const double travel_mm = length(travel(fingers)); travel_mm > settings_.slop_mm)
        return swipe_of(travel_mm);
    return std::nullopt;
}

void MotionJudge::begin_review(Time now, std::span<Finger> fingers) {
    reviewed_ = now;
    top_speed_mm_s_ = 0;
    set_checkpoint(fingers);
}

void MotionJudge::set_checkpoint(std::span<Finger> fingers) {
    for (Finger& finger : fingers)
        finger.checkpoint = finger.position;
    reviewed_shift_ = {};
}

[[gnu::hot, gnu::flatten]] std::optional<Motion>
MotionJudge::review_swipe(Time now, std::span<Finger> fingers) {
    if (fingers.size() == 1)
        return std::nullopt;
    const Deformation lately = deformation_since(fingers, &Finger::checkpoint);
    const Millimetres step = lately.shift - std::exchange(reviewed_shift_, lately.shift);
    const Seconds interval = std::max(now - std::exchange(reviewed_, now), shortest_frame);
    top_speed_mm_s_ = std::max(top_speed_mm_s_, length(step) / interval.count());

    const bool panned = length(lately.shift) >= settings_.pan_mm && is_rigid(lately);
    if (panned)
        set_checkpoint(fingers);
    else if (one_sided_mm(lately.size_mm()) < settings_.anchored_pinch_mm)
        return std::nullopt;
    else if (is_opposed(lately))
        return pinch_of(lately.size_mm(), &Settings::anchored_pinch_mm);

    // At speed, a finger that is merely late trails the others by this much.
    const double trailing_mm = top_speed_mm_s_ * Seconds(lag()).count();
    const Deformation overall = deformation_since(fingers, &Finger::anchor);
    const double spread_mm = std::max(std::abs(overall.spread_mm) - trailing_mm, 0.0);
    const double twist_mm = std::max(std::abs(overall.twist_mm) - trailing_mm, 0.0);
    // A hand also drifts and turns on a long swipe, so a change that crept in has to be larger.
    const double least_mm = panned ? settings_.creep_mm : 0;
    const auto least_deg = panned ? &Settings::creep_deg : &Settings::twist_deg;

    if (const double ratio = spread_mm / overall.radius_mm;
        ratio >= settings_.pinch_ratio && one_sided_mm(spread_mm) >= least_mm)
        return Motion{Type::pinch, {"changed its size by", ratio, &Settings::pinch_ratio}};
    if (const double angle_deg = twist_mm / overall.radius_mm * (180 / std::numbers::pi);
        angle_deg >= settings_.*least_deg && one_sided_mm(twist_mm) >= least_mm)
        return twist_of(angle_deg, least_deg);
    return std::nullopt;
}

[[gnu::hot]] std::optional<Motion> MotionJudge::review_pinch(std::span<Finger> fingers) {
    const Deformation lately = deformation_since(fingers, &Finger::checkpoint);
    if (length(lately.shift) >= settings_.pan_mm && is_rigid(lately))
        return Motion{Type::swipe, {"moved as one", length(lately.shift), &Settings::pan_mm}};
    if (lately.size_mm() >= settings_.pinch_mm && is_opposed(lately))
        set_checkpoint(fingers);
    return std::nullopt;
}

Millimetres entry_direction(Fingers fingers, Millimetres screen, double edge_mm) {
    const Millimetres heading = travel(fingers);
    Millimetres best;
    double best_progress = least_inward_cosine * length(heading);
    for (const Edge edge : {Edge::left, Edge::right, Edge::top, Edge::bottom}) {
        const Millimetres inward = inward_from(edge);
        const bool at_edge = std::ranges::any_of(fingers, [&](const Finger& finger) {
            return distance_from(edge, finger.origin, screen) <= edge_mm;
        });
        if (at_edge && dot(heading, inward) > best_progress) {
            best = inward;
            best_progress = dot(heading, inward);
        }
    }
    return best;
}

} // namespace gestured
