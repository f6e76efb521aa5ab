#include "daemon/engine/recognition/motion.hpp"

#include "daemon/engine/recognition/shape.hpp"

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
/// The cosine of the widest angle to an edge's normal that still leads inward.
constexpr double inward_cosine = 0.5;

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

bool is_opposed(const Shape& shape, double enough_mm) {
    return shape.deformation_mm() >= enough_mm &&
           length(shape.shift) <= opposed_shift_ratio * shape.deformation_mm();
}

bool is_rigid(const Shape& shape, double enough_mm) {
    return length(shape.shift) >= enough_mm &&
           shape.deformation_mm() < rigid_ratio * length(shape.shift);
}

MotionJudge::Verdict swipe_of(double travel_mm, const Settings& settings) {
    return {Type::swipe, distance_evidence("moved", travel_mm, "slop_mm", settings.slop_mm)};
}

MotionJudge::Verdict uneven_pinch_of(const Shape& shape, const Settings& settings) {
    return {Type::pinch, distance_evidence("moved against the others", 2 * shape.deformation_mm(),
                                           "anchored_pinch_mm", settings.anchored_pinch_mm)};
}

} // namespace

MotionJudge::Ruling MotionJudge::judge(Time now, Fingers fingers) {
    const Settings& settings = *settings_;
    const Shape shape = shape_since(fingers, &Finger::anchor);
    if (!onset_ && farthest_move_mm(fingers) >= settings.pinch_mm)
        onset_ = now;
    const Duration moving_for = now - onset_.value_or(now);

    if (length(shape.shift) > settings.slop_mm) {
        const std::size_t followers =
            count_followers(fingers, shape.shift, settings.together_ratio);
        // Most of a hand is enough while the rest may only be late, or if it keeps its shape.
        const bool rest_excused =
            (moving_for <= lag_ &&
             shape.deformation_mm() < late_start_ratio * length(shape.shift)) ||
            is_rigid(shape, settings.slop_mm);
        if (followers == fingers.size() || (2 * followers > fingers.size() && rest_excused))
            return swipe_of(length(shape.shift), settings);
    }

    if (is_opposed(shape, settings.pinch_mm))
        return Verdict{Type::pinch,
                       distance_evidence("each moved against the others", shape.deformation_mm(),
                                         "pinch_mm", settings.pinch_mm)};

    // One finger is still, or much slower. Sideways, that is how long swipes start too, so a twist
    // has to show in the angle, or be much longer.
    const double enough_mm = settings.anchored_pinch_mm / 2;
    if (moving_for >= 2 * lag_ && shape.deformation_mm() >= enough_mm &&
        (std::abs(shape.spread_mm) >= enough_mm || std::abs(shape.twist_mm) >= 3 * enough_mm ||
         std::abs(shape.angle_deg()) >= settings.twist_deg))
        return uneven_pinch_of(shape, settings);
    return std::nullopt;
}

MotionJudge::Ruling MotionJudge::judge_at_lift(Time now, Fingers fingers) const {
    const Settings& settings = *settings_;
    const Shape shape = shape_since(fingers, &Finger::anchor);
    const bool others_had_time = now - onset_.value_or(now) > lag_;
    if (others_had_time && 2 * shape.deformation_mm() >= settings.anchored_pinch_mm)
        return uneven_pinch_of(shape, settings);
    if (const double travel_mm = length(travel(fingers)); travel_mm > settings.slop_mm)
        return swipe_of(travel_mm, settings);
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

MotionJudge::Ruling MotionJudge::review_swipe(Time now, std::span<Finger> fingers) {
    const Settings& settings = *settings_;
    if (fingers.size() == 1)
        return std::nullopt;

    const Shape lately = shape_since(fingers, &Finger::checkpoint);
    const Millimetres step = lately.shift - std::exchange(reviewed_shift_, lately.shift);
    const Seconds interval = std::max(now - std::exchange(reviewed_, now), shortest_frame);
    top_speed_mm_s_ = std::max(top_speed_mm_s_, length(step) / interval.count());

    const double enough_mm = settings.anchored_pinch_mm / 2;
    const bool rigid = is_rigid(lately, 2 * settings.anchored_pinch_mm);
    if (!rigid && lately.deformation_mm() < enough_mm)
        return std::nullopt;
    if (is_opposed(lately, enough_mm))
        return uneven_pinch_of(lately, settings);
    if (rigid)
        set_checkpoint(fingers);

    // At speed, a finger that is merely late trails the others by this much.
    const double trailing_mm = top_speed_mm_s_ * Seconds(lag_).count();
    const Shape overall = shape_since(fingers, &Finger::anchor);
    const auto exceeds = [&](double mm, double share) {
        // A hand also drifts and turns on a long swipe, so a change that crept in has to be larger.
        const double least_mm = rigid ? settings.anchored_pinch_mm : 0;
        return std::abs(mm) - trailing_mm >= std::max(share * overall.radius_mm, least_mm);
    };
    const double twist = settings.twist_deg * (std::numbers::pi / 180) * (rigid ? 2 : 1);
    if (exceeds(overall.spread_mm, settings.pinch_ratio) || exceeds(overall.twist_mm, twist))
        return uneven_pinch_of(overall, settings);
    return std::nullopt;
}

MotionJudge::Ruling MotionJudge::review_pinch(std::span<Finger> fingers) {
    const Shape lately = shape_since(fingers, &Finger::checkpoint);
    if (is_rigid(lately, 2 * settings_->anchored_pinch_mm))
        return swipe_of(length(lately.shift), *settings_);
    if (is_opposed(lately, settings_->pinch_mm))
        set_checkpoint(fingers);
    return std::nullopt;
}

Millimetres entry_direction(Fingers fingers, Millimetres screen, double edge_mm) {
    const Millimetres heading = travel(fingers);
    Millimetres best;
    double best_progress = inward_cosine * length(heading);
    for (const Millimetres inward : {Millimetres{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        const Millimetres corner = inward.x + inward.y > 0 ? Millimetres{} : screen;
        const bool at_edge = std::ranges::any_of(fingers, [&](const Finger& finger) {
            return dot(finger.origin - corner, inward) <= edge_mm;
        });
        if (at_edge && dot(heading, inward) > best_progress) {
            best = inward;
            best_progress = dot(heading, inward);
        }
    }
    return best;
}

} // namespace gestured
