#pragma once

#include "daemon/input/recording.hpp"

namespace gestured {

/// What evemu-record writes, in every version.
std::unique_ptr<RecordingFormat> evemu_format();

} // namespace gestured
