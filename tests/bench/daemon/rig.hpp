#pragma once

// Real processes to measure: a private bus, the daemon on it, and frames to write to it.

#include "protocol/base/handle.hpp"

#include <chrono>
#include <string>
#include <vector>

namespace gestured::bench {

using Clock = std::chrono::steady_clock;

/// A program that reads from a pipe, and is ended with its owner.
class Child {
public:
    /// `output`, if given, becomes its standard output.
    explicit Child(const std::vector<std::string>& command, int output = -1);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    void write(std::string_view text) const;
    /// A figure from /proc/PID/status.
    long status(std::string_view key) const;
    std::chrono::nanoseconds cpu_time() const;

private:
    Fd input_;
    pid_t pid_ = 0;
};

/// A dbus-daemon that becomes the session bus of all that connect from now on.
class PrivateBus {
public:
    PrivateBus();

private:
    Fd address_far_end_;
    Fd address_;
    Child broker_;
};

/// `gestured --session --replay -` on a bus of its own, ready for frames.
class Daemon : PrivateBus, public Child {
public:
    Daemon();
};

/// A swipe that never ends, as evemu text.
class EndlessSwipe {
public:
    explicit EndlessSwipe(int fingers);

    static std::string description();
    /// The fingers land and pass the slop; after this every `next` is one update.
    std::string start() const;
    const std::string& next() { return frames_[step_++ % frames_.size()]; }
    std::string lift() const;

private:
    std::string frame(int offset) const;

    int fingers_;
    std::vector<std::string> frames_;
    std::size_t step_ = 0;
};

double quantile(std::vector<double> values, double share);

} // namespace gestured::bench
