#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"
#include "protocol/model/names.hpp"
#include "protocol/wire/json.hpp"
#include "protocol/wire/stream.hpp"

#include <gestured/options.hpp>

#include <gmock/gmock.h>

namespace gestured {
namespace {

Event full_pinch() {
    return {.type = Type::pinch,
            .phase = Phase::update,
            .after_hold = true,
            .has_position = true,
            .has_motion = true,
            .id = 7,
            .device = 2,
            .fingers = 2,
            .time = Time(1700000000123456),
            .duration = Duration(250000),
            .position = {0.5, 1},
            .start = {1.0 / 3, 0.0000004},
            .travel = {-12.25, -0.0000001},
            .velocity = {1e9, -0.5},
            .scale = 1.05,
            .angle_deg = -400,
            .zone = ZoneName("a \"map\""),
            .points = {{{0.25, 1}, {0.75, 0.000012}}},
            .touches = {5, 6}};
}

std::string event_json(const Event& event) {
    std::string text;
    append_json(text, event);
    return text;
}

TEST(Json, HoldsTheFieldsThatApply) {
    EXPECT_EQ(event_json(full_pinch()),
              R"({"type":"pinch","phase":"update","id":7,"device":2,"zone":"a \"map\"",)"
              R"("time_us":1700000000123456,"duration_us":250000,"fingers":2,)"
              R"("points":[[0.25,1],[0.75,0.000012]],"touches":[5,6],"x":0.5,"y":1,)"
              R"("start_x":0.333333,"start_y":0,"dx_mm":-12.25,"dy_mm":0,"vx_mm_s":1000000000,)"
              R"("vy_mm_s":-0.5,"scale":1.05,"angle_deg":-400,"after_hold":true})");
    EXPECT_EQ(event_json(Event{.id = 1, .device = 1, .fingers = 3, .count = 2}),
              R"({"type":"tap","phase":"end","id":1,"device":1,"time_us":0,"duration_us":0,)"
              R"("fingers":3,"count":2})");
}

TEST(Text, StaysText) {
    EXPECT_EQ(valid_utf8("Cool\xC2\xAE \xAE \xED\xA0\x80 \xEF\xBF\xBF \xE2\x82"),
              "Cool® � ��� ��� ��");
    EXPECT_EQ(printable("a\x1b[2J\n\xC2\x9B\xE2\x80\xAEé"), R"(a\u001b[2J\u000a\u009b\u202eé)");
    EXPECT_THAT(json_text(json_of(Device{.name = "\\\"\x7f\t"})),
                testing::HasSubstr(R"("name":"\\\"\u007f\t")"));
    EXPECT_LT(quote(std::string(5000, 'x')).size(), 100);
}

TEST(Stream, CarriesEveryFieldAndNotice) {
    const std::vector<Event> sent{full_pinch(), {.id = 8, .fingers = 3, .count = 1}};
    std::vector<std::byte> packet;
    std::vector<Event> received;
    ASSERT_EQ(encode_packet(packet, sent), 2);
    EXPECT_EQ(decode_packet(packet, received), std::nullopt);
    EXPECT_EQ(received, sent);

    for (const Notice notice : {Notice{Notice::Kind::suspended, Suspension::locked},
                                Notice{Notice::Kind::resumed}, Notice{Notice::Kind::lost}}) {
        encode_packet(packet, notice);
        EXPECT_EQ(decode_packet(packet, received), notice);
    }
}

TEST(Stream, RefusesAPacketCutAnywhereOrOfAnotherVersion) {
    std::vector<std::byte> packet;
    std::vector<Event> received;
    encode_packet(packet, std::vector(2, full_pinch()));
    for (std::size_t size = 0; size < packet.size(); ++size)
        EXPECT_THROW(decode_packet(std::span(packet).first(size), received), InvalidInput);
    packet[0] = std::byte{9};
    EXPECT_THROW(decode_packet(packet, received), InvalidInput);
    EXPECT_TRUE(received.empty());
}

TEST(Stream, SkipsWhatALaterDaemonHasAdded) {
    Event turned = full_pinch();
    turned.direction = static_cast<Direction>(200);
    const std::vector<Event> sent{
        {.type = static_cast<Type>(200), .fingers = 99}, turned, {.phase = static_cast<Phase>(9)}};
    std::vector<std::byte> packet;
    std::vector<Event> received;
    encode_packet(packet, sent);
    EXPECT_EQ(decode_packet(packet, received), std::nullopt);
    packet[2] = std::byte{77};
    EXPECT_EQ(decode_packet(packet, received), std::nullopt);
    EXPECT_THAT(received, testing::ElementsAre(full_pinch()));

    encode_packet(packet, Notice{Notice::Kind::suspended, Suspension::locked});
    packet[4] = std::byte{77};
    EXPECT_EQ(decode_packet(packet, received),
              (Notice{Notice::Kind::suspended, Suspension::unknown}));
}

TEST(Stream, SendsOnlyTheReasonsThatTheFirstLibraryKnows) {
    std::vector<std::byte> packet;
    std::vector<Event> none;
    for (int reason = 1; reason <= static_cast<int>(last_value<Suspension>); ++reason) {
        encode_packet(packet, Notice{Notice::Kind::suspended, static_cast<Suspension>(reason)});
        EXPECT_LE(decode_packet(packet, none)->reason, Suspension::not_member);
    }
}

TEST(Zone, ThoseThatTileTheScreenHoldEachPointOnce) {
    const std::vector<Zone> columns{{"a", {0, 0}, {0.5, 1}},
                                    {"b", {0.5, 0}, {0.2, 1}},
                                    {"c", {0.7, 0}, {0.1 + 0.2, 0.7 + 0.1 + 0.2}}};
    for (const double x : {0.0, 0.5, 0.7, 1.0})
        for (const double y : {0.0, 1.0})
            EXPECT_EQ(std::ranges::count_if(columns, [&](auto& z) { return z.contains({x, y}); }),
                      1);
    EXPECT_TRUE(columns[1].contains({0.5, 0.5}));
}

TEST(Stream, SplitsWhatDoesNotFit) {
    std::vector<std::byte> packet;
    EXPECT_THAT(encode_packet(packet, std::vector(2000, full_pinch())),
                testing::AllOf(testing::Gt(512), testing::Lt(2000)));
    EXPECT_LE(packet.size(), max_packet_bytes);
}

} // namespace
} // namespace gestured
