#pragma once

#include "protocol/model/frame.hpp"

namespace gestured::client {

/// What libgestured-replay hands an Input: a frame with all that is known of the panel's faults,
/// which `feed` has no room for. One without contacts cancels the fingers that are down.
struct RecordedFrame : Frame {};

} // namespace gestured::client
