#pragma once

// Recording and replaying a game's input in its own process, to test it with no daemon and no
// screen. This is a library of its own: pkg-config gestured-replay.

#include <gestured/input.hpp>

namespace gestured {

/// A recording from a Recorder, gesturectl record, evemu-record, libinput record or evtest.
///
///     Replay replay("level1.evemu");
///     while (replay.play(input, 16ms))
///         input.dispatch();
class GESTURED_EXPORT Replay {
public:
    /// Reads it whole. Throws std::invalid_argument, naming the file and line, if it cannot.
    explicit Replay(const std::string& path);
    Replay(Replay&&) noexcept;
    Replay& operator=(Replay&&) noexcept;
    ~Replay();

    /// Feeds the next `step` of it, and returns false once there was none left. It never waits.
    ///
    /// The recorded panel stands for the window, so this sets the input's `source` to local and its
    /// `window_mm`, and keeps it to the recording's clock, which starts at 0. Fingers that are
    /// still down at the end are cancelled; if none is, it plays on for a second.
    bool play(Input& input, Duration step);

    Millimetres size() const;
    /// From its first contact to its last.
    Duration length() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

/// Writes the contacts that are fed to an Input and count, as evemu, from now until it is
/// destroyed. It takes the Input's `watch_feed`, and may outlive it.
///
/// Touches can spell out passwords, so only its owner may read the file. Each frame is written as
/// it is dispatched, so the file is whole after a crash.
class GESTURED_EXPORT Recorder {
public:
    /// Throws std::system_error if the file exists or cannot be made.
    Recorder(Input& input, const std::string& path);
    Recorder(Recorder&&) noexcept = default;
    Recorder& operator=(Recorder&&) noexcept = default;

    /// Stops. Throws std::system_error if a frame could not be written; the file ends before it.
    void finish();

private:
    class Impl;
    std::shared_ptr<Impl> impl_;
};

} // namespace gestured
