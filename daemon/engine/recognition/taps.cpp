#include "daemon/engine/recognition/taps.hpp"

namespace gestured {
namespace {

bool within_reach(const Finger& finger, Fingers hand, double hand_mm) {
    return std::ranges::any_of(
        hand, [&](const Finger& other) { return length(finger.origin - other.origin) <= hand_mm; });
}

/// Grows a hand from the first finger, by moving to the front each finger that it can reach.
std::span<Finger> gather_hand(std::span<Finger> fingers, double hand_mm) {
    std::size_t size = 1;
    for (std::size_t i = size; i < fingers.size(); ++i) {
        if (within_reach(fingers[i], fingers.first(size), hand_mm)) {
            std::swap(fingers[i], fingers[size]);
            i = size++;
        }
    }
    return fingers.first(size);
}

} // namespace

std::size_t gather_finished_hand(std::span<Finger> lifted, Fingers down, double hand_mm) {
    for (std::span<Finger> rest = lifted; !rest.empty();) {
        const std::span<Finger> hand = gather_hand(rest, hand_mm);
        const bool finished = std::ranges::none_of(down, [&](const Finger& finger) {
            return !finger.down_earlier && within_reach(finger, hand, hand_mm);
        });
        if (finished) {
            std::ranges::sort(hand, {}, &Finger::id);
            std::rotate(lifted.data(), hand.data(), hand.data() + hand.size());
            return hand.size();
        }
        rest = rest.subspan(hand.size());
    }
    return 0;
}

TapCounter::Result TapCounter::add(Fingers fingers, Time now, const Settings& settings) {
    const Millimetres place = centre(fingers, &Finger::origin);
    const Time landed = first_landing(fingers);
    const auto distance = [&](const Tap& tap) { return length(tap.place - place); };
    const auto same_hand = [&](const Tap& tap) {
        return distance(tap) <= std::max(settings.hand_mm, settings.multi_tap_mm);
    };

    std::erase_if(recent_,
                  [&](const Tap& tap) { return landed - tap.lifted > settings.multi_tap_ms; });
    Result result;
    const auto nearest = std::ranges::min_element(recent_, {}, distance);
    if (nearest != recent_.end() && same_hand(*nearest)) {
        result.previous = *nearest;
        if (nearest->fingers == fingers.size() && distance(*nearest) <= settings.multi_tap_mm)
            result.count = nearest->count + 1;
    }
    std::erase_if(recent_, same_hand);
    recent_.push_back({place, now, fingers.size(), result.count});
    return result;
}

} // namespace gestured
