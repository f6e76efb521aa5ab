#include "protocol/base/json_syntax.hpp"

#include "protocol/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gestured {
namespace {

constexpr std::size_t bytes_shown_each_side = 40;

bool is_in_word(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '+' || c == '-' ||
           c == '.';
}

bool continues_character(char c) {
    return (static_cast<unsigned char>(c) & 0xC0) == 0x80;
}

std::size_t find_curly_quote(std::string_view text) {
    return std::min(
        {text.find("“"), text.find("”"), text.find("„"), text.find("‘"), text.find("’")});
}

/// nlohmann's message without its own name, place and echo of the input.
std::string_view bare_complaint(std::string_view message) {
    const std::size_t dash = message.find(" - ");
    message.remove_prefix(dash != std::string_view::npos ? dash + 3 : message.find("] ") + 2);
    return message.substr(0, std::min(message.find("; last read"), message.find(" parsing '")));
}

/// For `rest` of a line, which starts with nothing that JSON knows.
std::string_view why_no_token(std::string_view rest) {
    if (rest.starts_with('\''))
        return "single quotes; JSON has only double ones";
    if (rest.starts_with('#') || rest.starts_with(';'))
        return "a comment starts with //, and items are parted by commas";
    if (rest.starts_with("\u00A0") || rest.starts_with("\u202F"))
        return "a no-break space, as web pages have; type a plain one";
    if (!rest.empty() && static_cast<unsigned char>(rest.front()) >= 0x80)
        return "a character that is not ASCII, and may be invisible; type it again";
    if (!rest.empty() && std::isalpha(static_cast<unsigned char>(rest.front())) != 0)
        return "a word needs double quotes, unless it is true, false or null";
    return "a character that JSON does not have";
}

std::string marked_line(std::string_view line, std::size_t at) {
    const auto whole_character = [&](std::size_t offset) {
        while (offset > 0 && offset < line.size() && continues_character(line[offset]))
            --offset;
        return offset;
    };
    const std::size_t indent = std::min(line.find_first_not_of(" \t"), at);
    const std::size_t first = whole_character(at - std::min(at - indent, bytes_shown_each_side));
    const std::size_t end = whole_character(std::min(at + bytes_shown_each_side, line.size()));
    const std::string_view before = line.substr(0, at);
    return fmt::format(
        "column {}: {}{}>>>{}{}",
        1 + at - static_cast<std::size_t>(std::ranges::count_if(before, continues_character)),
        first > indent ? "..." : "", printable(before.substr(first)),
        printable(line.substr(at, std::max(end, at) - at)), end < line.size() ? "..." : "");
}

} // namespace

std::size_t token_start(std::string_view text, std::size_t last) {
    std::size_t first = last;
    if (text[last] == '"') {
        // Every quote within a string follows a backslash, and the opening one never does.
        do
            first = first == 0 ? 0 : text.rfind('"', first - 1);
        while (first != 0 && first != text.npos && text[first - 1] == '\\');
    } else if (is_in_word(text[last])) {
        while (first > 0 && is_in_word(text[first - 1]))
            --first;
    }
    return std::min(first, last);
}

SyntaxError explain_syntax_error(std::string_view text, std::size_t offset,
                                 std::string_view complaint) {
    std::string why = printable(bare_complaint(complaint));
    const bool no_token = why.starts_with("invalid literal");
    const bool surplus_value = why.starts_with("unexpected") && why.find(" literal;") != why.npos;
    // The parser stops one byte after a number, and may stop one after a word.
    if (offset > 0 && !is_in_word(text[offset]) && is_in_word(text[offset - 1]) &&
        (why.starts_with("unexpected number") ||
         (no_token && std::string_view(" \t\r\n:,]}").find(text[offset]) != text.npos)))
        --offset;
    if (surplus_value || (no_token && text[offset] != '"'))
        offset = token_start(text, offset);

    const std::size_t start = offset == 0 ? 0 : text.find_last_of("\r\n", offset - 1) + 1;
    const std::string_view line = text.substr(start, text.find_first_of("\r\n", offset) - start);
    std::size_t at = offset - start;
    // One that should have closed a string is noticed only later.
    const std::size_t curly = find_curly_quote(line);
    if (curly == at || (curly < at && (no_token || why.starts_with("invalid string: control")))) {
        why = "curly quotes, as word processors make; type straight ones";
        at = curly;
    } else if (no_token) {
        why = why_no_token(line.substr(at));
    } else if (why.starts_with("unexpected '}'; expected string") ||
               why.starts_with("unexpected ']'; expected '['")) {
        why += " (is there a comma after the last item?)";
    } else if (why.starts_with("unexpected") && !why.starts_with("unexpected end") &&
               (why.ends_with("expected '}'") || why.ends_with("expected ']'"))) {
        why += " (is a comma or a bracket missing before it?)";
    } else if (why.starts_with("invalid string: control") && at == line.size()) {
        why = "a string is not closed on its line";
    } else if (why.starts_with("invalid string: ill-formed")) {
        why = "not UTF-8 text; save the file as UTF-8";
    }
    return {start + at, fmt::format("{}; {}", why, marked_line(line, at))};
}

} // namespace gestured
