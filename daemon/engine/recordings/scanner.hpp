#pragma once

#include <gestured/units.hpp>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

namespace gestured {

inline bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\r';
}

inline std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_blank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back()))
        text.remove_suffix(1);
    return text;
}

/// Editors and web pages turn spaces into tabs.
inline std::string without_tabs(std::string_view line) {
    std::string text(line);
    std::ranges::replace(text, '\t', ' ');
    return text;
}

/// Takes the fields of one line from left to right, skipping blanks. A call that returns false
/// has taken nothing.
class Scanner {
public:
    /// Leaves room to add and subtract times.
    static constexpr std::uint64_t max_seconds = 999'999'999'999;

    explicit Scanner(std::string_view text) : next_(text.begin()), end_(text.end()) {
        skip_blanks();
    }

    std::string_view rest() const { return {next_, end_}; }
    std::string_view unquoted_rest() const {
        const std::string_view text = rest();
        const bool quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
        return quoted ? text.substr(1, text.size() - 2) : text;
    }
    bool at_end() const { return next_ == end_; }
    bool at_end_or_comment() const { return at_end() || *next_ == '#'; }

    bool word(std::string_view expected) {
        return rest().starts_with(expected) && advance_to(next_ + expected.size());
    }

    /// Skips to the end of the first `marker`.
    bool past(std::string_view marker) {
        const std::size_t found = rest().find(marker);
        return found != std::string_view::npos && advance_to(next_ + found + marker.size());
    }

    /// Leading zeros do not mean octal.
    template <typename Integer>
    bool decimal(Integer& value) {
        return accept(std::from_chars(next_, end_, value, 10));
    }

    template <typename Integer>
    bool hex(Integer& value) {
        return accept(std::from_chars(next_, end_, value, 16));
    }

    bool real(double& value) { return accept(std::from_chars(next_, end_, value)); }

    /// Seconds with a decimal fraction.
    bool seconds(Time& time) {
        std::uint64_t whole = 0;
        auto [digit, error] = std::from_chars(next_, end_, whole);
        if (error != std::errc() || whole > max_seconds || digit == end_ || *digit != '.')
            return false;
        std::uint64_t microseconds = whole;
        int places = 6;
        for (++digit; digit != end_ && *digit >= '0' && *digit <= '9'; ++digit)
            if (places-- > 0)
                microseconds = microseconds * 10 + static_cast<unsigned>(*digit - '0');
        for (; places > 0; --places)
            microseconds *= 10;
        time = Time(microseconds);
        return advance_to(digit);
    }

private:
    void skip_blanks() {
        while (next_ != end_ && is_blank(*next_))
            ++next_;
    }

    bool advance_to(const char* position) {
        next_ = position;
        skip_blanks();
        return true;
    }

    bool accept(std::from_chars_result result) {
        return result.ec == std::errc() && advance_to(result.ptr);
    }

    const char* next_;
    const char* end_;
};

} // namespace gestured
