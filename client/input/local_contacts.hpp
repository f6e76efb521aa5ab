#pragma once

#include "daemon/engine/recognition/recognizer.hpp"

#include <gestured/input.hpp>

namespace gestured::client {

/// Gathers the contacts that a game feeds, one at a time, into frames for a recogniser.
class LocalContacts {
public:
    /// Here and in `configure`, the size and the options must be valid.
    LocalContacts(Millimetres size, const Options& options);
    LocalContacts(const LocalContacts&) = delete;
    LocalContacts& operator=(const LocalContacts&) = delete;

    /// Another size cancels the contacts that are down.
    void configure(Millimetres size, const Options& options);

    /// See Input::feed and Input::advance.
    void feed(Feed what, std::int64_t id, WindowPoint position, std::optional<Time> time);
    void set_time(Time now);

    /// Recognises all that has been fed, up to the present.
    void catch_up();
    void cancel();

    Time now() const;
    /// When `catch_up` will have something to do, on CLOCK_MONOTONIC.
    std::optional<Time> due() const;

    /// The caller clears them.
    std::vector<Event>& events() { return output_.events; }

private:
    struct Down {
        std::int64_t id;
        Millimetres position;
    };

    void restart();
    void land(std::int64_t id, Millimetres position, Time time);
    void add(Contact::Change change, std::size_t slot, Time time);
    void flush();

    Millimetres size_;
    Options options_;
    Output output_;
    Recognizer recognizer_;
    std::vector<std::optional<Down>> slots_;
    std::vector<Contact> frame_;
    Time frame_time_{};
    std::optional<Time> game_time_; ///< Set once the game has given a time
};

} // namespace gestured::client
