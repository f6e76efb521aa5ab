#pragma once

#include "protocol/model/settings.hpp"

#include <array>

namespace gestured {

/// The velocity of a point: the slope of a least-squares line through its recent samples.
class VelocityFit {
public:
    void clear() { oldest_ = next_; }
    void add(Time time, Millimetres position, const Settings& settings);
    MillimetresPerSecond at(Time now, const Settings& settings) const;

private:
    struct Sample {
        Time time{};
        Millimetres position;
    };

    /// The sums that give the line, kept running so that the cost does not grow with the rate.
    struct Sums {
        Time origin{};
        double count = 0;
        double t = 0;
        double tt = 0;
        Millimetres p;
        Millimetres tp;

        /// A weight of -1 takes the sample out again.
        void add(const Sample& sample, double weight = 1);
        MillimetresPerSecond slope() const;
    };

    MillimetresPerSecond slope_after_silence(Time now, const Settings& settings) const;
    const Sample& sample(std::size_t number) const { return ring_[number % ring_.size()]; }

    /// The longest `velocity_ms` at 240 Hz.
    std::array<Sample, 64> ring_{};
    std::size_t oldest_ = 0;
    std::size_t next_ = 0;
    Sums sums_;
};

} // namespace gestured
