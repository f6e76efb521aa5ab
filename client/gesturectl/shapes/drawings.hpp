#pragma once

// Where `gesturectl shape` gets drawings from. A drawing on a screen is over after a pause.

#include "client/gesturectl/shapes/shapes_file.hpp"
#include "client/gesturectl/verb.hpp"

#include <functional>

namespace gestured::ctl {

/// Returns false when it wants no more.
using TakeDrawing = std::function<bool(const Strokes&)>;

/// From a recording, or from lines of `{"strokes": [[[x, y], ...]]}`; "-" is standard input.
void read_drawings(const std::string& path, const TakeDrawing& take);

/// From the daemon's touchscreens. `prompt` runs once they are being listened to.
void listen_for_drawings(const Globals& globals, const std::function<void()>& prompt,
                         const TakeDrawing& take);

} // namespace gestured::ctl
