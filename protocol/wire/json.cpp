#include "protocol/wire/json.hpp"

#include "protocol/base/text.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gestured {
namespace {

/// Six decimals are finer than any panel.
constexpr std::uint64_t millionths = 1'000'000;
constexpr double largest_number = 1e12;

/// Writes each field that it is called with into a buffer, which is several times faster than
/// growing a string, and empties the buffer whenever the next piece might not fit.
class FieldWriter {
public:
    explicit FieldWriter(std::string& out) : out_(out) {}

    template <std::size_t N, typename Value>
    void operator()(const char (&name)[N], const Value& value) {
        make_room(N + longest_piece);
        *end_++ = std::exchange(separator_, ',');
        end_ = std::copy_n("\":", 2, std::copy_n(name, N - 1, std::copy_n("\"", 1, end_)));
        put(value);
    }

    void flush() {
        out_.append(buffer_.data(), std::exchange(end_, buffer_.data()) - buffer_.data());
    }

private:
    /// Of a number, with the punctuation around it.
    static constexpr std::size_t longest_piece = 64;

    void make_room(std::size_t bytes) {
        if (std::cmp_less(buffer_.end() - end_, bytes))
            flush();
    }

    void put(bool value) { end_ = fmt::format_to(end_, FMT_COMPILE("{}"), value); }
    void put(std::uint32_t value) { put(std::uint64_t{value}); }
    void put(std::uint64_t value) { end_ = fmt::format_to(end_, FMT_COMPILE("{}"), value); }
    void put(ScreenPoint point) { put(std::span<const double>({point.x, point.y})); }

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
        const bool is_word =
            std::ranges::all_of(value, [](char c) { return c >= 'a' && c <= 'z'; });
        if (is_word)
            out_.append(1, '"').append(value) += '"';
        else
            out_ += json_text(value);
    }

    template <typename T>
    void put(std::span<const T> values) {
        *end_++ = '[';
        for (const T& value : values) {
            make_room(longest_piece);
            if (&value != values.data())
                *end_++ = ',';
            put(value);
        }
        *end_++ = ']';
    }

    std::string& out_;
    std::array<char, 512> buffer_;
    char* end_ = buffer_.data();
    char separator_ = '{';
};

} // namespace

std::string json_text(const Json& json) {
    // printable's escapes are JSON's.
    return printable(json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

Json json_number(double value, int decimals) {
    const double parts = std::pow(10, decimals);
    const double rounded = std::round(value * parts) / parts;
    const bool is_whole = rounded == std::floor(rounded) && std::abs(rounded) < largest_number;
    return is_whole ? Json(static_cast<std::int64_t>(rounded)) : Json(rounded);
}

void append_json(std::string& out, const Event& event) {
    FieldWriter fields(out);
    for_each_field(event, fields);
    fields.flush();
    out += '}';
}

} // namespace gestured
