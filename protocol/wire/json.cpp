#include "protocol/wire/json.hpp"

#include "protocol/base/text.hpp"
#include "protocol/model/fields.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gestured {
namespace {

/// Six decimals are finer than any panel.
constexpr std::uint64_t millionths = 1'000'000;
constexpr double largest_number = 1e12;

/// Writes straight into room for the largest event, which is several times faster than growing a
/// string. Only text has no bound, so it goes around the buffer.
class JsonObject {
public:
    explicit JsonObject(std::string& out) : out_(out) {}

    template <std::size_t N, typename Value>
    void operator()(const char (&name)[N], const Value& value) {
        *end_++ = std::exchange(separator_, ',');
        *end_++ = '"';
        end_ = std::copy_n(name, N - 1, end_);
        *end_++ = '"';
        *end_++ = ':';
        put(value);
    }

    void finish() {
        *end_++ = '}';
        flush();
    }

private:
    void flush() {
        out_.append(buffer_.data(), end_ - buffer_.data());
        end_ = buffer_.data();
    }

    void put(bool value) {
        end_ = value ? std::copy_n("true", 4, end_) : std::copy_n("false", 5, end_);
    }
    void put(std::uint32_t value) { put(std::uint64_t{value}); }
    void put(std::uint64_t value) { end_ = fmt::format_to(end_, FMT_COMPILE("{}"), value); }

    void put(double value) {
        const auto scaled = static_cast<std::uint64_t>(
            std::llrint(std::min(largest_number, std::abs(value)) * millionths));
        if (value < 0 && scaled != 0)
            *end_++ = '-';
        put(scaled / millionths);
        if (scaled % millionths == 0)
            return;
        // A leading 1 keeps the zeros, and becomes the point.
        char* const point = end_;
        put(millionths + scaled % millionths);
        *point = '.';
        while (end_[-1] == '0')
            --end_;
    }

    void put(std::string_view value) {
        flush();
        append_json_string(out_, value);
    }

    void put(ScreenPoint point) { put(std::span<const double>({point.x, point.y})); }

    template <typename T>
    void put(std::span<const T> values) {
        *end_++ = '[';
        for (const T& value : values) {
            if (&value != values.data())
                *end_++ = ',';
            put(value);
        }
        *end_++ = ']';
    }

    std::string& out_;
    std::array<char, 2048> buffer_;
    char* end_ = buffer_.data();
    char separator_ = '{';
};

template <typename Record>
void append_object(std::string& out, const Record& record) {
    JsonObject object(out);
    for_each_field(record, object);
    object.finish();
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
