#pragma once

// The one reader of the JSON files that users write: configuration, bindings, shapes and scenes.
// They may hold comments and a byte-order mark. Every refusal is an InvalidInput that reads
// `FILE:LINE: devices[0].rotation: WHY`.

#include "protocol/base/error.hpp"

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gestured {

inline constexpr std::size_t max_json_bytes = 1 << 20;
inline constexpr std::size_t max_json_depth = 32;

class JsonFile;

/// A value in a JsonFile, which must outlive it. Reading it as what it is not is refused.
class JsonValue {
public:
    enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

    Kind kind() const;
    /// Its name, if it is a member of an object.
    std::string_view key() const;

    bool boolean() const;
    /// Always finite.
    double number() const;
    double number(double minimum, double maximum) const;
    /// `maximum` is at most 2^53 - 1, past which JSON's numbers are not exact.
    std::uint64_t whole_number(std::uint64_t minimum = 0, std::uint64_t maximum = UINT32_MAX) const;
    /// Valid UTF-8, with no NUL.
    std::string_view string() const;

    /// Which of `words` the string is.
    std::size_t choice(std::span<const std::string_view> words) const;
    /// An array of exactly N numbers.
    template <std::size_t N>
    std::array<double, N> numbers() const {
        std::array<double, N> values{};
        read_numbers(values);
        return values;
    }

    std::vector<JsonValue> elements(std::size_t limit = SIZE_MAX) const;

    /// An object's values, in the file's order.
    std::vector<JsonValue> members() const;
    /// Refuses an object that has any other key.
    void allow_keys(std::initializer_list<std::string_view> keys) const;
    std::optional<JsonValue> find(std::string_view name) const;
    /// Refuses an object that lacks the key.
    JsonValue at(std::string_view name) const;

    /// As it is written: a part of the file's `text`.
    std::string_view source() const;

    /// `FILE:LINE: PATH`
    std::string where() const;
    [[noreturn]] void refuse(std::string_view why) const;

    /// Returns `check()`, putting this value's place before the message of its InvalidInput.
    /// Read the value first, since its own refusals already name the place.
    template <typename Check>
    decltype(auto) blame(Check check) const {
        try {
            return check();
        } catch (const InvalidInput& error) {
            refuse(error.what());
        }
    }

private:
    friend class JsonFile;
    JsonValue(const JsonFile& file, std::uint32_t index) : file_(&file), index_(index) {}

    void expect(Kind wanted) const;
    void read_numbers(std::span<double> values) const;
    std::string path() const;
    template <typename Visit>
    void each_child(Visit visit) const;

    const JsonFile* file_;
    std::uint32_t index_;
};

class JsonFile {
public:
    /// Reads a file or a pipe; "-" is standard input. `max_bytes` is a whole number of MiB.
    static JsonFile read(const std::string& path, std::size_t max_bytes = max_json_bytes);

    /// `name` is for messages.
    /// `first_line` is for a file that holds a value on each line.
    JsonFile(std::string_view name, std::string text, std::size_t first_line = 1);
    JsonFile(const JsonFile&) = delete;
    JsonFile& operator=(const JsonFile&) = delete;

    std::string_view text() const { return text_; }
    JsonValue root() const& { return {*this, 0}; }
    JsonValue root() const&& = delete;

private:
    friend class JsonValue;
    class Builder;

    /// A stretch of `strings_`.
    struct Text {
        std::uint32_t start = 0;
        std::uint32_t size = 0;
    };

    /// Nodes are in the file's order, so a container's contents follow it.
    struct Node {
        JsonValue::Kind kind = JsonValue::Kind::null;
        std::uint32_t end = 0;    ///< The next node that is not inside this one
        std::uint32_t offset = 0; ///< In the file: of a container's bracket, or else `last`
        std::uint32_t last = 0;   ///< The offset of its last byte
        Text key;
        Text string;
        double number = 0;
    };

    std::string_view view(Text text) const { return {strings_.data() + text.start, text.size}; }
    std::string place(std::size_t offset) const;

    std::string name_;
    std::size_t first_line_;
    std::string text_;
    std::string strings_;
    std::vector<Node> nodes_;
};

} // namespace gestured
