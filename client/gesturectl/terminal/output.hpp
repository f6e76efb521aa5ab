#pragma once

// How every verb talks: data to standard output, messages to standard error.

#include "protocol/base/clock.hpp"

#include <gestured/event.hpp>

#include <cstdio>
#include <exception>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gestured::ctl {

/// Nobody reads standard output any more. gesturectl then exits quietly, with status 0.
class OutputClosed : public std::exception {};

/// Buffered writes to standard output, which is flushed once more when the verb returns. Both
/// throw OutputClosed on a closed pipe, and std::system_error on a full disk.
void print(std::string_view text);
void flush_output();

/// Writes "gesturectl: MESSAGE" as one printable line on standard error.
void note(std::string_view message);

/// The values are the terminal's codes.
enum class Style { plain = 0, bold = 1, dim = 2, red = 31, green, yellow, blue, magenta, cyan };

/// Colours text if the stream is a terminal, unless NO_COLOR is set or TERM is "dumb".
class Paint {
public:
    /// Never colours.
    Paint() = default;
    explicit Paint(std::FILE* stream);

    std::string operator()(Style style, std::string_view text) const;

private:
    bool enabled_ = false;
};

Style style_of(Type type);

/// "1 finger", "2 fingers"
std::string counted(std::size_t count, std::string_view noun);

/// What an event is and how far it got, for people: "3 fingers  left  42.0 mm  at 0.31, 0.50".
std::string describe(const Event& event);

/// Prints events a line each, as JSON or in columns for people.
class EventPrinter {
public:
    explicit EventPrinter(bool json) : json_(json) {}

    void operator()(std::span<const Event> events);

private:
    bool json_;
    Paint paint_{stdout};
    std::string lines_;
};

/// Aligned columns under a heading. Cells may be outside text.
class Table {
public:
    explicit Table(const std::vector<std::string>& heading) { add(heading); }

    void add(const std::vector<std::string>& row);
    std::string text(const Paint& paint) const;

private:
    std::vector<std::vector<std::string>> rows_;
};

} // namespace gestured::ctl
