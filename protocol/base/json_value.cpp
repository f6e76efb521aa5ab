#include "protocol/base/json_file.hpp"
#include "protocol/base/json_syntax.hpp"
#include "protocol/base/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace gestured {
namespace {

constexpr std::array json_kind_names{"null",     "true or false", "a number",
                                     "a string", "an array",      "an object"};

/// Users keep several of these files, and put keys into the wrong one.
std::string_view home_of(std::string_view key) {
    const auto is_one_of = [&](std::initializer_list<std::string_view> keys) {
        return std::ranges::find(keys, key) != keys.end();
    };
    if (is_one_of({"bindings", "zones", "touchpads"}))
        return "at the top of the bindings file, gestured-bindings.json(5)";
    if (is_one_of({"on", "run", "repeat_mm"}))
        return "in one of the \"bindings\" of the bindings file, gestured-bindings.json(5)";
    if (is_one_of({"gestures", "devices", "trusted_users"}))
        return "at the top of the daemon's configuration, gestured.json(5)";
    if (is_one_of({"match", "size_mm", "calibration"}))
        return "in one of the \"devices\" of the daemon's configuration, gestured.json(5)";
    if (key == "rotation")
        return "in one of the \"devices\" of gestured.json(5), or at the top of the bindings file";
    if (is_one_of({"targets", "swings"}))
        return "at the top of a scene, for 'gesturectl sweep'";
    return key == "shapes" ? "at the top of shapes.json, beside the bindings file" : "";
}

} // namespace

template <typename Visit>
void JsonValue::each_child(Visit visit) const {
    const auto& nodes = file_->nodes_;
    for (std::uint32_t child = index_ + 1; child < nodes[index_].end; child = nodes[child].end)
        visit(JsonValue(*file_, child));
}

JsonValue::Kind JsonValue::kind() const {
    return file_->nodes_[index_].kind;
}

std::string_view JsonValue::key() const {
    return file_->view(file_->nodes_[index_].key);
}

void JsonValue::expect(Kind wanted) const {
    if (kind() != wanted)
        refuse(fmt::format("must be {}, not {}", json_kind_names[static_cast<std::size_t>(wanted)],
                           json_kind_names[static_cast<std::size_t>(kind())]));
}

bool JsonValue::boolean() const {
    expect(Kind::boolean);
    return file_->nodes_[index_].number != 0;
}

double JsonValue::number() const {
    expect(Kind::number);
    return file_->nodes_[index_].number;
}

double JsonValue::number(double minimum, double maximum) const {
    const double value = number();
    if (value < minimum || value > maximum)
        refuse(fmt::format("is {}, but must be from {} to {}", value, minimum, maximum));
    return value;
}

std::uint64_t JsonValue::whole_number(std::uint64_t minimum, std::uint64_t maximum) const {
    const double value = number(static_cast<double>(minimum), static_cast<double>(maximum));
    if (value != std::floor(value))
        refuse(fmt::format("is {}, but must be a whole number", value));
    return static_cast<std::uint64_t>(value);
}

std::string_view JsonValue::string() const {
    expect(Kind::string);
    const std::string_view text = file_->view(file_->nodes_[index_].string);
    if (text.find('\0') != std::string_view::npos)
        refuse("must not hold a NUL character");
    return text;
}

std::size_t JsonValue::choice(std::span<const std::string_view> words) const {
    const auto found = std::find(words.begin(), words.end(), string());
    if (found == words.end())
        refuse(
            fmt::format("is {}, but must be one of {}", quote(string()), fmt::join(words, ", ")));
    return static_cast<std::size_t>(found - words.begin());
}

void JsonValue::read_numbers(std::span<double> values) const {
    // As many nodes as numbers: a nested container is refused as not being a number.
    if (kind() != Kind::array || file_->nodes_[index_].end - index_ - 1 != values.size())
        refuse(fmt::format("must be an array of {} numbers", values.size()));
    auto next = values.begin();
    each_child([&](JsonValue element) { *next++ = element.number(); });
}

std::vector<JsonValue> JsonValue::elements(std::size_t limit) const {
    expect(Kind::array);
    std::vector<JsonValue> values;
    each_child([&](JsonValue element) {
        if (values.size() == limit)
            refuse(fmt::format("has more than the limit of {} items", limit));
        values.push_back(element);
    });
    return values;
}

std::vector<JsonValue> JsonValue::members() const {
    expect(Kind::object);
    std::vector<JsonValue> values;
    each_child([&](JsonValue member) { values.push_back(member); });
    return values;
}

void JsonValue::allow_keys(std::initializer_list<std::string_view> keys) const {
    expect(Kind::object);
    each_child([&](JsonValue member) {
        if (std::find(keys.begin(), keys.end(), member.key()) != keys.end())
            return;
        const std::string_view home = home_of(member.key());
        member.refuse(fmt::format("unknown key{}{}; the keys here are {}",
                                  home.empty() ? "" : ", which belongs ", home,
                                  fmt::join(keys.begin(), keys.end(), ", ")));
    });
}

std::optional<JsonValue> JsonValue::find(std::string_view name) const {
    expect(Kind::object);
    std::optional<JsonValue> found;
    each_child([&](JsonValue member) {
        if (member.key() == name)
            found = member;
    });
    return found;
}

JsonValue JsonValue::at(std::string_view name) const {
    if (const auto value = find(name))
        return *value;
    refuse(fmt::format("the key \"{}\" is missing", name));
}

std::string JsonValue::path() const {
    constexpr std::size_t longest_key = 80;
    const auto& nodes = file_->nodes_;
    std::string text;
    for (std::uint32_t parent = 0; parent != index_;) {
        std::uint32_t child = parent + 1;
        std::size_t position = 0;
        for (; nodes[child].end <= index_; ++position)
            child = nodes[child].end;
        if (nodes[parent].kind == Kind::array)
            text += fmt::format("[{}]", position);
        else
            text += fmt::format("{}{}", text.empty() ? "" : ".",
                                printable(file_->view(nodes[child].key).substr(0, longest_key)));
        parent = child;
    }
    return text;
}

std::string_view JsonValue::source() const {
    const auto& node = file_->nodes_[index_];
    const std::size_t first =
        node.offset == node.last ? token_start(file_->text_, node.last) : node.offset;
    return file_->text().substr(first, node.last + 1 - first);
}

std::string JsonValue::where() const {
    const std::string place = file_->place(file_->nodes_[index_].offset);
    return index_ == 0 ? place : fmt::format("{}: {}", place, path());
}

void JsonValue::refuse(std::string_view why) const {
    throw InvalidInput("{}: {}", where(), why);
}

} // namespace gestured
