#include "daemon/engine/evdev/displays.hpp"
#include "protocol/model/names.hpp"
#include "tests/unit/input/devices.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <numeric>

namespace gestured {
namespace {

std::string size_of(Axis across, Axis down, std::optional<Millimetres> display = {}) {
    const auto [size, source] = choose_size({.x = across, .y = down}, {}, display);
    return fmt::format("{:.0f}x{:.0f} {}", size.x, size.y, name_of(source));
}

Axis range(int maximum, int resolution = 0) {
    return {.maximum = maximum, .resolution = resolution};
}

TEST(Size, TheKernelIsBelievedOnlyWhenPlausible) {
    EXPECT_EQ(size_of(range(32767, 55), range(32767, 98)), "596x334 kernel");
    EXPECT_EQ(size_of(range(32767, 1), range(32767, 1)), "170x96 assumed");
    EXPECT_EQ(size_of(range(1919, 1), range(1079, 1)), "170x96 assumed");
    EXPECT_EQ(size_of(range(799, 200), range(479, 200)), "170x102 assumed");
    EXPECT_EQ(size_of(range(1535), range(2559, 20)), "102x170 assumed");
}

TEST(Size, ADisplayIsBelievedOnlyIfItsShapeFits) {
    const Millimetres display{294, 165};
    EXPECT_EQ(size_of(range(4095), range(4095), display), "294x165 display");
    EXPECT_EQ(size_of(range(1079), range(1919), display), "165x294 display");
    EXPECT_EQ(size_of(range(1023), range(767), display), "170x128 assumed");
    EXPECT_EQ(size_of(range(999, 10), range(499, 10), display), "100x50 kernel");
}

TEST(Geometry, EachAxisHasItsOwnMinimumAndResolution) {
    const Geometry geometry =
        plain_geometry({.x = {-500, 499, 0, 0, 10}, .y = {1000, 1999, 0, 0, 20}});
    EXPECT_NEAR(length(geometry.place({0, 1200}) - Millimetres{50, 10}), 0, 1e-9);
    EXPECT_EQ(geometry.place({INT32_MIN, INT32_MAX}), (Millimetres{0, 50}));
}

TEST(Geometry, AQuarterTurnIsLibinputsMatrixAndSwapsTheSides) {
    const Calibration quarter = turned({}, Rotation::quarter);
    EXPECT_EQ(quarter, calibration_from_udev("0 -1 1 1 0 0"));
    for (const SizeSource source : {SizeSource::kernel, SizeSource::assumed})
        EXPECT_EQ(Geometry(test_surface(), {{160, 90}, source}, quarter).size(),
                  (Millimetres{90, 160}));
}

TEST(Geometry, AMatrixThatIsNoUseIsNotTaken) {
    for (const char* text : {"", "1 0 0 0 1", "1 0 0 0 1 0 0", "1 0 nan 0 1 0", "1 1 0 1 1 0"})
        EXPECT_FALSE(calibration_from_udev(text)) << text;
}

std::vector<std::uint8_t> edid(int width_cm, int height_cm, int width_mm, int height_mm) {
    std::vector<std::uint8_t> bytes{0, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0};
    bytes.resize(128);
    const auto put = [&](std::size_t at, int value) {
        bytes[at] = static_cast<std::uint8_t>(value);
    };
    put(21, width_cm);
    put(22, height_cm);
    put(54, 1);
    put(66, width_mm);
    put(67, height_mm);
    put(68, width_mm / 256 * 16 + height_mm / 256);
    put(127, -std::accumulate(bytes.begin(), bytes.end(), 0));
    return bytes;
}

TEST(Displays, AnEdidGivesMillimetresOrElseCentimetres) {
    EXPECT_EQ(size_from_edid(edid(53, 30, 527, 296)), (Millimetres{527, 296}));
    EXPECT_EQ(size_from_edid(edid(53, 30, 1920, 1080)), (Millimetres{530, 300}));
    EXPECT_FALSE(size_from_edid(edid(160, 90, 1600, 900)));
    EXPECT_FALSE(size_from_edid(edid(0, 0, 0, 0)));
    auto damaged = edid(53, 30, 527, 296);
    ++damaged[21];
    EXPECT_FALSE(size_from_edid(damaged));
    EXPECT_FALSE(size_from_edid({}));
}

TEST(Displays, OnlyConnectedOnesAreListed) {
    std::string drm = testing::TempDir() + "drm-XXXXXX";
    ASSERT_TRUE(mkdtemp(drm.data()));
    const std::vector<std::uint8_t> bytes = edid(29, 17, 294, 165);
    for (const auto& [name, status] : {std::pair{"/card0-HDMI-A-1", "connected\n"},
                                       {"/card0-DP-1", "disconnected\n"},
                                       {"/card0-Writeback-1", "connected\n"}}) {
        std::filesystem::create_directory(drm + name);
        std::ofstream(drm + name + "/status") << status;
        std::ofstream(drm + name + "/edid") << std::string(bytes.begin(), bytes.end());
    }
    const std::vector<Display> displays = connected_displays(drm);
    std::filesystem::remove_all(drm);
    ASSERT_EQ(displays.size(), 1U);
    EXPECT_EQ(displays[0].connector, "HDMI-A-1");
    EXPECT_EQ(displays[0].size, (Millimetres{294, 165}));
}

TEST(Displays, OneMustClearlyBelongToThePanel) {
    const Display laptop{"eDP-1", {{294, 165}}};
    const Display monitor{"HDMI-A-1", {{527, 296}}};
    const std::vector both{laptop, monitor};
    EXPECT_EQ(display_size_for({.bus = BUS_I2C}, both), laptop.size);
    EXPECT_EQ(display_size_for({.output = "HDMI-A-1", .bus = BUS_I2C}, both), monitor.size);
    EXPECT_EQ(display_size_for({.bus = BUS_USB}, std::vector{monitor}), monitor.size);
    EXPECT_FALSE(display_size_for({.bus = BUS_USB}, both));
    EXPECT_FALSE(display_size_for({.is_only_panel = false}, std::vector{monitor}));
    EXPECT_FALSE(display_size_for({.bus = BUS_I2C}, std::vector{Display{"DSI-1"}, monitor}));
}

} // namespace
} // namespace gestured
