#pragma once

#include "protocol/model/device.hpp"
#include "protocol/model/status.hpp"

#include <gestured/event.hpp>

#include <string>

namespace gestured {

/// Appends one JSON object, with no line break.
void append_json(std::string& out, const Event& event);
void append_json(std::string& out, const Device& device);
void append_json(std::string& out, const Status& status);

/// Appends `text`, which is valid UTF-8, as a JSON string that is also safe on a terminal.
void append_json_string(std::string& out, std::string_view text);

} // namespace gestured
