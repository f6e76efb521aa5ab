#include "daemon/engine/recognition/velocity.hpp"

#include <algorithm>

namespace gestured {
namespace {

using namespace std::chrono_literals;

/// Panels report a lift up to this long after the last movement, or two frames if that is longer.
constexpr Duration lift_delay = 40ms;
constexpr Duration longest_lift_delay = 100ms;
/// After that, the velocity takes this long to fade.
constexpr Duration fading = 60ms;
/// No panel scans faster, so a first step that seems quicker was delivered late.
constexpr Duration shortest_scan = 4ms;
/// The share of the two averages' difference that makes up for the quick one's lag.
constexpr double lead = 0.3;

double seconds(Duration duration) {
    return static_cast<double>(duration.count()) * 1e-6;
}

} // namespace

[[gnu::hot]] void Velocity::add(Time now, Duration interval, Millimetres step,
                                const Settings& settings) {
    interval = std::max(interval, steady_.weight > 0 ? Duration(1) : shortest_scan);
    const double elapsed = seconds(interval);
    const Millimetres rate = step * (1 / elapsed);
    // Close to exp(-elapsed / velocity_ms), for one division.
    const double span = 2 * seconds(settings.velocity_ms);
    const double root = span / (span + elapsed);
    const double kept = root * root;
    steady_.add({rate.x, rate.y}, kept);
    quick_.add({rate.x, rate.y}, kept * kept * kept);
    stepped_ = now;
    interval_ = interval;
}

MillimetresPerSecond Velocity::at(Time now, const Settings& settings) const {
    const MillimetresPerSecond quick = quick_.mean;
    const MillimetresPerSecond ahead = (quick + (quick - steady_.mean) * lead) * share_left(now);
    // Running ahead of a finger that stops must not turn it round.
    const bool still =
        dot(ahead, quick) <= 0 || dot(ahead, ahead) < settings.still_mm_s * settings.still_mm_s;
    return still ? MillimetresPerSecond{} : ahead;
}

MillimetresPerSecond Velocity::at_lift(Time now, const Settings& settings) const {
    const MillimetresPerSecond velocity = at(now, settings);
    const MillimetresPerSecond steady = steady_at(now);
    const bool carries_on = dot(velocity, steady) > 0 && length(steady) >= settings.still_mm_s;
    return carries_on ? velocity : MillimetresPerSecond{};
}

double Velocity::share_left(Time now) const {
    if (now - stepped_ <= lift_delay)
        return 1;
    const Duration overdue =
        now - stepped_ - std::clamp(2 * interval_, lift_delay, longest_lift_delay);
    const double left = std::clamp(1 - seconds(overdue) / seconds(fading), 0.0, 1.0);
    return left * left;
}

} // namespace gestured
