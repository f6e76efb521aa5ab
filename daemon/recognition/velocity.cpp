#include "daemon/recognition/velocity.hpp"

#include <algorithm>

namespace gestured {
namespace {

/// Panels report a lift up to this share of the window after the last movement.
constexpr double lift_delay_share = 0.4;

double seconds(Duration duration) {
    return static_cast<double>(duration.count()) * 1e-6;
}

class LineFit {
public:
    void add(double t, Millimetres p) {
        count_ += 1;
        sum_t_ += t;
        sum_tt_ += t * t;
        sum_p_ += p;
        sum_tp_ += p * t;
    }

    MillimetresPerSecond slope() const {
        const double spread = count_ * sum_tt_ - sum_t_ * sum_t_;
        // One instant has no slope.
        if (spread < 1e-13)
            return {};
        const Millimetres per_second = (sum_tp_ * count_ - sum_p_ * sum_t_) / spread;
        return {per_second.x, per_second.y};
    }

private:
    double count_ = 0;
    double sum_t_ = 0;
    double sum_tt_ = 0;
    Millimetres sum_p_;
    Millimetres sum_tp_;
};

} // namespace

void VelocityFit::add(Time time, Millimetres position) {
    if (count_ == 0)
        origin_ = time;
    ring_[count_++ % ring_.size()] = {seconds(time - origin_), position};
}

MillimetresPerSecond VelocityFit::at(Time now, const Settings& settings) const {
    if (count_ < 2)
        return {};
    const double present = seconds(now - origin_);
    const double window = seconds(settings.velocity_ms + Duration(1));

    LineFit fit;
    const std::size_t kept = std::min(count_, ring_.size());
    for (std::size_t age = 0; age < kept && present - sample(age).seconds < window; ++age)
        fit.add(sample(age).seconds - present, sample(age).position);

    // A resting finger sends nothing, so a long silence is itself a sample.
    const double silence = present - sample(0).seconds;
    const double interval = sample(0).seconds - sample(1).seconds;
    if (silence > lift_delay_share * window && silence > 2 * interval)
        fit.add(0, sample(0).position);

    const MillimetresPerSecond velocity = fit.slope();
    return length(velocity) < settings.still_mm_s ? MillimetresPerSecond{} : velocity;
}

} // namespace gestured
