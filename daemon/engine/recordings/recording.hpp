#pragma once

#include "daemon/engine/evdev/description.hpp"
#include "daemon/engine/recordings/first_slot.hpp"
#include "protocol/base/input_file.hpp"

#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace gestured {

inline constexpr std::size_t max_line_bytes = 16384;
/// Of shell prompts and the like, above or below a recording.
inline constexpr std::size_t max_foreign_lines = 1000;

/// The grammar of one kind of recording. Lines come trimmed, and are never empty.
class RecordingFormat {
public:
    virtual ~RecordingFormat() = default;

    enum class Line {
        nothing, ///< A comment, or something of no use here
        description,
        event,
        /// Not of this format, or cut short. That is damage unless the recording ends here.
        foreign,
    };

    /// Whether a recording of this format starts with this line.
    virtual bool starts_with(std::string_view line) const = 0;
    /// Fills in `description` or `event`. Throws InvalidInput for a line that is damaged.
    virtual Line parse(std::string_view line, Description& description, RawEvent& event) = 0;
    /// Whether every axis has been named, though maybe not yet given its range.
    virtual bool has_named_all_axes() const { return false; }
    /// The input is over. Returns what else the user should know, or throws InvalidInput.
    virtual std::optional<std::string> finish(Description&) { return std::nullopt; }
};

using RecordingFormats = std::vector<std::unique_ptr<RecordingFormat>>;

/// Reads a recording in constant memory, however its bytes are cut up. Every refusal is an
/// InvalidInput that names the file and line.
class RecordingReader {
public:
    using Notes = std::function<void(std::string_view)>;

    /// `expected` says what the file should have been. `note` hears of oddities that are no error.
    RecordingReader(std::string name, RecordingFormats formats, std::string_view expected,
                    Notes note);

    /// When `next` has returned null: write more input to `space`, then say how much, or 0 at the
    /// end.
    std::span<char> space();
    void supply(std::size_t count);
    /// Both, with one read. Returns the count.
    std::size_t read_from(const InputFile& file);

    /// The next event, or null if the input so far holds no more. Time never runs backwards.
    const RawEvent* next();
    /// The same, reading as needed: null at the end.
    const RawEvent* next(const InputFile& file);
    bool ended() const { return ended_; }

    /// That of a touch device, by the first event or the end.
    const Description* description() const { return accepted_ ? &*accepted_ : nullptr; }
    /// For a live stream: does not wait for an event if every axis has been described.
    void accept_description_if_whole();

private:
    std::optional<std::string_view> next_line();
    bool parse(std::string_view line);
    void note_foreign(std::string_view line);
    void accept_description();
    void keep_time_running();
    void finish();
    [[noreturn]] void refuse(std::size_t line, std::string_view why) const;

    std::string name_;
    RecordingFormats formats_;
    std::string_view expected_;
    Notes note_;
    RecordingFormat* format_ = nullptr;

    std::vector<char> buffer_;
    std::size_t start_ = 0;
    std::size_t end_ = 0;
    bool input_ended_ = false;
    bool ended_ = false;
    std::size_t line_ = 0;
    bool has_line_feeds_ = false;
    std::string respaced_; ///< The current line, if it had no-break spaces

    struct Foreign {
        std::size_t line;
        std::string quotation;
    };
    std::optional<Foreign> foreign_; ///< The first since the last line that was understood
    std::size_t foreign_count_ = 0;

    Description description_;
    std::size_t description_line_ = 0;
    std::optional<Description> accepted_; ///< No later line changes this one
    bool has_events_ = false;

    RawEvent event_;
    FirstSlot first_slot_;
    std::optional<RawEvent> held_back_; ///< Follows an event that the recording left out
    Time latest_{};
    Duration clock_shift_{};
};

} // namespace gestured
