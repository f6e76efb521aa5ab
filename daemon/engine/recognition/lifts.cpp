#include "daemon/engine/recognition/lifts.hpp"

#include "daemon/engine/recognition/taps.hpp"

#include <functional>

namespace gestured {
namespace {

using Action = LiftRuling::Action;

/// The longest of theirs.
Duration life_of(Fingers lifted) {
    Duration longest{};
    for (const Finger& finger : lifted)
        longest = std::max(longest, *finger.lifted - finger.landed);
    return longest;
}

/// Moves those that fit to the front, and returns them.
template <typename Predicate>
std::span<Finger> select(std::span<Finger> fingers, Predicate fits) {
    return {fingers.begin(), std::partition(fingers.begin(), fingers.end(), fits)};
}

LiftRuling separate(Fingers fingers, const Measurement& reason) {
    return {Action::separate, {}, fingers, Verdict::separate, reason};
}

std::optional<LiftRuling> discard_if_stray(Fingers fingers, const Settings& settings) {
    if (life_of(fingers) >= settings.stray_ms)
        return std::nullopt;
    return LiftRuling{Action::discard,
                      {},
                      fingers,
                      Verdict::stray,
                      Measurement("lasted", life_of(fingers), &Settings::stray_ms)};
}

/// The fingers of a flick, or two quick taps, are as brief as strays but all leave. So `ruling`
/// stands only once the others have outstayed its fingers.
LiftRuling once_outstayed(const LiftRuling& ruling, Time now, const Settings& settings) {
    const Time outstayed = first_lift(ruling.fingers, now) + settings.stray_ms;
    return now < outstayed ? LiftRuling{Action::wait, outstayed} : ruling;
}

/// Panels make blips as a finger comes down, which would otherwise be taps of their own.
LiftRuling unless_blip(const LiftRuling& tap, Fingers hand, Time now, const Settings& settings) {
    const Time landed = first_landing(tap.fingers);
    const bool follows_one = std::ranges::any_of(hand, [&](const Finger& other) {
        return !other.is_up() && other.landed <= landed &&
               landed - other.landed <= settings.gather_ms;
    });
    const auto stray = follows_one ? discard_if_stray(tap.fingers, settings) : std::nullopt;
    return stray ? once_outstayed(*stray, now, settings) : tap;
}

/// The fingers are near each other and could all tap, but were not down together for long enough.
/// The first to lift takes with it those that were.
LiftRuling separate_first_tap(std::span<Finger> fingers, Time now, const Settings& settings) {
    std::ranges::sort(fingers, {}, [](const Finger& finger) {
        return std::pair(finger.lifted.value_or(Time::max()), finger.id);
    });
    std::size_t count = 1;
    while (count + 1 < fingers.size() && fingers[count].is_up() &&
           *fingers[count].lifted <= tap_closes(fingers.first(count + 1), now, settings))
        ++count;
    const LiftRuling tap =
        separate(fingers.first(count), {"shared this much of their time", overlap(fingers, now),
                                        &Settings::overlap_ratio});
    const bool came_first = first_landing(tap.fingers) == first_landing(fingers);
    return came_first ? tap : unless_blip(tap, fingers, now, settings);
}

/// Each of `tappers` could yet be part of a tap. `hand` is how many fingers there are in all.
LiftRuling judge_taps(std::span<Finger> tappers, std::size_t hand, Time now,
                      const Settings& settings) {
    LiftRuling waiting{Action::wait, Time::max()};
    for (std::span<Finger> rest = tappers; !rest.empty();) {
        const std::span<Finger> near = gather_near_first(rest, settings.hand_mm);
        rest = rest.subspan(near.size());
        if (std::ranges::none_of(near, &Finger::is_up))
            continue;
        const Time closes = tap_closes(near, now, settings);
        if (last_lift(near, now) > closes)
            return separate_first_tap(near, now, settings);
        if (!all_up(near))
            waiting.until = std::min(waiting.until, closes + Duration(1));
        else if (near.size() == hand)
            return {};
        else if (near.size() == tappers.size())
            return separate(near, {"lasted", life_of(near), &Settings::hold_ms});
        else
            return unless_blip(separate(near, {"landed away by",
                                               distance_mm(near[0].position,
                                                           rest.empty() ? tappers.first(1) : rest),
                                               &Settings::hand_mm}),
                               tappers, now, settings);
    }
    return waiting;
}

/// The others are no tap. Fingers that left early without taking part were never among them.
LiftRuling judge_early_leavers(std::span<Finger> fingers, Progress progress, Time now,
                               const Settings& settings) {
    const bool came_later = std::ranges::any_of(fingers, &Finger::down_earlier);
    const auto limit =
        progress == Progress::undecided || came_later ? &Settings::hold_ms : &Settings::join_ms;
    const Fingers up = select(fingers, std::mem_fn(&Finger::is_up));
    const auto stray = discard_if_stray(up, settings);
    const bool took_no_part = life_of(up) < settings.*limit && strayed_mm(up) <= settings.slop_mm;
    if (up.size() == fingers.size() || (!stray && !took_no_part))
        return {};
    return once_outstayed(stray.value_or(separate(up, {"lasted", life_of(up), limit})), now,
                          settings);
}

} // namespace

LiftRuling judge_lifts(std::span<Finger> fingers, Progress progress, Time now,
                       const Settings& settings) {
    const Fingers ghosts = select(fingers, [&](const Finger& finger) {
        return finger.is_up() && finger.strayed_mm == 0 &&
               life_of({&finger, 1}) <= settings.ghost_ms;
    });
    if (!ghosts.empty())
        return {Action::discard,
                {},
                ghosts.first(1),
                Verdict::ghost,
                Measurement("lasted", life_of(ghosts.first(1)), &Settings::ghost_ms)};
    if (fingers.size() == 1 || progress == Progress::committed)
        return {};

    const bool moving = progress == Progress::moving;
    const std::span<Finger> tappers = select(fingers, std::not_fn(&Finger::down_earlier));
    const Fingers earlier = fingers.subspan(tappers.size());
    if (std::ranges::any_of(earlier, &Finger::is_up))
        return {};
    if ((earlier.empty() || !moving) && !objection_to_tap(tappers, now, moving, settings))
        return judge_taps(tappers, fingers.size(), now, settings);
    return judge_early_leavers(fingers, progress, now, settings);
}

LiftRuling judge_visit(Fingers visitors, bool amid_motion, Fingers hand, Time now,
                       const Settings& settings) {
    const auto stray = amid_motion ? discard_if_stray(visitors, settings) : std::nullopt;
    return stray ? *stray : unless_blip({.fingers = visitors}, hand, now, settings);
}

} // namespace gestured
