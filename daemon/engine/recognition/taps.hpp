#pragma once

#include "daemon/engine/recognition/finger.hpp"
#include "protocol/model/settings.hpp"

#include <vector>

namespace gestured {

/// Finds among `lifted` the fingers of a hand that has none still `down`, moves them to the front
/// in the order they landed, and returns how many they are: 0 if there is no such hand.
std::size_t gather_finished_hand(std::span<Finger> lifted, Fingers down, double hand_mm);

/// Counts double and triple taps, for each hand on its own.
class TapCounter {
public:
    struct Tap {
        Millimetres place;
        Time lifted{};
        std::size_t fingers = 0;
        std::uint32_t count = 1;
    };
    struct Result {
        std::uint32_t count = 1;
        std::optional<Tap> previous; ///< The same hand's, if it was recent enough to matter
    };

    Result add(Fingers fingers, Time now, const Settings& settings);
    void clear() { recent_.clear(); }

private:
    std::vector<Tap> recent_;
};

} // namespace gestured
