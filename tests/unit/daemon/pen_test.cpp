#include "daemon/engine/evdev/panel.hpp"
#include "daemon/engine/recognition/recognizer.hpp"
#include "protocol/model/names.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace gestured {
namespace {

using namespace std::chrono_literals;

Description ten_finger_panel() {
    Description description;
    for (const auto& [code, maximum] : {std::pair{ABS_MT_SLOT, 9},
                                        {ABS_MT_TRACKING_ID, 65535},
                                        {ABS_MT_POSITION_X, 2999},
                                        {ABS_MT_POSITION_Y, 1999}}) {
        description.enable(EV_ABS, code);
        description.set_axis(code, {.maximum = maximum, .resolution = 10});
    }
    return description;
}

class PenTest : public testing::TestWithParam<int>, DeviceObserver {
protected:
    /// One frame, of as many fingers as the test's parameter.
    void send(std::uint16_t code, int value) {
        now += 10ms;
        for (int slot = 0; slot < GetParam(); ++slot) {
            panel.feed({now, EV_ABS, ABS_MT_SLOT, slot});
            panel.feed({now, EV_ABS, ABS_MT_POSITION_X, 500 + 200 * slot});
            panel.feed({now, EV_ABS, code, value});
        }
        panel.feed({now, EV_SYN, SYN_REPORT});
    }
    void land() {
        send(ABS_MT_POSITION_Y, y_ = 500);
        send(ABS_MT_TRACKING_ID, 1);
    }
    void travel() {
        for (int step = 0; step < 20; ++step)
            send(ABS_MT_POSITION_Y, y_ += 20);
    }
    void lift() {
        send(ABS_MT_TRACKING_ID, -1);
        now += 100ms;
    }

    /// The gestures since it was last called, without their updates.
    std::string heard() {
        recognizer_->advance(now);
        std::string text;
        for (const Event& event : std::exchange(output_.events, {}))
            if (event.phase != Phase::update)
                text += fmt::format("{} {};", name_of(event.type), name_of(event.phase));
        return text;
    }

private:
    std::uint32_t device_added(const Device& device) override {
        recognizer_.emplace(output_, 1, device.size, device.settings, Options{});
        return 1;
    }
    void frame(std::uint32_t, const Frame& frame) override { recognizer_->feed(frame); }
    void interrupted(std::uint32_t, Time, Interruption) override {}
    void device_changed(std::uint32_t, const Device&) override {}
    void device_removed(std::uint32_t) override {}
    void pad_gesture(std::uint32_t, const PadGesture&) override {}
    void report(int, std::string_view) override {}

    Output output_;
    std::optional<Recognizer> recognizer_;
    int y_ = 0;

protected:
    Time now = 1s;
    Panel panel{*this, ten_finger_panel(), {}};
};

TEST_P(PenTest, ItsArrivalCancelsASwipeForGood) {
    land();
    travel();
    panel.set_pen_near(true, now);
    panel.set_pen_near(false, now += 10ms);
    travel();
    travel();
    lift();
    EXPECT_EQ(heard(), "swipe begin;swipe cancel;");
}

TEST_P(PenTest, AHandThatLandedFirstNeitherHoldsNorTaps) {
    land();
    panel.set_pen_near(true, now += 30ms);
    now += 1s;
    lift();
    EXPECT_EQ(heard(), "");
}

TEST_P(PenTest, GesturesResumeBrieflyAfterItHasLeft) {
    panel.set_pen_near(true, now);
    panel.set_pen_near(false, now += 1s);
    now += 100ms;
    land();
    travel();
    lift();
    EXPECT_EQ(heard(), "");
    land();
    travel();
    lift();
    EXPECT_EQ(heard(), "swipe begin;swipe end;");
}

INSTANTIATE_TEST_SUITE_P(Fingers, PenTest, testing::Values(1, 2, 3, 5));

} // namespace
} // namespace gestured
