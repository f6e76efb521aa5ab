// Whether fingers that land later belong with those that are down.
#pragma once

#include "daemon/engine/recognition/finger.hpp"
#include "daemon/engine/recognition/trace.hpp"

namespace gestured {

/// What shows that these fingers only rest on the screen, if they do.
std::optional<Measurement> sign_of_resting(Fingers fingers, Time now, Millimetres screen,
                                           const Settings& settings);

/// What shows that fingers which were set aside have begun to move with the later ones.
std::optional<Measurement> sign_of_following(Fingers resting, Fingers later, Millimetres screen,
                                             const Settings& settings);

/// How long later fingers have to stay before they may cancel the gesture of `earlier`. The less
/// they look like a part of it, the longer.
Duration Settings::* wait_before_joining(Fingers earlier, Fingers later, const Settings& settings);

/// For fingers that lift before that wait is over: whether they made one flick, quick pinch or tap.
bool came_together(Fingers earlier, Fingers later, Time now, const Settings& settings);

} // namespace gestured
