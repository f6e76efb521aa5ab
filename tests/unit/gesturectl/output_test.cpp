#include "client/gesturectl/bindings/launcher.hpp"
#include "client/gesturectl/live/diagnosis.hpp"
#include "client/gesturectl/terminal/output.hpp"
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

TEST(XmlText, LeavesNoMarkup) {
    EXPECT_EQ(xml_text("<a b=\"'\">&\x01"), "&lt;a b=&quot;&apos;&quot;&gt;&amp;\\u0001");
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
    const Status root{.access = Access::trusted, .counts = Status::Counts{}};
    EXPECT_EQ(problems_of(root, {panel}), "");
    EXPECT_EQ(problems_of(root, {{.kind = DeviceKind::touchpad}}), "no-touchscreen!");
    EXPECT_EQ(problems_of(root, {panel, {.size_source = SizeSource::assumed}}), "guessed-size?");
    EXPECT_EQ(problems_of({.access = Access::trusted, .counts = {{.drops = 1}}}, {panel}),
              "drops?");
    for (const Suspension reason :
         {Suspension::inactive, Suspension::locked, Suspension::no_logind, Suspension::not_member})
        EXPECT_EQ(problems_of({.suspension = reason}, {panel}), "suspended!shortcuts-only?");
}

} // namespace
} // namespace gestured::ctl::test
