#pragma once

// Changes to a JSON file that a user keeps, which leave its comments and layout alone. Each
// returns the file's new text.

#include "protocol/base/json_file.hpp"

namespace gestured::ctl {

/// The text of the file, or an empty object if there is none yet.
JsonFile read_or_empty(const std::string& path, std::size_t max_bytes = max_json_bytes);

/// Adds `item` to the array `key` of the file's outermost object, making that if need be.
std::string with_item(const JsonFile& file, std::string_view key, std::string_view item);

/// Sets or adds a member of `object`. `key` needs no escapes.
std::string with_member(const JsonFile& file, const JsonValue& object, std::string_view key,
                        std::string_view value);

} // namespace gestured::ctl
