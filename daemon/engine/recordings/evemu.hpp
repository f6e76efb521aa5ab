#pragma once

#include "daemon/engine/recordings/recording.hpp"

namespace gestured {

/// What evemu-record writes, in every version.
std::unique_ptr<RecordingFormat> evemu_format();

} // namespace gestured
