#include <gestured/controls.hpp>

#include <algorithm>
#include <limits>

namespace gestured::controls {
namespace prediction {

using Milliseconds = std::chrono::duration<double, std::milli>;

/// The velocity is that of a line through this much of the path.
constexpr Milliseconds window{25.5};
/// Slowing down is judged against the velocity of this long ago.
constexpr Milliseconds earlier{12};
/// A finger at rest sends nothing. After so many reports' time, the guess fades within the second.
constexpr double silent_reports = 1.25;
constexpr double fading_reports = 0.5;
/// Of a mouse, whose reports reach a game unevenly, and of a slow panel.
constexpr Milliseconds shortest_report{6};
constexpr Milliseconds longest_report{20};

struct Sample {
    Time time{};
    Point travel; ///< Not the position, which a new viewport would move
};

/// Per millisecond, at the first of `samples`, which are newest first.
Point fitted_velocity(std::span<const Sample> samples) {
    double count = 0;
    double sum_t = 0;
    double sum_tt = 0;
    Point sum_p;
    Point sum_tp;
    for (const Sample& sample : samples) {
        const Milliseconds t = sample.time - samples.front().time;
        if (-t > window && count >= 2)
            break;
        const Point p = sample.travel - samples.front().travel;
        ++count;
        sum_t += t.count();
        sum_tt += t.count() * t.count();
        sum_p += p;
        sum_tp += p * t.count();
    }
    const double spread = count * sum_tt - sum_t * sum_t;
    return spread > 0 ? (sum_tp * count - sum_p * sum_t) / spread : Point{};
}

/// The latest of one finger's path.
class Path {
public:
    explicit Path(std::uint64_t touch) : id(touch) {}

    void add(const InputEvent& touch) {
        position_ = touch.position;
        const Sample sample{touch.time, samples_[0].travel + touch.change.travel};
        // A fast mouse would fill the history within a few milliseconds.
        if (size_ < 2 || samples_[0].time - samples_[1].time >= least_spacing) {
            std::shift_right(samples_.begin(), samples_.end(), 1);
            size_ = std::min(size_ + 1, samples_.size());
        }
        samples_[0] = sample;
    }

    Point predict(Time now, Milliseconds ahead) const {
        if (size_ < 2)
            return position_;
        const auto samples = std::span(samples_).first(size_);
        const Milliseconds age = std::max(now - samples[0].time, Duration::zero());
        const std::size_t recent = std::min<std::size_t>(size_ - 1, 3);
        const Milliseconds report =
            std::clamp(Milliseconds(samples[0].time - samples[recent].time) / recent,
                       shortest_report, longest_report);
        const double trust =
            std::clamp(1 - (age / report - silent_reports) / fading_reports, 0.0, 1.0);
        if (trust == 0)
            return position_;
        const Point velocity = fitted_velocity(samples);
        const Milliseconds span = std::min(age, report) + ahead;
        return position_ + velocity * (span.count() * trust * braking(samples, velocity, span));
    }

    std::uint64_t id;

private:
    static constexpr Duration least_spacing = std::chrono::milliseconds(3);

    /// A finger that slows is taken to go on slowing by the same ratio, so it never turns back. One
    /// that speeds up is not believed, since overshooting looks worse than lagging.
    static double braking(std::span<const Sample> samples, Point velocity, Milliseconds span) {
        const auto before = std::ranges::find_if(samples, [&](const Sample& sample) {
            return samples[0].time - sample.time >= earlier;
        });
        if (before == samples.end())
            return 1;
        const double speed = length(velocity);
        const double speed_before = length(fitted_velocity({before, samples.end()}));
        if (speed >= speed_before)
            return 1;
        // From the middle of the fit to the middle of the guess.
        return std::pow(speed / speed_before,
                        (window + span) / 2 / (samples[0].time - before->time));
    }

    std::array<Sample, 16> samples_{}; ///< Newest first
    std::size_t size_ = 0;
    Point position_;
};

} // namespace prediction

using prediction::Path;

class [[gnu::visibility("hidden")]] Predictor::Impl {
public:
    explicit Impl(Input& input)
        : touches_(
              input.on_touch(On::any, [this](const InputEvent& touch) { hear(touch); },
                             {.priority = std::numeric_limits<int>::max(), .when_paused = true})) {}

    std::optional<Point> position(std::uint64_t touch, Time now, Duration ahead) const {
        const auto path = std::ranges::find(paths_, touch, &Path::id);
        if (path == paths_.end())
            return std::nullopt;
        return path->predict(now, std::clamp(ahead, Duration::zero(), max_ahead));
    }

private:
    void hear(const InputEvent& touch) {
        if (touch.phase == Phase::begin)
            paths_.emplace_back(touch.id);
        const auto path = std::ranges::find(paths_, touch.id, &Path::id);
        if (touch.phase == Phase::end || touch.cancelled())
            paths_.erase(path);
        else
            path->add(touch);
    }

    std::vector<Path> paths_;
    Registration touches_;
};

Predictor::Predictor(Input& input) : impl_(std::make_unique<Impl>(input)) {}
Predictor::Predictor(Predictor&&) noexcept = default;
Predictor& Predictor::operator=(Predictor&&) noexcept = default;
Predictor::~Predictor() = default;

std::optional<Point> Predictor::position(std::uint64_t touch, Time now, Duration ahead) const {
    return impl_->position(touch, now, ahead);
}

} // namespace gestured::controls
