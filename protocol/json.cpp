#include "protocol/json.hpp"

#include "protocol/fields.hpp"
#include "protocol/text.hpp"

#include <fmt/compile.h>

#include <cmath>

namespace gestured {
namespace {

/// Formats into a buffer on the stack, which is several times faster than growing a string.
class JsonObject {
public:
    template <std::size_t N, typename Value>
    void operator()(const char (&name)[N], const Value& value) {
        text_.push_back(text_.size() == 0 ? '{' : ',');
        text_.push_back('"');
        text_.append(name, name + N - 1);
        text_.push_back('"');
        text_.push_back(':');
        put(value);
    }

    void finish(std::string& out) {
        text_.push_back('}');
        out.append(text_.data(), text_.size());
    }

private:
    void put(bool value) { text_.append(std::string_view(value ? "true" : "false")); }
    void put(std::uint32_t value) { put(std::uint64_t{value}); }
    void put(std::uint64_t value) {
        fmt::format_to(fmt::appender(text_), FMT_COMPILE("{}"), value);
    }

    /// Six decimals are finer than any panel.
    void put(double value) {
        // Adding zero turns -0 into 0.
        fmt::format_to(fmt::appender(text_), FMT_COMPILE("{}"), std::rint(value * 1e6) / 1e6 + 0.0);
    }

    void put(std::string_view value) {
        std::string quoted;
        append_json_string(quoted, value);
        text_.append(quoted);
    }

    void put(ScreenPoint point) { put(std::span<const double>({point.x, point.y})); }

    template <typename T>
    void put(std::span<const T> values) {
        text_.push_back('[');
        for (const T& value : values) {
            if (&value != values.data())
                text_.push_back(',');
            put(value);
        }
        text_.push_back(']');
    }

    fmt::basic_memory_buffer<char, 1024> text_;
};

template <typename Record>
void append_object(std::string& out, const Record& record) {
    JsonObject object;
    for_each_field(record, object);
    object.finish(out);
}

} // namespace

void append_json(std::string& out, const Event& event) {
    append_object(out, event);
}

void append_json(std::string& out, const Device& device) {
    append_object(out, device);
}

void append_json(std::string& out, const Status& status) {
    append_object(out, status);
}

void append_json_string(std::string& out, std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (c == '"' || c == '\\')
            escaped += '\\';
        escaped += c;
    }
    out += '"';
    // Its escapes are JSON's.
    out += printable(escaped);
    out += '"';
}

} // namespace gestured
