#include "client/gesturectl/bindings/launcher.hpp"
#include "client/gesturectl/live/diagnosis.hpp"
#include "client/gesturectl/svg/svg.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "protocol/wire/json.hpp"
#include "tests/unit/gesturectl/events.hpp"

#include <gmock/gmock.h>

namespace gestured::ctl::test {
namespace {

TEST(Table, AlignsWideCharactersAndEscapesControls) {
    Table table({"NAME", "ID"});
    table.add({"触摸屏", "1"});
    table.add({"é\n", "2"});
    EXPECT_EQ(table.text({}), "NAME     ID\n"
                              "触摸屏   1\n"
                              "é\\u000a  2\n");
}

TEST(Svg, TextLeavesNoMarkup) {
    Svg svg;
    svg.text({}, "<a>&\x01");
    EXPECT_THAT(svg.finish({}), testing::HasSubstr(">&#60;a&#62;&#38;\\u0001</text>"));
}

TEST(JsonText, IsSafeOnATerminal) {
    EXPECT_EQ(json_text({"\"\x1b\x7f\u009b\u202e\xff", json_number(-1e-9), json_number(2.5000001)}),
              "[\"\\\"\\u001b\\u007f\\u009b\\u202e\uFFFD\",0,2.5]");
}

TEST(EventJson, HoldsTheLargestEvent) {
    const std::string zone(ZoneName::max_bytes, '\x1b');
    Event event{
        .type = Type::pinch, .has_position = true, .fingers = max_fingers, .zone = ZoneName(zone)};
    event.points.fill({-999999999.123456, -999999999.123456});
    event.touches.fill(UINT64_MAX);
    std::string text;
    append_json(text, event);
    const Json read = Json::parse(text);
    EXPECT_EQ(read["zone"], zone);
    EXPECT_EQ(read["points"][9][1], -999999999.123456);
    EXPECT_EQ(read["touches"][9], UINT64_MAX);
}

TEST(Environment, HoldsTheEventInFormsThatAShellReads) {
    Event swipe = swipe_event(Phase::end, Direction::left, {-40.25, -1e-9});
    swipe.has_position = true;
    swipe.fingers = 2;
    swipe.points = {{{0.5, 0.25}, {1, 0}}};
    swipe.touches = {4, 5};
    EXPECT_THAT(environment_of({.name = "back"}, swipe),
                testing::IsSupersetOf({"GESTURED_BINDING=back", "GESTURED_TYPE=swipe",
                                       "GESTURED_DX_MM=-40.25", "GESTURED_DY_MM=0",
                                       "GESTURED_POINTS=0.5,0.25 1,0", "GESTURED_TOUCHES=4 5",
                                       "GESTURED_AFTER_HOLD=false"}));
}

std::string problems_of(const Status& status, const std::vector<Device>& devices) {
    std::string ids;
    for (const Problem& problem : diagnose(status, devices)) {
        EXPECT_NE(problem.fix, "");
        ids += std::string(problem.id) + (problem.fatal ? "!" : "?");
    }
    return ids;
}

TEST(Diagnosis, NamesEachProblemWithAFix) {
    const Device panel{.size_source = SizeSource::kernel};
    const Status root{.access = Access::trusted, .drops = 0};
    EXPECT_EQ(problems_of(root, {panel}), "");
    EXPECT_EQ(problems_of(root, {{.kind = DeviceKind::touchpad}}), "no-touchscreen!");
    EXPECT_EQ(problems_of(root, {panel, {.size_source = SizeSource::assumed}}), "guessed-size?");
    EXPECT_EQ(problems_of({.access = Access::trusted, .drops = 1}, {panel}), "drops?");
    for (const Suspension reason :
         {Suspension::inactive, Suspension::locked, Suspension::no_logind, Suspension::not_member})
        EXPECT_EQ(problems_of({.suspension = reason}, {panel}), "suspended!shortcuts-only?");
}

} // namespace
} // namespace gestured::ctl::test
