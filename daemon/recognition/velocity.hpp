#pragma once

#include "protocol/settings.hpp"

#include <array>

namespace gestured {

/// The velocity of a point: the slope of a least-squares line through its recent samples.
class VelocityFit {
public:
    void clear() { count_ = 0; }
    void add(Time time, Millimetres position);
    MillimetresPerSecond at(Time now, const Settings& settings) const;

private:
    struct Sample {
        double seconds;
        Millimetres position;
    };

    /// `age` 0 is the newest.
    const Sample& sample(std::size_t age) const { return ring_[(count_ - 1 - age) % ring_.size()]; }

    /// The longest `velocity_ms` at 240 Hz.
    std::array<Sample, 64> ring_{};
    std::size_t count_ = 0;
    Time origin_{}; ///< Keeps the seconds small, and results the same for any clock origin
};

} // namespace gestured
