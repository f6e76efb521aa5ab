#include "daemon/engine/arbiter/channel.hpp"
#include "protocol/base/error.hpp"
#include "protocol/model/names.hpp"
#include "protocol/wire/validation.hpp"
#include "tests/unit/filter/stage.hpp"

#include <gtest/gtest.h>

namespace gestured::filter {
namespace {

constexpr Rectangle<ScreenPoint> corner{{0, 0}, {0.1, 0.1}};
const Claim three{.fingers = 3};
const Claim left_edge{.edge = Edge::left};
const Claim corner_hold{.type = Type::hold, .fingers = 1, .area = corner};

class EachProtocol : public testing::TestWithParam<TouchProtocol> {
protected:
    Stage stage{GetParam()};
};
INSTANTIATE_TEST_SUITE_P(Filter, EachProtocol,
                         testing::Values(TouchProtocol::slots, TouchProtocol::anonymous,
                                         TouchProtocol::single_touch));

TEST_P(EachProtocol, WithNoClaimNothingIsHeld) {
    stage.down(0, 100, 50).wait(10).move(0, 101, 50).wait(10).up(0);
    EXPECT_EQ(stage.heard(), "0 down 100,50; 10 move 101,50; 20 up");
    EXPECT_EQ(stage.writes, 3);
}

TEST_P(EachProtocol, APressWaitsForHoldBackAndLandsWhereItDid) {
    stage.claim({three}).down(0, 100, 50).wait(20).move(0, 101, 50).wait(29);
    EXPECT_EQ(stage.heard(), "");
    EXPECT_EQ(stage.wait(40).up(0).heard(), "50 down 100,50; 50 move 101,50; 89 up");
}

TEST_P(EachProtocol, ALiftOrASlideEndsTheHoldingAtOnce) {
    stage.claim({three}).down(0, 100, 50).wait(10).move(0, 101, 50).wait(10).up(0);
    EXPECT_EQ(stage.heard(), "20 down 100,50; 20 move 101,50; 20 up");
    EXPECT_EQ(stage.writes, 1);
    stage.wait(980).down(0, 100, 50).wait(10).move(0, 103, 50);
    EXPECT_EQ(stage.heard(), "1010 down 100,50; 1010 move 103,50");
}

TEST_P(EachProtocol, AnEdgeSwipeIsSwallowedAndTheNextTapLandsWhereItEnded) {
    stage.claim({left_edge}).down(0, 2, 50).wait(20).move(0, 6, 50).wait(20).move(0, 60, 50);
    EXPECT_EQ(stage.wait(20).up(0).wait(940).heard(), "");
    EXPECT_EQ(stage.down(0, 60, 50).wait(50).up(0).heard(), "1000 down 60,50; 1050 up");
}

TEST_P(EachProtocol, AHoldIsSwallowedOnlyInItsZone) {
    stage.claim({corner_hold});
    EXPECT_EQ(stage.down(0, 0, 0).wait(900).move(0, 90, 9).wait(50).up(0).wait(50).heard(), "");
    EXPECT_EQ(stage.down(0, 9, 9).wait(300).up(0).heard(), "1300 down 9,9; 1300 up");
    EXPECT_EQ(stage.wait(700).down(0, 31, 9).heard(), "2000 down 31,9");
}

TEST_P(EachProtocol, OneTouchOnADarkScreenIsSwallowed) {
    stage.dark = true;
    EXPECT_EQ(stage.down(0, 9, 9).wait(50).move(0, 50, 9).wait(50).up(0).wait(100).heard(), "");
    EXPECT_EQ(stage.down(0, 50, 9).heard(), "200 down 50,9");
}

TEST(Fingers, ThreeThatGatherAreNeverHeardNorAFourth) {
    Stage stage;
    stage.claim({three}).down(0, 100, 50).wait(45).down(1, 120, 50).wait(100).down(2, 140, 50);
    stage.wait(400)
        .down(4, 180, 50)
        .wait(400)
        .down(3, 160, 50)
        .wait(100)
        .move(0, 10, 10)
        .wait(10)
        .up(0, 1, 2, 3, 4);
    EXPECT_EQ(stage.heard(), "");
}

TEST(Fingers, AHandThatRestsDoesNotTakeTheScreenAway) {
    Stage stage;
    stage.claim({three}).down(0, 100, 50).down(1, 120, 50).down(2, 140, 50).wait(1000);
    EXPECT_EQ(stage.down(3, 200, 150).wait(30).up(3).heard(), "1030 down 200,150; 1030 up");
}

TEST(Fingers, ALateThirdMustStayToTakeAPinchAway) {
    Stage stage;
    stage.claim({three}).down(0, 100, 50).down(1, 120, 50).wait(400).heard();
    EXPECT_EQ(stage.down(2, 9, 9).wait(20).up(2).wait(20).heard(), "420 down 9,9; 420 up");
    EXPECT_EQ(stage.down(2, 140, 50).wait(300).heard(), "620 up; 620 up");
}

TEST(Fingers, ThreeAreSwallowedOnProtocolA) {
    Stage stage(TouchProtocol::anonymous);
    stage.claim({three}).down(0, 20, 150).wait(600).down(1, 100, 50).wait(20).down(2, 120, 50);
    stage.wait(20).down(3, 140, 50).wait(50).move(0, 21, 150).wait(50).up(1, 2, 3).wait(10).up(0);
    EXPECT_EQ(stage.heard(), "50 down 20,150; 690 move 21,150; 750 up");
}

TEST(Fingers, TwoWaitForGatherAndThreeAreNotAClaimOfFour) {
    Stage stage;
    stage.claim({{.fingers = 4}}).down(0, 100, 50).wait(30).down(1, 120, 50).down(2, 140, 50);
    EXPECT_EQ(stage.wait(200).heard(), "150 down 100,50; 150 down 120,50; 150 down 140,50");
}

TEST(Fingers, RolledTapsComeInOrder) {
    Stage stage;
    stage.claim({three}).down(1, 100, 50).wait(30).down(0, 120, 50).wait(50).up(1).wait(30).up(0);
    EXPECT_EQ(stage.heard(), "80 down 120,50; 80 down 100,50; 80 up; 110 up");
}

TEST(Fingers, OneThatWasForwardedIsRetractedAsConfigured) {
    for (const auto& [retract, ending] : {std::pair{Retraction::lift, "90 up"},
                                          {Retraction::park, "90 move 299,199; 90 up"},
                                          {Retraction::cancel, "90 cancel 100,50; 90 up"}}) {
        Stage stage(TouchProtocol::slots, {.retract = retract});
        stage.claim({three}).down(0, 100, 50).wait(80).down(1, 120, 50).wait(10).down(2, 140, 50);
        EXPECT_EQ(stage.wait(10).up(0, 1, 2).heard(), std::string("50 down 100,50; ") + ending);
        stage.wait(900).down(0, 10, 10).wait(60);
        EXPECT_EQ(stage.heard(), "1050 down 10,10");
        EXPECT_FALSE(stage.desktop.slots()[0].palm);
    }
}

TEST(Edge, ATouchInItsStripIsHeardUnlessItMovesInwardInTime) {
    Stage stage;
    stage.claim({left_edge});
    EXPECT_EQ(stage.down(0, 9, 50).wait(10).up(0).wait(990).heard(), "0 down 9,50; 10 up");
    stage.down(0, 2, 50).wait(30).move(0, 2, 53).wait(10).up(0).wait(960);
    EXPECT_EQ(stage.heard(), "1030 down 2,50; 1030 move 2,53; 1040 up");
    stage.down(0, 2, 50).wait(250).move(0, 40, 50).wait(10).up(0).wait(740);
    EXPECT_EQ(stage.heard(), "2200 down 2,50; 2250 move 40,50; 2260 up");
    // A tap whose pad rolls inward.
    stage.down(0, 2, 50).wait(30).move(0, 6, 50).wait(30).up(0);
    EXPECT_EQ(stage.heard(), "3060 down 2,50; 3060 move 6,50; 3060 up");
}

TEST(Edge, AClaimFollowsItsSubscribersRotation) {
    // Where the subscriber's left edge, and its top left corner, are on the panel.
    struct Case {
        Rotation rotation;
        Millimetres edge, inward, top_left;
    };
    for (const auto& [rotation, edge, inward, top_left] :
         {Case{Rotation::quarter, {150, 199}, {0, -20}, {0, 199.9}},
          Case{Rotation::half, {299, 100}, {-20, 0}, {299.9, 199.9}},
          Case{Rotation::three_quarters, {150, 0}, {0, 20}, {299.9, 0}}}) {
        Stage stage;
        stage.claim({left_edge, corner_hold}, rotation).down(0, edge.x, edge.y).wait(20);
        stage.move(0, edge.x + inward.x, edge.y + inward.y).wait(20).up(0).wait(460);
        EXPECT_EQ(stage.down(0, top_left.x, top_left.y).wait(500).up(0).wait(0).heard(), "");
        EXPECT_EQ(stage.down(0, 2, 100).heard(), "1000 down 2,100");
    }
}

TEST(Zone, EachTypeIsToldFromTheOthers) {
    const std::map<Type, std::function<void(Stage&)>> gestures{
        {Type::tap, [](Stage& stage) { stage.wait(60); }},
        {Type::hold, [](Stage& stage) { stage.wait(500); }},
        {Type::swipe, [](Stage& stage) { stage.move(0, 100, 70).move(1, 130, 72).wait(50); }},
        {Type::pinch, [](Stage& stage) { stage.move(0, 85, 50).move(1, 145, 50).wait(50); }},
    };
    for (const Type claimed : {Type::tap, Type::hold, Type::swipe, Type::pinch, Type::touch}) {
        for (const auto& [made, make] : gestures) {
            Stage stage;
            stage.claim({{.type = claimed, .fingers = 2}});
            make(stage.down(0, 100, 50).wait(20).down(1, 130, 50).wait(20));
            EXPECT_EQ(stage.up(0).wait(10).up(1).heard().empty(),
                      claimed == made || claimed == Type::touch)
                << name_of(claimed) << " " << name_of(made);
        }
    }
}

TEST(Zone, AFingerElsewhereIsHeardBesideASwallowedOne) {
    Stage stage;
    stage.claim({{.area = corner}}).down(0, 9, 9).wait(10).down(1, 100, 50).wait(10);
    stage.move(0, 20, 9).wait(10).up(1).wait(10).up(0);
    EXPECT_EQ(stage.heard(), "10 down 100,50; 30 up");
}

TEST(RightClick, IsALoneHoldAwayFromTheEdges) {
    Stage stage(TouchProtocol::slots, {.right_click = true});
    EXPECT_EQ(stage.down(0, 100, 50).wait(400).heard(), "400 right click 100,50");
    EXPECT_EQ(stage.wait(100).up(0).wait(500).down(0, 3, 50).wait(500).up(0).heard(),
              "1000 down 3,50; 1500 up");
    stage.wait(500).down(0, 100, 50).wait(100).down(1, 150, 50).wait(900);
    EXPECT_EQ(stage.heard(), "2100 down 100,50; 2100 down 150,50");
}

TEST(RightClick, GivesWayToAClaimedHold) {
    Stage stage(TouchProtocol::slots, {.right_click = true});
    EXPECT_EQ(stage.claim({corner_hold}).down(0, 15, 15).wait(900).up(0).heard(), "");
}

TEST(Palm, IsSwallowedIfItIsKnownWhileItIsHeld) {
    Stage stage;
    stage.claim({three}).down(0, 100, 50).palm(0).wait(10).down(1, 150, 50).wait(10).palm(1);
    EXPECT_EQ(stage.wait(10).down(2, 200, 50).wait(100).heard(), "80 down 200,50");
}

TEST(Claims, WhenTheyEndAHeldTouchGoesOnAndASwallowedOneDoesNot) {
    Stage stage;
    stage.claim({corner_hold}).down(0, 9, 9).wait(500).down(1, 20, 9).wait(10).claim({});
    EXPECT_EQ(stage.wait(10).move(0, 12, 9).wait(10).up(0, 1).heard(), "510 down 20,9; 530 up");
}

TEST(Claims, ANewOneLeavesTheDesktopItsTouch) {
    Stage stage;
    stage.down(0, 9, 9).wait(10).claim({Claim{}}).wait(10).move(0, 50, 9);
    EXPECT_EQ(stage.heard(), "0 down 9,9; 20 move 50,9");
}

TEST(Claims, WithoutPositionsOnlyAnEdgeOrThreeFingers) {
    EXPECT_NO_THROW(validate(Options{.positions = false, .claims = {three, left_edge}}));
    for (const Claim& claim :
         {Claim{}, Claim{.type = Type::swipe, .fingers = 2}, Claim{.fingers = 3, .area = corner}})
        EXPECT_THROW(validate(Options{.positions = false, .claims = {claim}}), InvalidInput);
}

TEST(Channel, TakesAllOfAPacketOrNone) {
    std::vector<PanelClaim> sent{on_panel(three, {}, {}), on_panel(corner_hold, {}, {})};
    std::vector<PanelClaim> received;
    EXPECT_TRUE(channel::decode_claims(channel::encode_claims(sent), received));
    EXPECT_EQ(received, sent);
    EXPECT_FALSE(channel::decode_claims(channel::encode_claims(sent) + 'x', received));
    sent.back().slop_mm = NAN;
    EXPECT_FALSE(channel::decode_claims(channel::encode_claims(sent), received));
    EXPECT_TRUE(received.empty());
    sent.assign(max_panel_claims + 1, sent.front());
    EXPECT_FALSE(channel::decode_claims(channel::encode_claims(sent), received));
}

TEST(Channel, RefusesATypeOrEdgeThatDoesNotExist) {
    std::vector<PanelClaim> received;
    for (const int value : {INT32_MIN, -1, 7, INT32_MAX})
        for (const PanelClaim& claim : {PanelClaim{.type = static_cast<Type>(value)},
                                        PanelClaim{.edge = static_cast<Edge>(value)}})
            EXPECT_FALSE(channel::decode_claims(channel::encode_claims({&claim, 1}), received));
}

} // namespace
} // namespace gestured::filter
