#pragma once

#include <string>
#include <string_view>

namespace gestured {

/// Bytes as UTF-8 that D-Bus and JSON accept: whatever is not a character becomes U+FFFD.
std::string valid_utf8(std::string_view bytes);

/// Outside text for a terminal, the journal or XML: valid UTF-8 with control and
/// direction-changing characters written as escapes.
std::string printable(std::string_view bytes);

/// `printable` in double quotes, shortened if long, for a message.
std::string quote(std::string_view bytes);

} // namespace gestured
