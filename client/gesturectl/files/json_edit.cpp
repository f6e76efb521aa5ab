#include "client/gesturectl/files/json_edit.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>

namespace gestured::ctl {
namespace {

std::size_t start_of(const JsonFile& file, const JsonValue& value) {
    return static_cast<std::size_t>(value.source().data() - file.text().data());
}

std::string_view indentation_at(std::string_view text, std::size_t offset) {
    text.remove_prefix(text.find_last_of("\r\n", offset) + 1);
    return text.substr(0, text.find_first_not_of(" \t"));
}

/// The comma goes straight after the last child, and the item after any comment on that.
std::string appended(const JsonFile& file, const JsonValue& container, std::string_view item) {
    const std::string_view old = file.text();
    const bool is_array = container.kind() == JsonValue::Kind::array;
    const std::vector<JsonValue> children = is_array ? container.elements() : container.members();
    const std::size_t open = start_of(file, container);
    const std::size_t close = open + container.source().size() - 1;
    const std::string_view line_end = old.find("\r\n") != old.npos ? "\r\n" : "\n";
    const std::string margin = std::string(line_end).append(indentation_at(old, open));

    std::string lead = " ";
    if (children.empty() || is_array || container.source().find_first_of("\r\n") != old.npos) {
        const std::size_t last = children.empty() ? open : start_of(file, children.back());
        lead = old.find_first_of("\r\n", open) < last
                   ? std::string(line_end).append(indentation_at(old, last))
                   : margin + "  ";
    }
    std::string text(old);
    if (container.source().size() == 2)
        text.insert(close, margin);
    text.insert(old.find_last_not_of(" \t\r\n", close - 1) + 1, lead.append(item));
    if (!children.empty())
        text.insert(start_of(file, children.back()) + children.back().source().size(), ",");
    return text;
}

} // namespace

JsonFile read_or_empty(const std::string& path, std::size_t max_bytes) {
    if (access(path.c_str(), F_OK) != 0 && errno == ENOENT)
        return {path, "{}\n"};
    return JsonFile::read(path, max_bytes);
}

std::string with_item(const JsonFile& file, std::string_view key, std::string_view item) {
    if (const auto array = file.root().find(key))
        return appended(file, *array, item);
    return with_item({"", with_member(file, file.root(), key, "[]")}, key, item);
}

std::string with_member(const JsonFile& file, const JsonValue& object, std::string_view key,
                        std::string_view value) {
    if (const auto old = object.find(key))
        return std::string(file.text()).replace(start_of(file, *old), old->source().size(), value);
    return appended(file, object, fmt::format("\"{}\": {}", key, value));
}

} // namespace gestured::ctl
