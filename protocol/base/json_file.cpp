#include "protocol/base/json_file.hpp"

#include "protocol/base/input_file.hpp"
#include "protocol/base/json_syntax.hpp"
#include "protocol/base/text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace gestured {
namespace {

/// An iterator that shows how far the parser has read, which nlohmann tells only in errors.
struct SharedCursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char** position;

    reference operator*() const { return **position; }
    SharedCursor& operator++() {
        ++*position;
        return *this;
    }
    bool operator==(const SharedCursor& other) const { return *position == *other.position; }
};

} // namespace

/// nlohmann's SAX interface.
class JsonFile::Builder {
public:
    using Kind = JsonValue::Kind;

    explicit Builder(JsonFile& file) : file_(file), position_(file.text_.data()) {}

    void build() {
        const char* end = position_ + file_.text_.size();
        nlohmann::json::sax_parse(SharedCursor{&position_}, SharedCursor{&end}, this,
                                  nlohmann::json::input_format_t::json, /*strict=*/true,
                                  /*ignore_comments=*/true);
    }

    bool null() { return add({.kind = Kind::null}); }
    bool boolean(bool value) { return add({.kind = Kind::boolean, .number = value ? 1.0 : 0.0}); }
    bool number_integer(std::int64_t value) { return add_number(static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) { return add_number(static_cast<double>(value)); }
    bool number_float(double value, const std::string&) { return add_number(value); }
    bool string(const std::string& text) {
        return add({.kind = Kind::string, .string = keep(text)});
    }
    static bool binary(const nlohmann::json::binary_t&) { return false; }
    bool key(const std::string& text) {
        key_ = keep(text);
        return true;
    }
    bool start_array(std::size_t) { return open(Kind::array); }
    bool start_object(std::size_t) { return open(Kind::object); }
    bool end_array() { return close(); }
    bool end_object() {
        refuse_repeated_keys(open_.back());
        return close();
    }

    [[noreturn]] bool parse_error(std::size_t, const std::string&, const std::exception& error) {
        const std::string_view message = error.what();
        if (file_.nodes_.empty() && message.find("unexpected end of input") != message.npos)
            throw InvalidInput("{}: holds no JSON; the least is {{}}", file_.name_);
        const SyntaxError mistake = explain_syntax_error(file_.text_, offset(), message);
        throw InvalidInput("{}: not valid JSON: {}", file_.place(mistake.offset), mistake.message);
    }

private:
    /// Of the last byte read.
    std::uint32_t offset() const {
        return static_cast<std::uint32_t>(std::max(position_ - file_.text_.data() - 1, {}));
    }

    Text keep(const std::string& text) {
        const auto start = static_cast<std::uint32_t>(file_.strings_.size());
        file_.strings_ += text;
        return {start, static_cast<std::uint32_t>(text.size())};
    }

    std::uint32_t count() const { return static_cast<std::uint32_t>(file_.nodes_.size()); }

    bool add(Node node) {
        node.end = count() + 1;
        // The parser has read one byte past a number, unless the file ends with it.
        const bool overshot =
            node.kind == Kind::number && !std::isdigit(static_cast<unsigned char>(position_[-1]));
        node.offset = node.last = offset() - (overshot ? 1 : 0);
        node.key = std::exchange(key_, {});
        file_.nodes_.push_back(node);
        return true;
    }

    bool add_number(double value) { return add({.kind = Kind::number, .number = value}); }

    bool open(Kind kind) {
        if (open_.size() == max_json_depth)
            throw InvalidInput("{}: nested more than {} deep", file_.place(offset()),
                               max_json_depth);
        open_.push_back(count());
        return add({.kind = kind});
    }

    bool close() {
        file_.nodes_[open_.back()].end = count();
        file_.nodes_[open_.back()].last = offset();
        open_.pop_back();
        return true;
    }

    void refuse_repeated_keys(std::uint32_t object) {
        keys_.clear();
        for (std::uint32_t child = object + 1; child < count(); child = file_.nodes_[child].end)
            keys_.emplace_back(file_.view(file_.nodes_[child].key), child);
        std::sort(keys_.begin(), keys_.end());
        for (std::size_t i = 1; i < keys_.size(); ++i)
            if (const auto& [name, node] = keys_[i]; name == keys_[i - 1].first)
                throw InvalidInput("{}: the key {} is given twice",
                                   file_.place(file_.nodes_[node].offset), quote(name));
    }

    JsonFile& file_;
    const char* position_;
    Text key_;
    std::vector<std::uint32_t> open_;
    std::vector<std::pair<std::string_view, std::uint32_t>> keys_;
};

JsonFile JsonFile::read(const std::string& path, std::size_t max_bytes) {
    const InputFile file(path);
    std::string text;
    std::array<char, 16384> block;
    while (const std::size_t count = file.read(block)) {
        text.append(block.data(), count);
        if (text.size() > max_bytes)
            throw InvalidInput("{}: larger than the limit of {} MiB", file.name(), max_bytes >> 20);
    }
    return {file.name(), std::move(text)};
}

JsonFile::JsonFile(std::string_view name, std::string text, std::size_t first_line)
    : name_(printable(name)), first_line_(first_line), text_(std::move(text)) {
    // The parser would take a NUL for the end of the file.
    if (const std::size_t nul = text_.find('\0'); nul != std::string::npos)
        throw InvalidInput("{}: not UTF-8 text; save the file as UTF-8", place(nul));
    Builder(*this).build();
}

std::string JsonFile::place(std::size_t offset) const {
    std::size_t line = first_line_;
    for (std::size_t i = 0; i < offset; ++i)
        line += text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n') ? 1 : 0;
    return fmt::format("{}:{}", name_, line);
}

} // namespace gestured
