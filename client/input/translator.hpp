#pragma once

#include "client/input/mapping.hpp"

namespace gestured::client {

/// Puts the events of one gesture or touch into the game's coordinates, each with its change since
/// the one before.
class Translator {
public:
    /// Comes before the `take` of a gesture's first event.
    void restart(const Event& first);
    void take(const Event& raw, const Mapping& mapping);

    InputEvent event;

private:
    ScreenPoint last_position_;
    ScreenPoint screens_per_mm_;
};

} // namespace gestured::client
