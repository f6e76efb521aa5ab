#include "daemon/engine/recognition/idle.hpp"
#include "protocol/model/names.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace gestured {
namespace {

using namespace std::chrono_literals;

/// One panel and one subscriber, who may come and go.
class Idleness : public testing::Test {
protected:
    Idleness() { subscribe(0s); }

    void subscribe(Time now) {
        reporter.emplace(output_);
        configure(now);
    }

    void configure(Time now) {
        reporter->configure(options, now);
        if (options.device.value_or(1) == 1)
            reporter->add_device(1, activity_);
        else
            reporter->remove_device(1, now);
    }

    void contact(Time time, Contact::Change change, double x = 0, std::uint16_t slot = 0,
                 Contact::Fault fault = {}) {
        const Contact contact{.change = change, .slot = slot, .position = {x, 0}, .fault = fault};
        const Frame frame{.time = time, .contacts = {&contact, 1}};
        activity_.feed(frame);
        reporter->feed(1, frame);
    }

    void tap(Time time) {
        contact(time, Contact::Change::landed);
        contact(time + 100ms, Contact::Change::lifted);
    }

    /// Such as "active 1000, idle 11100", in milliseconds.
    std::string told_by(Time now) {
        reporter->advance(now);
        std::vector<std::string> told;
        for (const Event& event : std::exchange(output_.events, {}))
            told.push_back(fmt::format("{} {}", name_of(event.type), event.time / 1ms));
        return fmt::to_string(fmt::join(told, ", "));
    }

    Options options{.types = {Type::idle, Type::active}, .idle_seconds = 10};
    std::optional<IdleReporter> reporter;

private:
    Output output_;
    Activity activity_;
};

TEST_F(Idleness, IsToldOnceAndThenNothingWakes) {
    tap(1s);
    EXPECT_EQ(told_by(1h), "active 1000, idle 11100");
    EXPECT_EQ(reporter->deadline(), std::nullopt);
    tap(2h);
    EXPECT_EQ(told_by(3h), "active 7200000, idle 7210100");
}

TEST_F(Idleness, CountsFromTheSubscriptionAtTheEarliest) {
    subscribe(100s);
    EXPECT_EQ(told_by(1h), "idle 110000");
}

TEST_F(Idleness, IsNotToldUnasked) {
    options = {};
    subscribe(0s);
    tap(20s);
    EXPECT_EQ(reporter->deadline(), std::nullopt);
    options = {.types = {Type::idle}, .idle_seconds = 10};
    configure(30s);
    tap(50s);
    EXPECT_EQ(told_by(55s), "idle 40000");
}

TEST_F(Idleness, NoPauseUnderFiveSecondsIsTold) {
    tap(1s);
    tap(6099ms);
    tap(11199ms);
    EXPECT_EQ(told_by(12s), "active 1000, active 11199");
}

TEST_F(Idleness, SubscribingAgainTellsNoMore) {
    tap(1s);
    told_by(2s);
    for (Time time = 2s; time < 60s; time += 1s) {
        subscribe(time - 1ms);
        tap(time);
    }
    EXPECT_EQ(told_by(60s), "");
}

TEST_F(Idleness, OnAnotherDeviceBuysNoTouchOnThisOne) {
    options.device = 7;
    subscribe(0s);
    for (Time time = 1s; time < 20s; time += 1s)
        tap(time);
    EXPECT_EQ(told_by(20s), "idle 10000");
    options.device.reset();
    configure(20s);
    tap(21s);
    EXPECT_EQ(told_by(22s), "");
}

TEST_F(Idleness, AHeldFingerIsATouchAndAStuckContactIsNot) {
    contact(1s, Contact::Change::landed, 0, 5);
    for (int second = 2; second < 100; ++second)
        contact(second * 1s, Contact::Change::moved, second % 2, 5);
    EXPECT_EQ(told_by(100s), "active 1000, idle 71000");
    tap(100s);
    EXPECT_EQ(told_by(1h), "active 100000, idle 110100");
}

TEST_F(Idleness, AStuckContactStaysStuckThroughDropoutsAndSpikes) {
    contact(1s, Contact::Change::landed);
    for (Time time = 21s; time < 200s; time += 20s) {
        contact(time, Contact::Change::lifted);
        contact(time + 10ms, Contact::Change::landed, 0, 0, Contact::Fault::returned);
        contact(time + 1s, Contact::Change::moved, 90, 0, Contact::Fault::wild);
    }
    EXPECT_EQ(told_by(200s), "active 1000, idle 71000");
}

TEST_F(Idleness, APenThatComesNearIsNoTouch) {
    contact(6s, Contact::Change::disqualified, 0, 3, Contact::Fault::near_pen);
    EXPECT_EQ(told_by(20s), "idle 10000");
}

TEST_F(Idleness, ADragIsATouchHoweverLong) {
    contact(1s, Contact::Change::landed);
    for (int second = 2; second < 300; ++second)
        contact(second * 1s, Contact::Change::moved, second);
    EXPECT_EQ(told_by(300s), "active 1000");
}

TEST_F(Idleness, ALockStopsTheCountAndTheNextTouchStillWakes) {
    EXPECT_EQ(told_by(15s), "idle 10000");
    reporter->remove_device(1, 15s);
    reporter->set_suspended(true, 15s);
    tap(99s);
    EXPECT_EQ(told_by(100s), "");
    configure(100s);
    reporter->set_suspended(false, 100s);
    tap(101s);
    EXPECT_EQ(told_by(1h), "active 101000, idle 111100");
}

TEST_F(Idleness, ALostLiftOrAnUnplugCountsAsOne) {
    contact(1s, Contact::Change::landed);
    reporter->interrupt(1, 2s);
    EXPECT_EQ(told_by(20s), "active 1000, idle 12000");
    contact(30s, Contact::Change::landed);
    reporter->remove_device(1, 31s);
    EXPECT_EQ(told_by(1h), "active 30000, idle 41000");
}

TEST_F(Idleness, NewOptionsNeitherRestartNorRepeatIt) {
    options.idle_seconds = 5;
    configure(8s);
    EXPECT_EQ(told_by(9s), "idle 8000");
    options.idle_seconds = 20;
    configure(10s);
    EXPECT_EQ(told_by(1h), "");
}

} // namespace
} // namespace gestured
