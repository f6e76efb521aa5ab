#include "client/gesturectl/bindings/bindings_file.hpp"

#include <gmock/gmock.h>

namespace gestured::ctl::test {
namespace {

Bindings parsed(std::string text) {
    return read_bindings(JsonFile("b.json", std::move(text)));
}

TEST(BindingsFile, ReadsEveryKey) {
    const Bindings file = parsed("\xEF\xBB\xBF// Saved on Windows\r\n"
                                 R"({
        "bindings": [
            {"name": "strip", "repeat_mm": 5, "run": ["a", "", "b c"],
             "on": {"type": "swipe", "fingers": 2, "direction": "up-left", "edge": "right",
                    "min_distance_mm": 20, "device": 3, "zone": "side"}},
            {"on": {"type": "pinch", "pinch": "in", "twist": "clockwise"}, "run": ["b"]},
            {"on": {"type": "hold", "hold_ms": 3000, "device": "ELAN*"}, "run": ["c"]},
            {"on": {"type": "tap", "count": 2}, "run": ["d"]}],
        "zones": [{"name": "side", "x": 0.75, "y": 0, "width": 0.25, "height": 1}],
        "rotation": 270, "touchpads": true, "multi_tap_ms": 500})");
    EXPECT_EQ(file.rotation, Rotation::three_quarters);
    EXPECT_TRUE(file.touchpads);
    EXPECT_EQ(file.multi_tap, std::chrono::milliseconds(500));
    ASSERT_EQ(file.list.size(), 4);

    const Binding& strip = file.list[0];
    EXPECT_EQ(strip.name, "strip");
    EXPECT_EQ(strip.repeat_mm, 5);
    EXPECT_THAT(strip.run, testing::ElementsAre("a", "", "b c"));
    EXPECT_EQ(strip.on.fingers, 2);
    EXPECT_EQ(strip.on.direction, Heading::up_left);
    EXPECT_EQ(strip.on.edge, Edge::right);
    EXPECT_EQ(strip.on.min_distance_mm, 20);
    EXPECT_EQ(strip.on.device, "3");
    EXPECT_EQ(strip.on.zone, (Zone{"side", {0.75, 0}, {0.25, 1}}));
    EXPECT_EQ(file.list[1].name, "#2 b");
    EXPECT_EQ(file.list[1].on.pinch, Spread::in);
    EXPECT_EQ(file.list[1].on.twist, Twist::clockwise);
    EXPECT_EQ(file.list[2].on.hold_ms, 3000);
    EXPECT_EQ(file.list[2].on.device, "ELAN*");
    EXPECT_EQ(file.list[3].on.count, 2);
}

TEST(BindingsFile, ReadsIdlenessFinalAndAutomaticRotation) {
    const Bindings file = parsed(R"({"rotation": "auto", "bindings": [
        {"on": {"type": "idle", "seconds": 300}, "run": ["a"], "final": true},
        {"on": {"type": "idle", "seconds": 120}, "run": ["b"]}]})");
    EXPECT_TRUE(file.auto_rotation);
    EXPECT_TRUE(file.list[0].is_final);
    EXPECT_FALSE(file.list[1].is_final);
    EXPECT_EQ(
        options_for(file, false),
        (Options{.types = {Type::idle, Type::active}, .positions = false, .idle_seconds = 120}));
}

TEST(BindingsFile, OppositeRepeatsShareAQueueAndTwinsDoNot) {
    const Bindings file = parsed(R"({"bindings": [
        {"on": {"type": "swipe", "direction": "up"}, "repeat_mm": 5, "run": ["louder"]},
        {"on": {"type": "swipe", "direction": "up"}, "repeat_mm": 5, "run": ["click"]},
        {"on": {"type": "swipe", "direction": "down"}, "repeat_mm": 5, "run": ["softer"]},
        {"on": {"type": "swipe", "fingers": 2}, "repeat_mm": 5, "run": ["other"]},
        {"on": {"type": "swipe"}, "run": ["once"]}]})");
    EXPECT_EQ(file.list[0].queue, file.list[2].queue);
    EXPECT_NE(file.list[0].queue, file.list[1].queue);
    EXPECT_NE(file.list[0].queue, file.list[3].queue);
    EXPECT_EQ(file.list[4].queue, "");
}

void expect_refusal(const std::string& text, const std::string& words) {
    EXPECT_THAT([&] { parsed(text); },
                testing::ThrowsMessage<InvalidInput>(
                    testing::AllOf(testing::StartsWith("b.json:1: "), testing::HasSubstr(words))))
        << text;
}

TEST(BindingsFile, AMistakeInABindingIsNamed) {
    const std::pair<const char*, const char*> mistakes[] = {
        {R"("on": {"type": "tap"})", "run"},
        {R"("on": {}, "run": ["a"])", "type"},
        {R"("on": {"type": "touch"}, "run": ["a"])", "bindings[0].on.type"},
        {R"("on": {"type": "tap", "finger": 2}, "run": ["a"])", "finger"},
        {R"("on": {"type": "tap", "fingers": 2.5}, "run": ["a"])", "on.fingers"},
        {R"("on": {"type": "tap", "edge": "top"}, "run": ["a"])", "edge does not apply to a tap"},
        {R"("on": {"type": "pinch", "direction": "in"}, "run": ["a"])", R"("pinch": "in")"},
        {R"("on": {"type": "tap", "zone": "corner"}, "run": ["a"])", "no zone is named"},
        {R"("on": {"type": "swipe", "repeat_mm": 5}, "run": ["a"])", "beside"},
        {R"("on": {"type": "swipe"}, "repeat_mm": 0, "run": ["a"])", "repeat_mm"},
        {R"("on": {"type": "tap"}, "repeat_mm": 5, "run": ["a"])", "only a swipe"},
        {R"("on": {"type": "tap", "final": true}, "run": ["a"])", "beside"},
        {R"("on": {"type": "tap"}, "final": "yes", "run": ["a"])", "final"},
        {R"("on": {"type": "idle"}, "run": ["a"])", "idle needs seconds"},
        {R"("on": {"type": "idle", "seconds": 4}, "run": ["a"])", "must be from 5"},
        {R"("on": {"type": "active", "fingers": 1}, "run": ["a"])", "fingers does not apply"},
        {R"("on": {"type": "hold", "seconds": 5}, "run": ["a"])", "seconds does not apply"},
        {R"("on": {"type": "tap"}, "run": "ls -l")", "no shell"},
        {R"("on": {"type": "tap"}, "run": [])", "program"},
        {R"("on": {"type": "tap"}, "run": ["a\u0000b"])", "run[0]"},
    };
    for (const auto& [binding, words] : mistakes)
        expect_refusal(std::string(R"({"bindings": [{)") + binding + "}]}", words);
}

TEST(BindingsFile, AMistakeElsewhereIsNamed) {
    const std::string zone = R"({"name": "a", "x": 0, "y": 0, "width": 1, "height": 1})";
    expect_refusal("{}", "bindings");
    expect_refusal(R"({"bindings": [], "rotation": 45})", "rotation");
    expect_refusal(R"({"bindings": [], "rotation": "90"})", "without quotes");
    expect_refusal(R"({"bindings": [], "multi_tap_ms": -1})", "multi_tap_ms");
    expect_refusal(R"({"zones": [)" + zone + ',' + zone + "]}", "two zones");
    expect_refusal(R"({"zones": [{"name": "a", "x": 0, "y": 0, "width": 80, "height": 80}]})",
                   "fractions");
}

} // namespace
} // namespace gestured::ctl::test
