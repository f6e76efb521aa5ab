#include "tests/unit/recognition/script.hpp"

namespace gestured::test {
namespace {

using Change = Contact::Change;

double top_speed(const Script& s) {
    double top = 0;
    for (const Event& event : s.output.events)
        top = std::max(top, length(event.velocity));
    return top;
}

TEST(Dropout, AHandWaitsForItsLostFingerWhichMayReturnInAnotherSlot) {
    Script s;
    s.from_panel().down({{0, {50, 50}}, {1, {50, 70}}}).drag({{0, {40, 0}}, {1, {40, 0}}}, 100ms);
    s.wait(10ms).up({1}).to({{0, {94, 50}}}).drag({{0, {12, 0}}}, 30ms).down({{5, {106, 70}}});
    s.drag({{0, {40, 0}}, {5, {40, 0}}}, 100ms).up({0, 5});
    EXPECT_THAT(s.finish(), ElementsAre("swipe 2 begin", "swipe 2 end"));
    EXPECT_NEAR(s.last().travel.x, 96, 1e-9);
    EXPECT_NEAR(top_speed(s), 400, 40);
    EXPECT_EQ(s.repair->counts().dropouts, 1);
}

TEST(Dropout, AGestureEndsAsItStoodAtTheFirstLift) {
    Script s;
    s.from_panel().down({{0, {50, 50}}, {1, {50, 70}}}).drag({{0, {40, 0}}, {1, {40, 0}}}, 100ms);
    const Time lift = s.up({1}).now;
    s.drag({{0, {0, 20}}}, 100ms);
    EXPECT_EQ(describe(s.last()), "swipe 2 end");
    EXPECT_EQ(s.last().time, lift + 45ms);
    EXPECT_NEAR(length(s.last().travel - Millimetres{40, 0}), 0, 1e-9);
    EXPECT_NEAR(s.last().velocity.x, 400, 1e-6);
}

TEST(Dropout, ALoneLiftWaitsOnlyOnceThePanelHasDroppedAContact) {
    Script s;
    s.from_panel().tap({50, 50});
    EXPECT_EQ(s.last().time, s.now);
    s.wait(15ms).tap({51, 50}).wait(1s);
    const Time lift = s.tap({50, 50}).now;
    EXPECT_EQ(s.wait(1s).last().time, lift + 45ms);
    s.tap({50, 50}).wait(30ms).down({{0, {50, 50}}}).wait(300ms).up({0});
    EXPECT_THAT(s.completed(), ElementsAre("tap 1", "tap 1", "hold 1 end"));
}

TEST(Dropout, TheEndOfInputDoesNotCancelWhatHadLifted) {
    Script s;
    s.from_panel().tap({50, 50}).wait(15ms).tap({50, 50}).wait(1s).tap({90, 50});
    s.recognizer.cancel(s.now);
    EXPECT_THAT(s.finish(), ElementsAre("tap 1", "tap 1"));
}

TEST(Dropout, IsNotAFastDoubleTapOrTheNextKey) {
    Script s;
    s.from_panel().tap({50, 50}).wait(50ms).tap({50, 50}).wait(10ms).tap({65, 50});
    EXPECT_THAT(s.finish(), ElementsAre("tap 1", "tap 1 x2", "tap 1"));
    EXPECT_EQ(s.repair->counts().dropouts, 0);
}

TEST(Dropout, AFingerThatHadStoppedIsNotExpectedFurtherOn) {
    for (const double ahead_mm : {40, 200}) {
        Script s;
        s.from_panel().down({{0, {10, 50}}}).drag({{0, {40, 0}}}, 100ms).wait(500ms).up({0});
        s.wait(20ms).tap({50 + ahead_mm, 50});
        EXPECT_THAT(s.completed(), ElementsAre("swipe 1 end", "tap 1"));
    }
}

TEST(Dropout, AThumbThatIsLostAloneIsStillResting) {
    Script s({.positions = false});
    s.from_panel().down({{0, {40, 100}}}).wait(2s).up({0}).wait(20ms).down({{0, {40, 100}}});
    s.wait(80ms).down({{1, {200, 50}}, {2, {200, 70}}}).drag({{1, {-70, 0}}, {2, {-70, 0}}}, 200ms);
    EXPECT_THAT(s.up({1, 2}).completed(), ElementsAre("swipe 2 end"));
}

TEST(Dropout, ADragBesideAThumbWaitsForItsFinger) {
    Script s;
    s.from_panel().down({{0, {40, 100}}}).wait(2s).down({{1, {100, 50}}});
    s.drag({{1, {40, 0}}}, 100ms).up({1}).wait(20ms).down({{1, {148, 50}}});
    EXPECT_THAT(s.drag({{1, {40, 0}}}, 100ms).up({1}).completed(), ElementsAre("swipe 1 end"));
}

TEST(Dropout, OfAWholeHandMakesOneShortcutWhereverItFalls) {
    for (const double first_mm : {8, 40}) {
        Script s({.positions = false});
        s.from_panel()
            .down({{0, {50, 50}}, {1, {50, 70}}})
            .drag({{0, {first_mm, 0}}, {1, {first_mm, 0}}}, 100ms);
        s.up({0, 1}).wait(10ms).down({{0, {52 + first_mm, 50}}, {1, {52 + first_mm, 70}}});
        s.drag({{0, {40, 0}}, {1, {40, 0}}}, 100ms).up({0, 1});
        EXPECT_THAT(s.completed(), ElementsAre("swipe 2 end"));
    }
}

TEST(Dropout, TouchesStayThePanelsOwn) {
    Script s({.types = {Type::touch}});
    s.from_panel().tap({50, 50}).wait(15ms).tap({50, 50});
    EXPECT_THAT(s.finish(),
                ElementsAre("touch 1 begin", "touch 1 end", "touch 1 begin", "touch 1 end"));
}

TEST(Spike, AnySampleOfATapMayBeWild) {
    for (const Millimetres wild : {Millimetres{0, 0}, {300, 60}, {170, 120}})
        for (int which = 0; which < 8; ++which) {
            Script s({.types = {Type::tap, Type::swipe, Type::touch}});
            s.from_panel();
            for (int i = 0; i < 8; ++i)
                s.send(i == 0 ? Change::landed : Change::moved,
                       {{0, i == which ? wild : Millimetres{90 + 0.1 * (i % 2), 60}}})
                    .wait(10ms);
            EXPECT_THAT(s.up({0}).finish(), ElementsAre("touch 1 begin", "tap 1", "touch 1 end"));
            const Event& tap = *std::ranges::find(s.output.events, Type::tap, &Event::type);
            EXPECT_NEAR(length(tap.position - ScreenPoint{0.3, 0.3}), 0, 0.001);
            EXPECT_LT(top_speed(s), 20) << which;
            EXPECT_EQ(s.repair->counts().spikes, 1);
        }
}

TEST(Spike, LeavesADragAsItWas) {
    Script s;
    s.from_panel().down({{0, {50, 50}}}).drag({{0, {30, 0}}}, 100ms).wait(10ms).to({{0, {0, 200}}});
    s.wait(10ms).to({{0, {86, 50}}}).drag({{0, {30, 0}}}, 100ms).up({0});
    EXPECT_EQ(s.last().direction, Direction::right);
    EXPECT_NEAR(top_speed(s), 300, 1e-6);
}

TEST(Spike, MayBeTheFirstSampleOfADrag) {
    Script s;
    s.from_panel().down({{0, {100, 0}}}).wait(10ms).to({{0, {100, 100}}});
    EXPECT_EQ(s.drag({{0, {60, 0}}}, 200ms).up({0}).last().edge, Edge::none);
    EXPECT_NEAR(length(s.last().travel - Millimetres{60, 0}), 0, 1e-9);
}

TEST(Spike, CleanStrokesAreNotDelayed) {
    const auto play = [](Script& s) {
        s.down({{0, {0, 50}}}).drag({{0, {120, 0}}}, 100ms).drag({{0, {0, 80}}}, 50ms).up({0});
        s.wait(1s).down({{0, {200, 50}}}).wait(100ms).drag({{0, {100, 0}}}, 120ms).up({0});
        return s.output.events;
    };
    Script plain;
    Script repaired;
    EXPECT_TRUE(play(plain) == play(repaired.from_panel()));
}

TEST(Resistive, ThePositionIsNotTakenWhileThePressureRisesOrFalls) {
    Script s;
    s.from_panel(true);
    Change change = Change::landed;
    for (const auto& [x, pressure] : std::initializer_list<std::pair<double, float>>{
             {80, 60}, {90, 180}, {90.2, 190}, {90, 170}, {94, 80}, {99, 20}})
        s.feed({{.change = std::exchange(change, Change::moved),
                 .position = {x, 60},
                 .pressure = pressure}})
            .wait(20ms);
    EXPECT_THAT(s.up({0}).finish(), ElementsAre("tap 1"));
    EXPECT_NEAR(s.last().position.x, 0.3, 1e-9);
}

TEST(Resistive, ThePressureMayTakeSeveralSamplesToRise) {
    Script s;
    s.from_panel(true);
    Change change = Change::landed;
    for (const auto& [x, pressure] : std::initializer_list<std::pair<double, float>>{
             {0, 20}, {70, 60}, {100, 150}, {100.1, 150}, {100, 150}})
        s.feed({{.change = std::exchange(change, Change::moved),
                 .position = {x, 60},
                 .pressure = pressure}})
            .wait(10ms);
    EXPECT_THAT(s.up({0}).finish(), ElementsAre("tap 1"));
    EXPECT_NEAR(s.last().position.x, 100.0 / 300, 1e-9);
}

TEST(Resistive, ALightDragAfterAFirmPressGoesOn) {
    Script s;
    s.from_panel(true).feed({{.position = {50, 60}, .pressure = 200}});
    for (int i = 1; i <= 20; ++i)
        s.wait(20ms).feed({{.change = Change::moved, .position = {50.0 + i, 60}, .pressure = 70}});
    EXPECT_THAT(s.up({0}).completed(), ElementsAre("swipe 1 end"));
    EXPECT_NEAR(s.last().travel.x, 20, 1e-9);
}

TEST(Stall, FramesInABunchKeepTheFingersSpeed) {
    for (const int after : {0, 1, 5}) {
        Script s;
        s.from_panel().down({{0, {20, 50}}}).drag({{0, {80, 0}}}, 200ms).wait(110ms);
        for (int i = 1; i <= 11 + after; ++i)
            s.to({{0, {100.0 + 4 * i, 50}}}).wait(i < 11 ? Duration(300) : Duration(10ms));
        EXPECT_NEAR(s.up({0}).last().velocity.x, 400, 60);
        EXPECT_LT(top_speed(s), 520);
    }
}

TEST(Stall, AFastPanelIsNoBunchAndAnEarlyBunchIsNoSpeed) {
    for (const Duration scan : {4167us, 6944us, 16667us})
        for (const int bunched : {0, 8}) {
            Script s;
            s.from_panel().down({{0, {20, 50}}});
            const double step_mm = 300e-6 * static_cast<double>(scan.count());
            for (int i = 1; i <= 20; ++i) {
                const bool queued = i > 3 && i <= 3 + bunched;
                const Duration stall = i == 3 ? bunched * (scan - 1ms) : 0ms;
                s.wait(queued ? 1ms : scan + stall).to({{0, {20 + step_mm * i, 50}}});
            }
            EXPECT_NEAR(s.up({0}).last().velocity.x, 300, 30);
            EXPECT_LT(top_speed(s), 450);
        }
}

TEST(OffScreen, IsNoFingerUntilItComesIn) {
    Script s;
    s.from_panel().feed({{.far_outside = true}}).wait(1s).tap({50, 50}, 1).up({0}).wait(1s);
    s.feed({{.far_outside = true}}).wait(10ms).to({{0, {90, 60}}}).wait(50ms).up({0});
    EXPECT_THAT(s.finish(), ElementsAre("tap 1", "tap 1"));
    EXPECT_EQ(s.last().start, (ScreenPoint{0.3, 0.3}));
}

TEST(PalmBySize, MakesNoGestureWhetherItLandsLargeOrGrows) {
    Script s;
    s.from_panel().feed({{.position = {50, 50}, .length_mm = 45}}).wait(80ms).up({0}).wait(1s);
    s.feed({{.position = {50, 50}, .length_mm = 12}}).wait(30ms);
    s.feed({{.change = Change::moved, .position = {50, 50}, .length_mm = 40}}).wait(50ms);
    s.feed({{.slot = 1, .position = {90, 50}, .length_mm = 25}}).wait(80ms).up({1}).up({0});
    EXPECT_THAT(s.finish(), ElementsAre("tap 1"));
}

TEST(PalmBySize, IsGivenUpOnAPanelWhereEveryContactIsOne) {
    Script s;
    s.from_panel();
    for (int i = 0; i < 4; ++i)
        s.feed({{.position = {50, 50}, .length_mm = 60}}).wait(80ms).up({0}).wait(1s);
    EXPECT_THAT(s.finish(), ElementsAre("tap 1", "tap 1"));
}

} // namespace
} // namespace gestured::test
