#include "protocol/model/names.hpp"
#include "tests/unit/input/devices.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

namespace gestured {
namespace {

using Events = std::vector<RawEvent>;

RawEvent axis(std::uint16_t code, std::int32_t value) {
    return {.type = EV_ABS, .code = code, .value = value};
}
RawEvent slot(int number) {
    return axis(ABS_MT_SLOT, number);
}
RawEvent id(int number) {
    return axis(ABS_MT_TRACKING_ID, number);
}
RawEvent x(int units) {
    return axis(ABS_MT_POSITION_X, units);
}
RawEvent y(int units) {
    return axis(ABS_MT_POSITION_Y, units);
}
RawEvent button(int down) {
    return {.type = EV_KEY, .code = BTN_TOUCH, .value = down};
}
constexpr RawEvent next_contact{.type = EV_SYN, .code = SYN_MT_REPORT};
constexpr RawEvent dropped{.type = EV_SYN, .code = SYN_DROPPED};
constexpr RawEvent palm{.type = EV_ABS, .code = ABS_MT_TOOL_TYPE, .value = MT_TOOL_PALM};

/// Takes a frame's events, and says what they did.
class Frames {
public:
    explicit Frames(const Surface& surface = test_surface(), std::int32_t fuzz = 0)
        : decoder_(surface, plain_geometry(surface), fuzz) {}
    explicit Frames(TouchProtocol protocol) : Frames(test_surface(protocol)) {}

    std::string operator()(const Events& events, int after_ms = 10) {
        constexpr auto changes = words("landed", "moved", "relocated", "lifted", "rejected");
        for (const RawEvent& event : events)
            decoder_.feed(event);
        now_ += std::chrono::milliseconds(after_ms);
        if (decoder_.feed({now_, EV_SYN, SYN_REPORT}) != Decoder::Result::frame)
            return "";
        std::string text;
        for (const Contact& contact : decoder_.frame().contacts) {
            const auto [change, number, at] =
                std::tie(contact.change, contact.slot, contact.position);
            text += fmt::format("{}{} {}", text.empty() ? "" : "; ", number,
                                changes[static_cast<std::size_t>(change)]);
            if (change < Contact::Change::lifted)
                text += fmt::format(" {:g},{:g}", at.x, at.y);
        }
        return text;
    }

private:
    Decoder decoder_;
    Time now_{};
};

TEST(Slots, ReportOnlyWhatChanged) {
    Frames frame;
    EXPECT_EQ(frame({id(0), x(10), y(20), slot(1), id(1), x(0), y(0)}),
              "0 landed 1,2; 1 landed 0,0");
    EXPECT_EQ(frame({id(1), x(0), axis(ABS_MT_PRESSURE, 5), axis(ABS_X, 7)}), "");
    EXPECT_EQ(frame({y(30)}), "1 moved 0,3");
    EXPECT_EQ(frame({x(-50)}), "") << "off the screen is still the edge";
    EXPECT_EQ(frame({id(-1), slot(2), id(-1)}), "1 lifted");
}

TEST(Slots, ANewIdIsANewContact) {
    Frames frame;
    frame({id(5), x(10), y(20)});
    EXPECT_EQ(frame({id(6), x(500)}), "0 lifted; 0 landed 50,2");
    EXPECT_EQ(frame({id(-1), id(6)}), "0 lifted; 0 landed 50,2");
    EXPECT_EQ(frame({slot(1), id(7), id(-1)}), "");
}

TEST(Slots, AFirstCoordinateRelocatesWhileTheOtherMoves) {
    Frames frame;
    EXPECT_EQ(frame({id(1), x(100)}), "0 landed 10,50");
    EXPECT_EQ(frame({x(110), y(900)}), "0 relocated 10,90; 0 moved 11,90");
    EXPECT_EQ(frame({y(910)}), "0 moved 11,91");
}

TEST(Slots, APalmStaysRejectedUntilItLifts) {
    Frames frame;
    frame({id(1), x(10), y(20)});
    EXPECT_EQ(frame({palm}), "0 rejected");
    EXPECT_EQ(frame({axis(ABS_MT_TOOL_TYPE, MT_TOOL_FINGER), x(99)}), "");
    EXPECT_EQ(frame({id(-1)}), "");
    EXPECT_EQ(frame({id(2)}), "0 landed 9.9,2");
    EXPECT_EQ(frame({palm, id(-1)}), "0 rejected");
    EXPECT_EQ(frame({id(3)}), "") << "the slot still says palm";
}

TEST(Slots, AHoveringFingerIsNotDown) {
    Frames frame;
    EXPECT_EQ(frame({id(1), x(10), y(20), axis(ABS_MT_DISTANCE, 1)}), "");
    EXPECT_EQ(frame({axis(ABS_MT_DISTANCE, 0)}), "0 landed 1,2");
    EXPECT_EQ(frame({axis(ABS_MT_DISTANCE, 1)}), "0 lifted");
}

TEST(Slots, ThoseOutOfRangeDisturbNoOther) {
    Frames frame;
    frame({slot(3), id(1), x(10), y(20)});
    EXPECT_EQ(frame({slot(4), id(2), x(500), slot(-1), id(-1)}), "");
}

TEST(Slots, WhatIsDownAfterAnOverflowIsNeverReported) {
    Frames frame;
    frame({id(1), x(10), y(20)});
    EXPECT_EQ(frame({dropped, slot(1), id(2), x(300), y(300)}), "");
    EXPECT_EQ(frame({x(400), slot(0), x(50)}), "");
    EXPECT_EQ(frame({slot(1), id(-1), slot(0), id(3)}), "0 landed 5,2");
    EXPECT_EQ(frame({y(700)}), "0 relocated 5,70") << "a change may have been lost";
}

TEST(Slots, JitterWithinHalfTheFuzzIsHeldBack) {
    Frames frame(test_surface(), 8);
    frame({id(1), x(100), y(100)});
    EXPECT_EQ(frame({x(104), y(96)}), "");
    EXPECT_EQ(frame({x(105)}), "0 moved 10.5,9.6");
}

TEST(SingleTouch, APressIsNewEvenIfTheReleaseWasLost) {
    Frames frame(TouchProtocol::single_touch);
    EXPECT_EQ(frame({axis(ABS_X, 10), axis(ABS_Y, 20)}), "");
    EXPECT_EQ(frame({button(1)}), "0 landed 1,2");
    frame({dropped});
    EXPECT_EQ(frame({axis(ABS_X, 30)}), "");
    EXPECT_EQ(frame({button(1)}), "0 landed 3,2");
    EXPECT_EQ(frame({axis(ABS_X, 0), button(0)}), "0 lifted");
}

TEST(Anonymous, ContactsKeepTheirSlotsInAnyOrder) {
    Frames frame(TouchProtocol::anonymous);
    EXPECT_EQ(frame({x(0), y(0), next_contact, x(900), y(900), next_contact}),
              "0 landed 0,0; 1 landed 90,90");
    EXPECT_EQ(frame({x(910), y(900), next_contact, x(0), y(10), next_contact}),
              "1 moved 91,90; 0 moved 0,1");
    EXPECT_EQ(frame({{.type = EV_KEY, .code = KEY_BACK, .value = 1}}), "");
    EXPECT_EQ(frame({x(910), y(900), next_contact, button(0)}), "0 lifted")
        << "the button went with the first finger";
}

TEST(Anonymous, EveryWayOfSayingLiftIsALift) {
    const RawEvent pressed = axis(ABS_MT_PRESSURE, 9);
    for (const Events& lift : {Events{next_contact},
                               {button(0)},
                               {x(10), y(20), next_contact, button(0)},
                               {x(10), y(20), axis(ABS_MT_PRESSURE, 0), next_contact}}) {
        Frames frame(TouchProtocol::anonymous);
        const Events land{x(10), y(20), pressed, next_contact, button(1)};
        frame(land);
        EXPECT_EQ(frame(lift), "0 lifted");
        EXPECT_EQ(frame(land), "0 landed 1,2");
    }
}

TEST(Anonymous, ASizeThatIsAlwaysZeroMeansNothing) {
    Frames frame(TouchProtocol::anonymous);
    EXPECT_EQ(frame({x(10), y(20), axis(ABS_MT_TOUCH_MAJOR, 0), next_contact}), "0 landed 1,2");
}

TEST(Anonymous, IdsTellOneFingerFromTheNext) {
    Frames frame(TouchProtocol::anonymous);
    frame({id(0), x(10), y(20), next_contact});
    EXPECT_EQ(frame({id(1), x(20), y(20), next_contact}), "1 landed 2,2; 0 lifted");
}

TEST(Anonymous, WithNoButtonOnlyTimeTellsOldContactsAfterAnOverflow) {
    Surface surface = test_surface(TouchProtocol::anonymous);
    surface.button.reset();
    for (const int pause_ms : {10, 500}) {
        Frames frame(surface);
        frame({dropped});
        EXPECT_EQ(frame({x(10), y(20), next_contact}, pause_ms).empty(), pause_ms == 10);
    }
}

RawEvent random_event(std::mt19937& random) {
    const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
    const auto place = [&] { return below(20) == 0 ? static_cast<int>(random()) : below(1000); };
    switch (below(14)) {
    case 0: return slot(below(6) - 1);
    case 1: return id(below(4) - 1);
    case 2:
    case 3: return x(place());
    case 4:
    case 5: return y(place());
    case 6: return axis(static_cast<std::uint16_t>(below(2)), place());
    case 7: return button(below(2));
    case 8: return axis(ABS_MT_TOOL_TYPE, below(8));
    case 9: return below(10) == 0 ? dropped : axis(ABS_MT_DISTANCE, below(9) / 8);
    case 10:
    case 11: return next_contact;
    default: return {.type = EV_SYN, .code = SYN_REPORT};
    }
}

TEST(Decoder, APenWithNoPressureHovers) {
    for (const TouchProtocol protocol : {TouchProtocol::slots, TouchProtocol::anonymous}) {
        Surface surface = test_surface(protocol);
        surface.has_pressure = true;
        Frames frame(surface);
        const auto pen = [&](int pressure) {
            return frame({id(1), x(100), y(200), axis(ABS_MT_PRESSURE, pressure),
                          axis(ABS_MT_TOOL_TYPE, MT_TOOL_PEN), next_contact});
        };
        EXPECT_EQ(pen(0), "");
        EXPECT_EQ(pen(40), "0 landed 10,20");
        EXPECT_EQ(pen(0), "0 lifted");
    }
}

TEST(Decoder, SizesCountOnlyInTheUnitOfThePositions) {
    const auto length_mm = [](TouchProtocol protocol, std::int32_t resolution) {
        Description device;
        device.enable_property(INPUT_PROP_DIRECT);
        for (const unsigned code : {ABS_MT_POSITION_X, ABS_MT_POSITION_Y, ABS_MT_TRACKING_ID})
            device.set_axis(code, test_surface().x);
        if (protocol == TouchProtocol::slots)
            device.set_axis(ABS_MT_SLOT, {.maximum = 3});
        device.set_axis(ABS_MT_TOUCH_MAJOR, {.maximum = 999, .resolution = resolution});
        Decoder decoder(surface_of(device), plain_geometry(surface_of(device)));
        for (const RawEvent& event : {id(1), x(100), y(200), axis(ABS_MT_TOUCH_MAJOR, 400),
                                      next_contact, RawEvent{{}, EV_SYN, SYN_REPORT}})
            decoder.feed(event);
        return decoder.frame().contacts.front().length_mm;
    };
    EXPECT_FLOAT_EQ(length_mm(TouchProtocol::slots, 10), 40);
    EXPECT_FLOAT_EQ(length_mm(TouchProtocol::anonymous, 10), 40);
    EXPECT_EQ(length_mm(TouchProtocol::slots, 0), 0);
    EXPECT_EQ(length_mm(TouchProtocol::slots, 3), 0);
}

TEST(Decoder, AnyEventsGiveContactsThatLandOnceAndStayOnTheScreen) {
    for (const unsigned seed : {1U, 2U, 3U, 4U, 5U, 6U}) {
        const Surface surface = test_surface(static_cast<TouchProtocol>(seed % 3));
        Decoder decoder(surface, plain_geometry(surface));
        std::mt19937 random(seed);
        std::bitset<max_slots> down;
        int landings = 0;
        for (int i = 0; i < 100'000; ++i) {
            const Decoder::Result result = decoder.feed(random_event(random));
            if (result == Decoder::Result::overflow)
                down.reset();
            if (result != Decoder::Result::frame)
                continue;
            for (const Contact& contact : decoder.frame().contacts) {
                const auto [change, number, at] =
                    std::tie(contact.change, contact.slot, contact.position);
                ASSERT_EQ(down[number], change != Contact::Change::landed) << "seed " << seed;
                ASSERT_TRUE(at.x >= 0 && at.x <= 100 && at.y >= 0 && at.y <= 100);
                down[number] = change < Contact::Change::lifted;
                landings += change == Contact::Change::landed ? 1 : 0;
            }
        }
        EXPECT_GT(landings, 500);
    }
}

} // namespace
} // namespace gestured
