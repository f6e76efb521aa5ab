#pragma once

#include <string>
#include <string_view>

namespace gestured {

/// Where the string, number or word that ends with the byte at `last` starts.
std::size_t token_start(std::string_view text, std::size_t last);

struct SyntaxError {
    std::size_t offset;
    std::string message; ///< The cause, and the line with a mark at the column
};

/// Puts nlohmann's `complaint` in the writer's terms. `offset` is of the last byte that it read.
SyntaxError explain_syntax_error(std::string_view text, std::size_t offset,
                                 std::string_view complaint);

} // namespace gestured
