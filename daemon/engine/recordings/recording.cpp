#include "daemon/engine/recordings/recording.hpp"

#include "daemon/engine/recordings/scanner.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"

#include <cstring>

namespace gestured {
namespace {

constexpr std::size_t read_buffer_bytes = 4 * max_line_bytes;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
/// Web pages keep indentation with these.
constexpr std::string_view no_break_space = "\xC2\xA0";
/// What a terminal echoes, wherever the output had got to.
constexpr std::string_view echoed_interrupt = "^C";
/// A step back in time that is shorter than this is a driver's jitter, not a clock being set.
constexpr Duration clock_jitter = std::chrono::milliseconds(100);

std::string with_plain_spaces(std::string_view line) {
    std::string text(line);
    for (auto at = text.find(no_break_space); at != text.npos; at = text.find(no_break_space, at))
        text[at] = text[at + 1] = ' ';
    return text;
}

/// Terminals put carriage returns within lines, so they end lines only until a line feed has.
std::size_t end_of_early_line(std::string_view text) {
    constexpr std::string_view longest_ending = "\r\r\n";
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view ending = text.substr(end, longest_ending.size());
    const std::size_t other = ending.find_first_not_of('\r');
    if (other == ending.npos)
        return ending.size() < longest_ending.size() ? text.npos : end;
    return ending[other] == '\n' ? end + other : end;
}

} // namespace

RecordingReader::RecordingReader(std::string name, RecordingFormats formats,
                                 std::string_view expected, Notes note)
    : name_(std::move(name)), formats_(std::move(formats)), expected_(expected),
      note_(std::move(note)), buffer_(read_buffer_bytes) {}

[[gnu::hot]] std::span<char> RecordingReader::space() {
    std::memmove(buffer_.data(), buffer_.data() + start_, end_ - start_);
    end_ -= std::exchange(start_, 0);
    return std::span(buffer_).subspan(end_);
}

[[gnu::hot]] void RecordingReader::supply(std::size_t count) {
    end_ += count;
    input_ended_ = count == 0;
}

[[gnu::hot]] std::size_t RecordingReader::read_from(const InputFile& file) {
    const std::size_t count = file.read(space());
    supply(count);
    return count;
}

inline std::optional<std::string_view> RecordingReader::next_line() {
    const std::string_view waiting(buffer_.data() + start_, end_ - start_);
    const std::size_t length =
        std::min(has_line_feeds_ ? waiting.find('\n') : end_of_early_line(waiting), waiting.size());
    if (length > max_line_bytes)
        refuse(line_ + 1, fmt::format("the line is longer than {} bytes, so this is not {}",
                                      max_line_bytes, expected_));
    if (length == waiting.size() && (!input_ended_ || waiting.empty()))
        return std::nullopt;
    start_ = std::min(start_ + length + 1, end_);
    ++line_;
    has_line_feeds_ = has_line_feeds_ || waiting.substr(length).starts_with('\n');
    return waiting.substr(0, length);
}

[[gnu::hot]] const RawEvent* RecordingReader::next() {
    if (held_back_) {
        event_ = *held_back_;
        held_back_.reset();
        return &event_;
    }
    while (const auto line = next_line()) {
        if (!parse(*line))
            continue;
        if (first_slot_.is_needed() && first_slot_.correct(event_))
            held_back_ = std::exchange(event_, {event_.time, EV_ABS, ABS_MT_SLOT, 0});
        return &event_;
    }
    if (input_ended_ && !std::exchange(ended_, true))
        finish();
    return nullptr;
}

const RawEvent* RecordingReader::next(const InputFile& file) {
    const RawEvent* event = next();
    for (; !event && !ended_; event = next())
        read_from(file);
    return event;
}

[[gnu::hot]] bool RecordingReader::parse(std::string_view line) {
    if (line.starts_with(byte_order_mark))
        line.remove_prefix(byte_order_mark.size());
    line = trimmed(line);
    if (line.starts_with(no_break_space)) {
        respaced_ = with_plain_spaces(line);
        line = trimmed(respaced_);
    }
    if (line.starts_with(echoed_interrupt))
        line = trimmed(line.substr(echoed_interrupt.size()));
    if (line.ends_with(echoed_interrupt))
        line = trimmed(line.substr(0, line.size() - echoed_interrupt.size()));
    if (line.empty())
        return false;

    if (!format_) {
        for (const auto& format : formats_)
            if (!format_ && format->starts_with(line))
                format_ = format.get();
        if (!format_) {
            note_foreign(line);
            return false;
        }
        foreign_.reset();
        foreign_count_ = 0;
    }

    using Line = RecordingFormat::Line;
    Line kind = Line::nothing;
    try {
        kind = format_->parse(line, description_, event_);
    } catch (const InvalidInput& error) {
        refuse(line_, fmt::format("{}: {}", error.what(), quote(line)));
    }
    if (kind == Line::foreign)
        note_foreign(line);
    if (kind == Line::foreign || kind == Line::nothing)
        return false;
    if (foreign_)
        refuse(foreign_->line, "the recording is damaged here: " + foreign_->quotation);

    if (kind == Line::description) {
        if (has_events_)
            refuse(line_, "a second device is described; keep one recording to a file");
        description_line_ = description_line_ ? description_line_ : line_;
        return false;
    }
    if (!std::exchange(has_events_, true))
        accept_description();
    keep_time_running();
    return true;
}

void RecordingReader::note_foreign(std::string_view line) {
    if (line.find('\0') != std::string_view::npos)
        refuse(line_, "not UTF-8 text; unpack the file or save it as UTF-8");
    if (!foreign_)
        foreign_ = {line_, quote(line)};
    if (++foreign_count_ > max_foreign_lines)
        refuse(foreign_->line, fmt::format("not {}: {}", expected_, foreign_->quotation));
}

void RecordingReader::accept_description() {
    if (accepted_)
        return;
    if (!description_line_)
        refuse(line_, "the device's description is missing; it belongs above the events");
    try {
        surface_of(description_);
    } catch (const InvalidInput& error) {
        refuse(description_line_, error.what());
    }
    const InputClass input_class = description_.input_class();
    accepted_ = description_;
    if (input_class != InputClass::touchscreen)
        note_(fmt::format("{}: {} is {}; reading it as a touchscreen", name_,
                          quote(description_.identity.name), noun_for(input_class)));
}

void RecordingReader::accept_description_if_whole() {
    if (!format_ || !format_->has_named_all_axes())
        return;
    for (unsigned code = 0; code < ABS_CNT; ++code)
        if (description_.has(EV_ABS, code) && !description_.axes[code])
            return;
    accept_description();
}

[[gnu::hot]] void RecordingReader::keep_time_running() {
    event_.time += clock_shift_;
    if (event_.time < latest_ - clock_jitter) {
        if (clock_shift_ == Duration::zero())
            note_(fmt::format("{}:{}: the clock was set back; carrying on from where it stood",
                              name_, line_));
        clock_shift_ += latest_ - event_.time;
        if (clock_shift_ > std::chrono::seconds(Scanner::max_seconds))
            refuse(line_, "the times keep running backwards");
    }
    latest_ = event_.time = std::max(event_.time, latest_);
}

void RecordingReader::finish() {
    if (!format_ && !foreign_)
        refuse(1, "the file is empty");
    if (!format_)
        refuse(foreign_->line, fmt::format("not {}: {}", expected_, foreign_->quotation));
    std::optional<std::string> remark;
    try {
        remark = format_->finish(description_);
    } catch (const InvalidInput& error) {
        refuse(line_, error.what());
    }
    if (remark)
        note_(fmt::format("{}: {}", name_, *remark));
    if (!has_events_)
        accept_description();
}

void RecordingReader::refuse(std::size_t line, std::string_view why) const {
    throw InvalidInput("{}:{}: {}", name_, line, why);
}

} // namespace gestured
