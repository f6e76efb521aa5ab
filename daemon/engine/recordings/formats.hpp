#pragma once

// The recordings that bug reports contain.

#include "daemon/engine/recordings/recording.hpp"

namespace gestured {

/// What evemu-record writes, in every version.
std::unique_ptr<RecordingFormat> evemu_format();
/// These write its version 1.3.
void append_evemu(std::string& out, const Description& description);
void append_evemu(std::string& out, const RawEvent& event);

/// What evtest prints.
std::unique_ptr<RecordingFormat> evtest_format();

/// What `libinput record` writes. Of several devices it takes the first touchscreen with events,
/// or the one whose name or node fits the pattern `device`.
std::unique_ptr<RecordingFormat> libinput_record_format(std::optional<std::string> device);

/// A reader of all three, which tells them apart by their first lines.
RecordingReader reader_of_any_format(const std::string& name, std::optional<std::string> device,
                                     RecordingReader::Notes note);

} // namespace gestured
