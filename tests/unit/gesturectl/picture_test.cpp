#include "client/gesturectl/terminal/picture.hpp"
#include "client/gesturectl/terminal/touched_area.hpp"
#include "tests/unit/gesturectl/events.hpp"

#include <gmock/gmock.h>

namespace gestured::ctl::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string> drawn(const Picture& picture, int columns = 30, int rows = 10) {
    return picture.draw("Panel", {200, 100}, {.columns = columns, .rows = rows, .ascii = true});
}

TEST(Picture, CoverageLeavesBlankWhatAFingerCrossedUnseen) {
    Picture picture;
    TouchedArea area;
    for (const double x : {0.0, 0.07, 0.95, 1.0}) {
        picture.feed(touch_event(x == 0 ? Phase::begin : Phase::update, 0ms, 7, {x, 0}));
        area.add({x, 0});
    }
    picture.feed(touch_event(Phase::end, 0ms, 7, {1, 0}));
    const auto lines = picture.draw("Panel", {200, 100},
                                    {.columns = 30, .rows = 10, .ascii = true, .coverage = &area});
    EXPECT_EQ(lines.at(2), "|##             #|");
    EXPECT_THAT(lines.back(), HasSubstr("4% touched"));
}

TEST(Picture, ShowsFingersTrailsAndTheGesture) {
    Picture picture;
    picture.feed(touch_event(Phase::begin, 0ms, 7, {0, 0}));
    picture.feed(touch_event(Phase::update, 10ms, 7, {0.5, 0}));
    picture.feed(touch_event(Phase::begin, 10ms, 8, {1, 1}));
    picture.feed(hold_event(Phase::begin, 400ms));
    EXPECT_THAT(drawn(picture), ElementsAre("Panel",              //
                                            "+----------------+", //
                                            "|'''''''(1)      |", //
                                            "|                |", //
                                            "|                |", //
                                            "|             (2)|", //
                                            "+----------------+", //
                                            "hold  begin   1 finger  0.40 s"));
}

TEST(Picture, ATrailGoesSoonAfterItsFingerAndThenNothingIsDue) {
    Picture picture;
    picture.feed(touch_event(Phase::begin, 0ms));
    EXPECT_EQ(picture.deadline(), std::nullopt);
    picture.feed(touch_event(Phase::cancel, 1s));
    EXPECT_THAT(drawn(picture), Contains(HasSubstr("|o")));
    EXPECT_EQ(picture.deadline(), 1s + Picture::afterglow);
    picture.advance(*picture.deadline());
    EXPECT_EQ(drawn(picture), drawn({}));
    EXPECT_EQ(picture.deadline(), std::nullopt);
}

TEST(Picture, FitsEveryTerminal) {
    Picture picture;
    picture.feed(touch_event(Phase::begin, 0ms, 1, {1, 1}));
    for (std::uint64_t id = 1; id < 9; ++id)
        picture.feed({.id = id});
    for (std::size_t columns = 1; columns < 40; ++columns) {
        for (std::size_t rows = 1; rows < 20; ++rows) {
            const auto lines = drawn(picture, static_cast<int>(columns), static_cast<int>(rows));
            EXPECT_LE(lines.size(), rows);
            EXPECT_THAT(lines, testing::Each(testing::SizeIs(testing::Le(columns))));
        }
    }
}

TEST(Picture, ADeviceNameStaysText) {
    EXPECT_THAT(Picture().draw("\033[2J\n", {1, 1}, {}).front(), Not(HasSubstr("\033")));
}

} // namespace
} // namespace gestured::ctl::test
