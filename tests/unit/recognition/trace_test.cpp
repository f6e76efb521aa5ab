#include "tests/unit/recognition/script.hpp"

namespace gestured::test {
namespace {

/// "swipe: slop_mm" for each decision.
std::vector<std::string> reasons(const Script& s) {
    std::vector<std::string> lines;
    for (const Decision& decision : *s.output.trace) {
        lines.emplace_back(to_string(decision.verdict));
        for (const Evidence& evidence : decision.evidence)
            lines.back() += fmt::format(": {}", evidence.setting);
    }
    return lines;
}

TEST(Trace, GivesTheMeasurementBesideTheThreshold) {
    Script s;
    s.output.trace.emplace();
    s.down({{0, {50, 50}}}).wait(50ms).drag({{0, {3.1, 0}}}, 10ms);
    const Decision& decision = s.output.trace->at(0);
    EXPECT_EQ(decision.verdict, Verdict::swipe);
    EXPECT_THAT(decision.touches, ElementsAre(s.last().touches[0]));
    EXPECT_NEAR(decision.evidence.at(0).value, 3.1, 1e-9);
    EXPECT_EQ(decision.evidence.at(0).unit, "mm");
    EXPECT_EQ(decision.evidence.at(0).setting, "slop_mm");
    EXPECT_EQ(decision.evidence.at(0).limit, 2.5);
}

TEST(Trace, NamesTheSettingThatDecided) {
    Script s;
    s.output.trace.emplace();
    s.down({{0, {50, 50}}, {1, {90, 50}}}).drag({{0, {-2, 0}}, {1, {2, 0}}}, 50ms);
    s.drag({{0, {0, 60}}, {1, {0, 60}}}, 300ms).up({0, 1}).wait(1s);
    s.down({{0, {50, 50}}, {1, {90, 50}}}).drag({{1, {20, 0}}}, 200ms).up({0, 1}).wait(1s);
    s.down({{0, {50, 50}}, {1, {210, 50}}}).drag({{1, {0, 20}}}, 200ms).up({0, 1}).wait(1s);
    s.down({{0, {50, 50}}}).drag({{0, {4, 0}}}, 100ms).up({0});
    EXPECT_THAT(reasons(s),
                ElementsAre("pinch: pinch_mm", "swipe: pan_mm", "pinch: anchored_pinch_mm",
                            "pinch: anchored_twist_mm", "swipe: slop_mm", "tap: hold_ms: tap_mm"));
}

} // namespace
} // namespace gestured::test
