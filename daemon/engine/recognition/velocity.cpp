#include "daemon/engine/recognition/velocity.hpp"

namespace gestured {
namespace {

/// Panels report a lift up to this long after the last movement.
constexpr Duration lift_delay = std::chrono::milliseconds(40);
/// The sums are made afresh this often, before rounding errors can build up in them.
constexpr Duration sums_lifetime = std::chrono::seconds(2);

} // namespace

/// Times are whole microseconds, so their sums are exact.
void VelocityFit::Sums::add(const Sample& sample, double weight) {
    const auto time = static_cast<double>((sample.time - origin).count());
    count += weight;
    t += weight * time;
    tt += weight * time * time;
    p += sample.position * weight;
    tp += sample.position * (weight * time);
}

MillimetresPerSecond VelocityFit::Sums::slope() const {
    const double spread = count * tt - t * t;
    // One instant has no slope.
    if (spread < 1)
        return {};
    const Millimetres per_second = (tp * count - p * t) * (1e6 / spread);
    return {per_second.x, per_second.y};
}

void VelocityFit::add(Time time, Millimetres position, const Settings& settings) {
    while (oldest_ != next_ &&
           (time - sample(oldest_).time > settings.velocity_ms || next_ - oldest_ == ring_.size()))
        sums_.add(sample(oldest_++), -1);
    if (oldest_ == next_ || time - sums_.origin > sums_lifetime) {
        sums_ = {.origin = time};
        for (std::size_t number = oldest_; number != next_; ++number)
            sums_.add(sample(number));
    }
    sums_.add(ring_[next_++ % ring_.size()] = {time, position});
}

MillimetresPerSecond VelocityFit::at(Time now, const Settings& settings) const {
    if (next_ - oldest_ < 2)
        return {};
    const MillimetresPerSecond velocity =
        now == sample(next_ - 1).time ? sums_.slope() : slope_after_silence(now, settings);
    return length(velocity) < settings.still_mm_s ? MillimetresPerSecond{} : velocity;
}

MillimetresPerSecond VelocityFit::slope_after_silence(Time now, const Settings& settings) const {
    const Sample& newest = sample(next_ - 1);
    const Duration silence = now - newest.time;
    if (silence >= settings.velocity_ms)
        return {};

    Sums sums = sums_;
    for (std::size_t number = oldest_; now - sample(number).time > settings.velocity_ms; ++number)
        sums.add(sample(number), -1);
    // A resting finger sends nothing, so a long silence is itself a sample.
    if (silence > lift_delay && silence > 2 * (newest.time - sample(next_ - 2).time))
        sums.add({now, newest.position});
    return sums.slope();
}

} // namespace gestured
