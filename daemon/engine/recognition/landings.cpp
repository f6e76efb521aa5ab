#include "daemon/engine/recognition/landings.hpp"

namespace gestured {
namespace {

constexpr double least_following_cosine = 0.5;

/// Of the finger that is farthest from any edge.
double inside_mm(Fingers fingers, Millimetres Finger::* point, Millimetres screen) {
    double farthest = 0;
    for (const Finger& finger : fingers) {
        const auto [x, y] = finger.*point;
        farthest = std::max(farthest, std::min({x, y, screen.x - x, screen.y - y}));
    }
    return farthest;
}

} // namespace

std::optional<Measurement> sign_of_resting(Fingers fingers, Time now, Millimetres screen,
                                           const Settings& settings) {
    const Duration still_for =
        now - std::ranges::max_element(fingers, {}, &Finger::still_since)->still_since;
    if (still_for >= settings.resting_ms)
        return Measurement("was still for", still_for, &Settings::resting_ms);
    // Thumbs hold a tablet by its edge, and nobody anchors a pinch there.
    if (const double inside = inside_mm(fingers, &Finger::position, screen);
        inside < settings.edge_mm && still_for > settings.gather_ms)
        return Measurement("was from the edge by", inside, &Settings::edge_mm);
    return std::nullopt;
}

std::optional<Measurement> sign_of_following(Fingers resting, Fingers later, Millimetres screen,
                                             const Settings& settings) {
    if (first_landing(later) <= last_landing(resting))
        return std::nullopt;
    Millimetres moved;
    for (const Finger& finger : resting)
        if (const Millimetres own = finger.position - finger.at_last_landing;
            length(own) > length(moved))
            moved = own;
    const double moved_mm = length(moved);
    const double theirs_mm = strayed_mm(later);
    if (moved_mm <= settings.slop_mm || theirs_mm < settings.pinch_mm ||
        moved_mm < settings.together_ratio * theirs_mm ||
        distance_mm(later[0].origin, resting) > settings.reach_mm)
        return std::nullopt;
    // A swipe, a pinch and a twist all keep to the others' line. A thumb that shifts its grip is at
    // an edge, or rolls across that line.
    const bool in_line = std::ranges::any_of(later, [&](const Finger& finger) {
        const Millimetres theirs = finger.position - finger.origin;
        return std::abs(dot(moved, theirs)) > least_following_cosine * moved_mm * length(theirs);
    });
    if (!in_line || inside_mm(resting, &Finger::at_last_landing, screen) < settings.edge_mm)
        return std::nullopt;
    return Measurement("covered this share of their travel", moved_mm / theirs_mm,
                       &Settings::together_ratio);
}

Duration Settings::* wait_before_joining(Fingers earlier, Fingers later, const Settings& settings) {
    const Duration after = first_landing(later) - first_landing(earlier);
    const double moved_mm = strayed_mm(later);
    if (after <= settings.gather_ms && moved_mm >= settings.pinch_mm)
        return &Settings::stray_ms;
    if (after < settings.hold_ms || moved_mm > std::max(settings.tap_mm, settings.slop_mm))
        return &Settings::join_ms;
    return &Settings::hold_ms;
}

bool came_together(Fingers earlier, Fingers later, Time now, const Settings& settings) {
    const Time first = first_landing(earlier);
    const Time last = last_landing(later);
    const Time lift = std::min(first_lift(earlier, now), first_lift(later, now));
    const bool left_alone =
        std::ranges::none_of(earlier, &Finger::is_up) &&
        (strayed_mm(earlier) > settings.tap_mm || lift - last < settings.stray_ms);
    return !left_alone && last - first <= settings.gather_ms &&
           lift - last >= settings.lift_overlap_ratio * (lift - first);
}

} // namespace gestured
