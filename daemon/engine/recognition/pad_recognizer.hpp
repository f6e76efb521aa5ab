#pragma once

#include "daemon/engine/recognition/reporter.hpp"
#include "protocol/model/pad_gesture.hpp"

namespace gestured {

/// Puts the gestures that libinput found on one touchpad in a subscription's terms. It is as pure
/// as Recognizer, and is used in the same way.
class PadRecognizer {
public:
    PadRecognizer(Output& output, std::uint32_t device, const Options& options);

    /// A touchpad has no thresholds, zones or rotation. The rest applies from the next gesture.
    void configure(const Settings& settings, const Options& options);

    /// Gestures whose beginning it did not see are ignored.
    void feed(const PadGesture& step);

    std::optional<Time> deadline() const;
    void advance(Time now);
    void cancel(Time now);

private:
    enum class State { idle, resting, active };

    void begin(const PadGesture& step);
    void close(Phase phase);
    const Settings& settings() const { return next_audience_.settings; }

    Reporter reporter_;
    Audience next_audience_;
    State state_ = State::idle;
    Gesture gesture_;
    Velocity velocity_;
    Time moved_{};
    Time now_ = Time::min();
    std::optional<Time> hold_cancelled_;
};

} // namespace gestured
