#include "protocol/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <locale>

namespace gestured {
namespace {

constexpr std::string_view replacement_character = "\xEF\xBF\xBD";
constexpr std::size_t longest_quotation = 80;

/// sd-bus refuses these along with malformed text.
bool is_character(char32_t code) {
    const bool noncharacter = (code >= 0xFDD0 && code <= 0xFDEF) || (code & 0xFFFE) == 0xFFFE;
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code != 0 && !noncharacter && !surrogate;
}

bool is_control(char32_t code) {
    const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || reorders;
}

/// Calls `visit(code, bytes)` for each character, or with U+FFFD for a byte that starts none.
template <typename Visitor>
void for_each_character(std::string_view text, Visitor visit) {
    const auto& utf8 =
        std::use_facet<std::codecvt<char32_t, char, std::mbstate_t>>(std::locale::classic());
    while (!text.empty()) {
        std::mbstate_t state{};
        char32_t code = 0;
        char32_t* decoded = nullptr;
        const char* next = nullptr;
        utf8.in(state, text.data(), text.data() + text.size(), next, &code, &code + 1, decoded);
        const bool valid = decoded != &code && is_character(code);
        const auto size = valid ? static_cast<std::size_t>(next - text.data()) : 1;
        visit(valid ? code : U'\uFFFD', valid ? text.substr(0, size) : replacement_character);
        text.remove_prefix(size);
    }
}

} // namespace

std::string valid_utf8(std::string_view bytes) {
    std::string text;
    for_each_character(bytes, [&](char32_t, std::string_view character) { text += character; });
    return text;
}

std::string printable(std::string_view bytes) {
    if (std::ranges::all_of(bytes, [](char c) { return c >= ' ' && c <= '~'; }))
        return std::string(bytes);
    std::string text;
    for_each_character(bytes, [&](char32_t code, std::string_view character) {
        if (is_control(code))
            text += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
        else
            text += character;
    });
    return text;
}

std::string quote(std::string_view bytes) {
    return fmt::format("\"{}{}\"", printable(bytes.substr(0, longest_quotation)),
                       bytes.size() > longest_quotation ? "..." : "");
}

} // namespace gestured
