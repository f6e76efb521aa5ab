// Recognition measured on generated strokes. Run with --gtest_filter='Accuracy*' for the figures,
// and with --gtest_random_seed=N for other strokes.

#include "tests/unit/recognition/script.hpp"
#include "tests/unit/recognition/strokes.hpp"

namespace gestured::test {
namespace {

struct Score {
    double right_percent = 0;
    double false_start_percent = 0;
    double median_travel_mm = 0;
};

bool matches(const Event& event, const Stroke& stroke) {
    const bool sized_right = std::abs(std::log(event.scale / stroke.scale)) < 0.2 &&
                             std::abs(event.angle_deg - stroke.angle_deg) < 15;
    return event.type == stroke.type && event.fingers == stroke.fingers &&
           event.direction == stroke.direction && (stroke.type != Type::pinch || sized_right);
}

Score score(StrokeKind kind, std::uint32_t fingers, Pace pace) {
    constexpr int strokes = 1000;
    std::mt19937 random(GTEST_FLAG_GET(random_seed));
    Score result;
    std::vector<double> travels;
    for (int i = 0; i < strokes; ++i) {
        const Stroke stroke = make_stroke(random, kind, fingers, pace);
        Output output;
        Recognizer recognizer(output, 1, stroke.panel, {}, {});
        Repair repair({stroke.panel}, max_fingers, {});
        for (const Stroke::Sample& sample : stroke.samples) {
            const bool silent = output.events.empty();
            recognizer.feed(repair.mend({sample.time, sample.contacts}));
            if (silent && !output.events.empty())
                travels.push_back(sample.travel_mm);
        }
        recognizer.advance(stroke.samples.back().time + 1s);
        const auto count = [&](Phase phase) {
            return std::ranges::count(output.events, phase, &Event::phase);
        };
        if (count(Phase::end) == 1 && matches(output.events.back(), stroke))
            result.right_percent += 100.0 / strokes;
        if (count(Phase::cancel) > 0)
            result.false_start_percent += 100.0 / strokes;
    }
    std::ranges::sort(travels);
    result.median_travel_mm = travels.at(travels.size() / 2);
    return result;
}

struct Row {
    const char* name;
    StrokeKind kind;
    std::uint32_t fingers;
    double median_limit_mm = 0; ///< At a hand's natural, smooth pace
};

TEST(Accuracy, EveryKindOfStrokeCompletesAsWhatItIs) {
    using enum StrokeKind;
    for (const Row& row : std::initializer_list<Row>{
             {"tap", tap, 1},
             {"tap", tap, 2},
             {"tap", tap, 4},
             {"hold", hold, 1},
             {"hold", hold, 3},
             {"swipe", swipe, 1, 3},
             {"swipe", swipe, 2},
             {"swipe", swipe, 3, 3.5},
             {"swipe", swipe, 4},
             {"swipe", swipe, 5},
             {"swipe", swipe, 10},
             {"fling", fling, 1},
             {"fling", fling, 2},
             {"fling", fling, 3},
             {"flick", flick, 1},
             {"flick", flick, 2},
             {"flick", flick, 3},
             {"symmetric pinch", symmetric_pinch, 2, 2},
             {"symmetric pinch", symmetric_pinch, 4},
             {"upright pinch", upright_pinch, 2, 2},
             {"twist", twist, 2},
             {"anchored pinch", anchored_pinch, 2},
             {"anchored pinch", anchored_pinch, 3},
         }) {
        const std::string label = fmt::format("{:>15} {:>2}", row.name, row.fingers);
        fmt::print("{}", label);
        for (const Pace pace : {Pace::smooth, Pace::even, Pace::accelerating}) {
            const Score result = score(row.kind, row.fingers, pace);
            fmt::print(" | {:5.1f}% right {:4.1f}% false {:4.2f} mm", result.right_percent,
                       result.false_start_percent, result.median_travel_mm);
            EXPECT_GE(result.right_percent, 99) << label;
            EXPECT_LT(result.false_start_percent, 1) << label;
            if (pace == Pace::smooth && row.median_limit_mm > 0) {
                EXPECT_LE(result.median_travel_mm, row.median_limit_mm) << label;
            }
        }
        fmt::print("\n");
    }
}

} // namespace
} // namespace gestured::test
