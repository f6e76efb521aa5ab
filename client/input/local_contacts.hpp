#pragma once

#include "client/input/fed_clock.hpp"
#include "client/input/fed_frames.hpp"
#include "daemon/engine/recognition/idle.hpp"
#include "daemon/engine/recognition/recognizer.hpp"

#include <gestured/input.hpp>

namespace gestured::client {

/// Runs a recogniser on the contacts that a game feeds.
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
    /// See RecordedFrame.
    void feed(const Frame& frame);
    void advance(Time now) { set_time(now, FedClock::Given::for_frame); }

    /// Recognises all that has been fed, up to the present. With `stepwise` it may stop after a
    /// landing, so that the game can claim that finger first: it then returns false, and `resume`
    /// goes on in the same way.
    bool catch_up(bool stepwise = false);
    bool resume(bool stepwise = true);
    void cancel();

    void exclude(std::uint64_t touch) { recognizer_.exclude(Time::min(), touch); }

    /// From now on no id is one that the daemon uses.
    void avoid_daemons_ids();

    Thresholds thresholds() const;
    Time now() const { return clock_.now(); }
    /// When `catch_up` will have something to do, on CLOCK_MONOTONIC.
    std::optional<Time> due() const;

    /// The caller clears them.
    std::vector<Event>& events() { return output_.events; }

    FeedWatcher watcher;

private:
    struct Down {
        std::int64_t id;
        Millimetres position;
    };

    void set_time(Time time, FedClock::Given given);
    IdleReporter& idle_from(Time time);
    std::vector<Contact> reject_all();
    void restart();
    void flush();
    void recognise(const Frame& frame);

    Millimetres size_;
    Options options_;
    Output output_;
    Recognizer recognizer_;
    std::optional<IdleReporter> idle_; ///< If asked for, while fed contacts are heard on one clock
    std::vector<std::optional<Down>> slots_;
    FedClock clock_;
    FedFrames frames_;
    std::vector<FedContact> watched_;
};

} // namespace gestured::client
