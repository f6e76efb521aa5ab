#include "daemon/engine/evdev/panel.hpp"
#include "daemon/engine/recordings/formats.hpp"
#include "daemon/service/health.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <random>

namespace gestured {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> fault_ids(const PanelHealth& health) {
    std::vector<std::string> ids;
    ids.reserve(health.faults.size());
    for (const Problem& fault : health.faults)
        ids.push_back(fault.id);
    return ids;
}

class PanelLogTest : public testing::Test {
protected:
    void change(Contact::Change what, Millimetres position = {}, std::uint16_t slot = 0) {
        const Contact contact{what, slot, position};
        log.feed({now, {&contact, 1}});
    }

    void tap(Millimetres position, Duration length = 60ms) {
        change(Contact::Change::landed, position);
        now += length;
        change(Contact::Change::lifted);
        now += 200ms;
    }

    Millimetres anywhere() { return {uniform(0, 300), uniform(0, 200)}; }
    double uniform(double low, double high) {
        return std::uniform_real_distribution(low, high)(random);
    }
    PanelHealth health() { return log.health(now, std::nullopt, true); }

    PanelLog log{{}};
    Time now = 1000h;
    std::mt19937 random; // NOLINT(cert-msc32-c,cert-msc51-cpp)
};

TEST_F(PanelLogTest, GhostsAreAFaultOnlyWhileTheyAreCommon) {
    for (int i = 0; i < 10000; ++i)
        tap(anywhere(), 1ms);
    EXPECT_THAT(fault_ids(health()), ElementsAre("ghosts"));
    now += 1h;
    EXPECT_THAT(fault_ids(health()), ElementsAre("ghosts"));
    now += 1h;
    EXPECT_THAT(fault_ids(health()), IsEmpty());

    for (int i = 0; i < 1000; ++i)
        tap(anywhere(), i % 20 == 0 ? 1ms : 60ms);
    EXPECT_THAT(fault_ids(health()), IsEmpty());
    EXPECT_EQ(health().ghosts, 10050);
}

TEST_F(PanelLogTest, AGhostMayLastAScanOfASlowPanel) {
    for (int i = 0; i < 100; ++i)
        tap(anywhere(), 17ms);
    EXPECT_THAT(fault_ids(health()), ElementsAre("ghosts"));
}

TEST_F(PanelLogTest, AContactIsStuckAfterAMinuteUntilItLifts) {
    change(Contact::Change::landed, {5, 5}, 3);
    now += 59s;
    tap(anywhere());
    EXPECT_THAT(fault_ids(health()), IsEmpty());
    now += 1s;
    EXPECT_THAT(fault_ids(health()), ElementsAre("stuck"));
    change(Contact::Change::lifted, {}, 3);
    EXPECT_EQ(health().oldest_contact_s, 0);
    EXPECT_EQ(log.health(now, now - 90s, true).oldest_contact_s, 90);
}

TEST_F(PanelLogTest, ASpotIsFoundAmongOtherTouchesAndLaterForgotten) {
    // The second lies where the tiles meet.
    for (int i = 0; i < 60; ++i) {
        for (const Millimetres spot : {Millimetres{100, 50}, Millimetres{34.5, 11.5}})
            tap(spot + Millimetres{uniform(-0.5, 0.5), uniform(-0.5, 0.5)});
        tap(anywhere());
    }
    EXPECT_THAT(fault_ids(health()), ElementsAre("phantom-spot"));
    EXPECT_GT(health().phantom_taps, 40);
    for (int i = 0; i < 1000; ++i)
        tap(anywhere());
    EXPECT_EQ(health().phantom_taps, 0);
}

TEST_F(PanelLogTest, OneButtonPressedAllDayIsNoSpot) {
    std::normal_distribution<double> scatter(0, 1);
    for (int i = 0; i < 20000; ++i) {
        tap({150 + scatter(random), 100 + scatter(random)});
        ASSERT_EQ(health().phantom_taps, 0) << i;
    }
}

TEST_F(PanelLogTest, NothingFromTouchesIsToldToThoseWhoMayNotHearThem) {
    for (int i = 0; i < 100; ++i)
        tap({5, 5}, 1ms);
    const PanelHealth told = log.health(now, now - 1h, false);
    EXPECT_FALSE(told.touches || told.ghosts || told.phantom_taps || told.oldest_contact_s);
    EXPECT_THAT(told.faults, IsEmpty());
}

TEST(Health, KnowsAPanelThatComesBackOnAnyPort) {
    Health health;
    PanelLog& left = health.added({.name = "Twin", .path = "usb-1"}, 0s);
    PanelLog& right = health.added({.name = "Twin", .path = "usb-2"}, 0s);
    left.remove();
    for (int i = 0; i < 5; ++i) {
        right.remove();
        ASSERT_EQ(&health.added({.name = "Twin", .path = "usb-2"}, 1s), &right);
    }
    const std::vector<PanelHealth> panels = health.report(2s, {}, true);
    EXPECT_THAT(fault_ids(panels.at(0)), ElementsAre("missing"));
    EXPECT_THAT(fault_ids(panels.at(1)), ElementsAre("reconnects"));
    EXPECT_EQ(&health.added({.name = "Twin", .path = "usb-3"}, 3s), &left);
    left.remove();
    health.forget_missing();
    EXPECT_EQ(health.report(4s, {}, true).size(), 1);
}

/// Judges a panel after each of its frames.
struct Examiner final : DeviceObserver {
    std::uint32_t device_added(const Device& device) override {
        log.emplace(device);
        return 1;
    }
    void frame(std::uint32_t, const Frame& frame) override {
        log->feed(frame);
        for (const Problem& fault : log->health(frame.time, std::nullopt, true).faults)
            last_fault = fault.cause;
    }
    void repaired(std::uint32_t, Time time, Repair::Counts found) override {
        log->count(&PanelLog::Counts::dropouts, time, found.dropouts);
        log->count(&PanelLog::Counts::spikes, time, found.spikes);
    }
    void interrupted(std::uint32_t, Time, Interruption) override { log->interrupt(); }
    void device_changed(std::uint32_t, const Device&) override {}
    void device_removed(std::uint32_t) override {}
    void pad_gesture(std::uint32_t, const PadGesture&) override {}
    void report(int, std::string_view) override {}

    std::optional<PanelLog> log;
    std::string last_fault;
};

TEST(Health, NoRealRecordingIsFaultyAtAnyMoment) {
    const char* named = std::getenv("GESTURED_RECORDINGS");
    const char* source = std::getenv("GESTURED_SOURCE");
    const std::filesystem::path folder =
        named ? named : std::string(source ? source : ".") + "/../shared/recordings";
    if (!std::filesystem::is_directory(folder))
        GTEST_SKIP() << "no real recordings; GESTURED_RECORDINGS names their folder";
    int examined = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() != ".evemu")
            continue;
        const InputFile file(entry.path());
        RecordingReader reader = reader_of_any_format(file.name(), {}, [](std::string_view) {});
        const RawEvent* event = reader.next(file);
        Examiner examiner;
        for (Panel panel(examiner, *reader.description(), {}); event; event = reader.next(file))
            panel.feed(*event);
        EXPECT_EQ(examiner.last_fault, "") << entry.path();
        ++examined;
    }
    EXPECT_GT(examined, 0);
}

} // namespace
} // namespace gestured
