#include "tests/unit/recognition/strokes.hpp"

#include <algorithm>
#include <numbers>

namespace gestured::test {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

Millimetres turned(Millimetres v, double degrees) {
    const double c = std::cos(degrees * radians_per_degree);
    const double s = std::sin(degrees * radians_per_degree);
    return {c * v.x - s * v.y, s * v.x + c * v.y};
}

double progress(double share, Pace pace) {
    const double u = std::clamp(share, 0.0, 1.0);
    switch (pace) {
    case Pace::smooth: return u * u * u * (10 - 15 * u + 6 * u * u); // minimum jerk
    case Pace::accelerating: return u * u;
    case Pace::even: break;
    }
    return u;
}

/// The hand shifts, scales and turns about a pivot. Times are in milliseconds.
class StrokeMaker {
public:
    StrokeMaker(std::mt19937& random, std::uint32_t fingers, Pace pace)
        : random_(random), pace_(pace) {
        stroke_.fingers = fingers;
        stroke_.panel = Millimetres{0.872, 0.490} * 25.4 * between(7, 24);
        pivot_ = stroke_.panel / 2;
    }

    Stroke make(StrokeKind kind) {
        switch (kind) {
        case StrokeKind::tap: rest(Type::tap, between(24, 168), between(0, 1)); break;
        case StrokeKind::hold: rest(Type::hold, between(500, 1500), between(0, 1.8)); break;
        case StrokeKind::swipe: swipe(between(20, 150), between(150, 600)); break;
        case StrokeKind::fling:
            swipe(between(30, 150), between(80, 250));
            share_before_lift_ = between(0.5, 0.8);
            break;
        case StrokeKind::flick:
            swipe(between(300, 1200) * 0.003 * frame_ms_ + 5, 3 * frame_ms_);
            break;
        case StrokeKind::symmetric_pinch: pinch(between(0, 360), false); break;
        case StrokeKind::upright_pinch: pinch(90, false); break;
        case StrokeKind::anchored_pinch: pinch(between(0, 360), true); break;
        case StrokeKind::twist: twist(); break;
        }
        sample();
        return stroke_;
    }

private:
    struct Timing {
        double land;
        double start;
        double lift;
    };

    double between(double low, double high) {
        return std::uniform_real_distribution(low, high)(random_);
    }
    double sign() { return between(0, 1) < 0.5 ? -1 : 1; }

    /// Side by side, on an arch.
    void line_up() {
        const double gap = between(14, 25);
        const double tilt = between(0, 360);
        for (std::uint32_t i = 0; i < stroke_.fingers; ++i) {
            const double along = gap * (i - (stroke_.fingers - 1) / 2.0);
            offsets_.push_back(turned({along, along * along / 150}, tilt));
        }
    }

    void encircle(double radius, double tilt) {
        for (std::uint32_t i = 0; i < stroke_.fingers; ++i)
            offsets_.push_back(turned({radius, 0}, tilt + 360.0 * i / stroke_.fingers));
    }

    void rest(Type type, double duration_ms, double roll_mm) {
        stroke_.type = type;
        line_up();
        shift_ = turned({roll_mm, 0}, between(0, 360));
        dwell_ms_ = 0;
        move_ms_ = duration_ms;
    }

    void swipe(double distance_mm, double duration_ms) {
        stroke_.type = Type::swipe;
        line_up();
        const auto quarter = static_cast<std::size_t>(between(0, 4));
        stroke_.direction =
            std::array{Direction::right, Direction::down, Direction::left, Direction::up}[quarter];
        shift_ = turned({std::min(distance_mm, 0.6 * stroke_.panel.y), 0},
                        90.0 * static_cast<double>(quarter) + between(-25, 25));
        pivot_ -= shift_ / 2;
        // A flick is too short for the hand to change much.
        const double drift = std::min(1.0, length(shift_) / 20);
        stroke_.scale = 1 + drift * between(-0.1, 0.1);
        stroke_.angle_deg = drift * between(-5, 5);
        move_ms_ = duration_ms;
    }

    void pinch(double tilt, bool anchored) {
        stroke_.type = Type::pinch;
        const double narrow = between(15, 45);
        const double wide = std::min(narrow * between(1.5, 3.5), 0.9 * stroke_.panel.y);
        const bool opening = sign() > 0;
        encircle((opening ? narrow : wide) / 2, tilt);
        stroke_.scale = opening ? wide / narrow : narrow / wide;
        stroke_.angle_deg = between(-5, 5);
        if (anchored) {
            const Millimetres still = offsets_[0];
            pivot_ += still;
            for (Millimetres& offset : offsets_)
                offset -= still;
        }
    }

    void twist() {
        stroke_.type = Type::pinch;
        encircle(between(15, 40), between(0, 360));
        stroke_.scale = between(0.9, 1.1);
        stroke_.angle_deg = sign() * between(25, 120);
    }

    std::vector<Timing> plan_timing() {
        std::vector<Timing> timings(stroke_.fingers);
        const double landing_ms = stroke_.fingers > 1 ? between(0, 110) : 0;
        for (std::size_t i = 0; i < timings.size(); ++i) {
            timings[i].land = i == 0 ? 0 : i == 1 ? landing_ms : between(0, landing_ms);
            timings[i].start = landing_ms + frame_ms_ + dwell_ms_ + between(0, 20);
            timings[i].lift =
                timings[i].start + move_ms_ * share_before_lift_ + frame_ms_ + between(0, 28);
        }
        std::ranges::shuffle(timings, random_);
        return timings;
    }

    void sample() {
        const std::vector<Timing> timings = plan_timing();
        std::normal_distribution jitter(0.0, between(0.1, 0.2));
        std::vector<bool> down(timings.size());
        const double end = std::ranges::max(timings, {}, &Timing::lift).lift + frame_ms_;
        for (int frame = 0; frame * frame_ms_ < end; ++frame) {
            const double now = frame * frame_ms_;
            Stroke::Sample& sample = stroke_.samples.emplace_back();
            sample.time = Time(std::llround(now * 1000));
            for (std::size_t i = 0; i < timings.size(); ++i) {
                const double done = progress((now - timings[i].start) / move_ms_, pace_);
                const Millimetres offset = turned(offsets_[i], stroke_.angle_deg * done) *
                                               (1 + (stroke_.scale - 1) * done) +
                                           shift_ * done;
                sample.travel_mm += length(offset - offsets_[i]) / stroke_.fingers;

                const bool touching = now >= timings[i].land && now < timings[i].lift;
                using enum Contact::Change;
                if (touching || down[i])
                    sample.contacts.push_back(
                        {!touching ? lifted
                         : down[i] ? moved
                                   : landed,
                         static_cast<std::uint16_t>(i),
                         pivot_ + offset + Millimetres{jitter(random_), jitter(random_)}});
                down[i] = touching;
            }
        }
    }

    std::mt19937& random_;
    Pace pace_;
    Stroke stroke_;
    double frame_ms_ = 1000 / between(60, 240);
    double dwell_ms_ = between(0, 80);
    double move_ms_ = between(200, 700);
    double share_before_lift_ = 1;
    Millimetres pivot_;
    Millimetres shift_;
    std::vector<Millimetres> offsets_;
};

} // namespace

Stroke make_stroke(std::mt19937& random, StrokeKind kind, std::uint32_t fingers, Pace pace) {
    return StrokeMaker(random, fingers, pace).make(kind);
}

} // namespace gestured::test
