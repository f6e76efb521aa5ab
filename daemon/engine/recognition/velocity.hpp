#pragma once

#include "protocol/model/settings.hpp"

namespace gestured {

/// The velocity of a point, from two running averages of its steps. The steady one spans
/// `velocity_ms` and the quick one a third of that. Their difference shows how far the quick one
/// still trails.
class Velocity {
public:
    /// The point has come by `step` in `interval`, at `now`.
    void add(Time now, Duration interval, Millimetres step, const Settings& settings);

    /// It fades while no step comes, since a resting finger sends nothing.
    MillimetresPerSecond at(Time now, const Settings& settings) const;
    /// The same, but zero if it opposes the steady average: a pad peels off backwards.
    MillimetresPerSecond at_lift(Time now, const Settings& settings) const;
    MillimetresPerSecond steady_at(Time now) const { return steady_.mean * share_left(now); }

private:
    struct Average {
        MillimetresPerSecond mean;
        double weight = 0; ///< Nears 1 once the span is full of steps

        void add(MillimetresPerSecond velocity, double kept) {
            weight = weight * kept + (1 - kept);
            mean += (velocity - mean) * ((1 - kept) / weight);
        }
    };

    double share_left(Time now) const;

    Average quick_;
    Average steady_;
    Time stepped_{};
    Duration interval_{};
};

} // namespace gestured
