#include "daemon/engine/recognition/taps.hpp"

namespace gestured {
namespace {

/// Nobody types with this many keys down at once.
constexpr std::size_t whole_hand = 4;

bool is_near(const Finger& finger, Fingers hand, double hand_mm) {
    return std::ranges::any_of(
        hand, [&](const Finger& other) { return length(finger.origin - other.origin) <= hand_mm; });
}

bool is_same_hand(Millimetres tap, Millimetres place, const Settings& settings) {
    return length(tap - place) <= std::max(settings.hand_mm, settings.multi_tap_mm);
}

double net_mm(const Finger& finger) {
    return length(finger.position - finger.origin);
}

/// The speed at which the finger was leaving its landing place.
double outward_mm_s(const Finger& finger, Time now) {
    const MillimetresPerSecond velocity = finger.velocity.steady_at(finger.lifted.value_or(now));
    const double away_mm = net_mm(finger);
    return away_mm > 0 ? dot(finger.position - finger.origin, {velocity.x, velocity.y}) / away_mm
                       : 0;
}

} // namespace

std::optional<Measurement> objection_to_tap(Fingers fingers, Time now, bool in_motion,
                                            const Settings& settings) {
    const Duration down_for = first_lift(fingers, now) - last_landing(fingers);
    if (down_for >= settings.hold_ms)
        return Measurement("stayed down", down_for, &Settings::hold_ms);
    if (!in_motion && strayed_mm(fingers) <= settings.slop_mm)
        return std::nullopt;

    // One pad of several may flatten further than the rest, if it comes back.
    double moved_mm = mean(fingers, [](const Finger& finger) { return finger.strayed_mm; });
    for (const Finger& finger : fingers)
        moved_mm = std::max(moved_mm, net_mm(finger));
    if (moved_mm > settings.tap_mm)
        return Measurement("moved", moved_mm, &Settings::tap_mm);

    if (!in_motion || mean(fingers, net_mm) <= settings.slop_mm)
        return std::nullopt;
    if (down_for >= settings.tap_ms)
        return Measurement("slid for", down_for, &Settings::tap_ms);
    const double speed = mean(fingers, [&](const Finger& f) { return outward_mm_s(f, now); });
    if (speed >= settings.fling_mm_s)
        return Measurement("left at", speed, &Settings::fling_mm_s);
    return std::nullopt;
}

bool can_tap(Fingers fingers) {
    return std::ranges::none_of(fingers, &Finger::down_earlier) &&
           !std::ranges::all_of(fingers, &Finger::bounced);
}

double overlap(Fingers fingers, Time now) {
    const Duration all_down = std::max(first_lift(fingers, now) - last_landing(fingers), {});
    const Duration any_down = last_lift(fingers, now) - first_landing(fingers);
    return any_down > all_down ? 1.0 * all_down / any_down : 1;
}

Time tap_closes(Fingers fingers, Time now, const Settings& settings) {
    const Time first = first_landing(fingers);
    const Time last = last_landing(fingers);
    const Time lift = first_lift(fingers, now);
    const auto overlap_falls_to = [&](double ratio) {
        return first + std::chrono::round<Duration>((lift - last) / ratio);
    };
    const Time latest = std::max(last + settings.hold_ms, lift + settings.settle_ms);
    if (fingers.size() >= whole_hand && last - first <= settings.gather_ms)
        return latest;
    const Time together =
        std::min(lift + settings.lift_ms, overlap_falls_to(settings.lift_overlap_ratio));
    return std::min(std::max(overlap_falls_to(settings.overlap_ratio), together), latest);
}

std::span<Finger> gather_near_first(std::span<Finger> fingers, double hand_mm) {
    std::size_t size = 1;
    for (std::size_t i = size; i < fingers.size(); ++i) {
        if (is_near(fingers[i], fingers.first(size), hand_mm)) {
            std::rotate(&fingers[size], &fingers[i], &fingers[i] + 1);
            i = size++;
        }
    }
    std::ranges::sort(fingers.first(size), {},
                      [](const Finger& finger) { return std::pair(finger.landed, finger.id); });
    return fingers.first(size);
}

TapCounter::Result TapCounter::add(Fingers fingers, Time lifted, const Settings& settings) {
    const Millimetres place = centre(fingers, &Finger::origin);
    const Time landed = first_landing(fingers);
    const auto distance = [&](const Tap& tap) { return length(tap.place - place); };
    std::erase_if(recent_,
                  [&](const Tap& tap) { return landed - tap.lifted > settings.multi_tap_ms; });

    Result result;
    const auto nearest = std::ranges::min_element(recent_, {}, distance);
    if (nearest != recent_.end() && is_same_hand(nearest->place, place, settings)) {
        result.previous = *nearest;
        // Taps that overlap were made by two fingers.
        if (nearest->fingers == fingers.size() && distance(*nearest) <= settings.multi_tap_mm &&
            nearest->lifted <= landed)
            result.count = nearest->count + 1;
    }
    forget_near(place, settings);
    recent_.push_back({place, lifted, fingers.size(), result.count});
    return result;
}

void TapCounter::forget_near(Millimetres place, const Settings& settings) {
    std::erase_if(recent_,
                  [&](const Tap& tap) { return is_same_hand(tap.place, place, settings); });
}

} // namespace gestured
