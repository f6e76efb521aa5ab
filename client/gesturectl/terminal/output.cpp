#include "client/gesturectl/terminal/output.hpp"

#include "protocol/base/text.hpp"
#include "protocol/model/names.hpp"
#include "protocol/wire/json.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <iterator>
#include <system_error>

namespace gestured::ctl {
namespace {

[[noreturn]] void throw_write_error() {
    if (errno == EPIPE)
        throw OutputClosed();
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

std::string_view environment_value(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

/// fmt knows which characters take two columns, but tells only by how it pads.
std::size_t columns_of(std::string_view text) {
    const std::size_t room = 2 * text.size();
    return room - (fmt::format("{:<{}}", text, room).size() - text.size());
}

} // namespace

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size())
        throw_write_error();
}

void flush_output() {
    if (std::fflush(stdout) != 0)
        throw_write_error();
}

void note(std::string_view message) {
    std::fprintf(stderr, "gesturectl: %s\n", printable(message).c_str());
}

Paint::Paint(std::FILE* stream)
    : enabled_(isatty(fileno(stream)) && environment_value("NO_COLOR").empty() &&
               environment_value("TERM") != "dumb") {}

std::string Paint::operator()(Style style, std::string_view text) const {
    if (!enabled_ || style == Style::plain)
        return std::string(text);
    return fmt::format("\033[{}m{}\033[0m", static_cast<int>(style), text);
}

Style style_of(Type type) {
    switch (type) {
    case Type::tap: return Style::green;
    case Type::hold: return Style::yellow;
    case Type::swipe: return Style::cyan;
    case Type::pinch: return Style::magenta;
    case Type::touch:
    case Type::idle:
    case Type::active: break;
    }
    return Style::dim;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string describe(const Event& event) {
    if (event.type == Type::idle)
        return fmt::format("no touch for {:.0f} s", in_seconds(event.duration));
    if (event.type == Type::active)
        return "touched again";
    std::string text = counted(event.fingers, "finger");
    if (event.type == Type::tap && event.count > 1)
        text += fmt::format("  count {}", event.count);
    if (event.type == Type::hold)
        text += fmt::format("  {:.2f} s", in_seconds(event.duration));
    if (event.type == Type::swipe && event.direction != Direction::none)
        text += fmt::format("  {}", name_of(event.direction));
    if (event.edge != Edge::none)
        text += fmt::format("  from the {} edge", name_of(event.edge));
    if (event.type == Type::pinch)
        text += fmt::format("  scale {:.2f}  angle {:+.1f}", event.scale, event.angle_deg);
    if (event.has_motion)
        text +=
            fmt::format("  {:.1f} mm  {:.0f} mm/s", length(event.travel), length(event.velocity));
    if (event.after_hold)
        text += "  after a hold";
    if (event.has_position)
        text += fmt::format("  at {:.3f}, {:.3f}", event.position.x, event.position.y);
    if (!event.zone.empty())
        text += fmt::format("  in {}", quote(event.zone.view()));
    return text;
}

void EventPrinter::operator()(std::span<const Event> events) {
    lines_.clear();
    for (const Event& event : events) {
        if (json_)
            append_json(lines_, event);
        else
            lines_ += fmt::format(
                "{:10.3f}  device {}  #{:<4} {} {:<6}  {}", in_seconds(event.time), event.device,
                event.id, paint_(style_of(event.type), fmt::format("{:<5}", name_of(event.type))),
                name_of(event.phase), describe(event));
        lines_ += '\n';
    }
    print(lines_);
}

void Table::add(const std::vector<std::string>& row) {
    std::transform(row.begin(), row.end(), std::back_inserter(rows_.emplace_back()), printable);
}

std::string Table::text(const Paint& paint) const {
    std::vector<std::size_t> widths(rows_.front().size());
    for (const auto& row : rows_)
        for (std::size_t i = 0; i < row.size(); ++i)
            widths.at(i) = std::max(widths.at(i), columns_of(row[i]));

    std::string text;
    for (const auto& row : rows_) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i)
            line += fmt::format("{:<{}}", row[i], i + 1 < row.size() ? widths[i] + 2 : 0);
        text += paint(text.empty() ? Style::bold : Style::plain, line) + '\n';
    }
    return text;
}

} // namespace gestured::ctl
