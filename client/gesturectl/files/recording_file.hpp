#pragma once

#include "client/gesturectl/verb.hpp"
#include "daemon/engine/recordings/recording.hpp"

namespace gestured::ctl {

/// Shows how far a long file has been read, if standard error is a terminal.
class Progress {
public:
    explicit Progress(const InputFile& file);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { erase(); }

    /// 0 is the end.
    void add(std::size_t bytes);
    /// Before anything else is written to the terminal.
    void erase();

private:
    std::optional<std::size_t> total_;
    std::size_t done_ = 0;
    std::optional<Time> next_showing_; ///< None if it is never shown
    bool showing_ = false;
};

/// The recording that a verb was given, in any format.
class RecordingFile {
public:
    /// `device` chooses among several in one file.
    RecordingFile(const std::string& path, const std::optional<std::string>& device)
        : RecordingFile(InputFile(path), device, "") {}
    /// `head` has been read already, and is a line's length at most.
    RecordingFile(InputFile file, const std::optional<std::string>& device, std::string_view head);

    /// Reads as far as the first event, or in a stream no further than it must.
    const Description& read_description();

    /// After that: the next event, or null at the end. `idle()` comes before each wait for a pipe.
    template <typename Idle>
    const RawEvent* next(Idle idle) {
        const RawEvent* event = first_ ? std::exchange(first_, nullptr) : reader_.next();
        for (; !event && !reader_.ended(); event = reader_.next()) {
            if (is_stream_)
                idle();
            progress_.add(reader_.read_from(file_));
        }
        return event;
    }

    const InputFile& file() const { return file_; }
    void erase_progress() { progress_.erase(); }

private:
    InputFile file_;
    bool is_stream_;
    Progress progress_;
    RecordingReader reader_;
    const RawEvent* first_ = nullptr;
};

Argument recording_argument(std::string& path);
Argument recorded_device_argument(std::optional<std::string>& device);

} // namespace gestured::ctl
