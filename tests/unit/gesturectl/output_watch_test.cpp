#include "client/gesturectl/bindings/output_watch.hpp"

#include <gtest/gtest.h>

namespace gestured::ctl::test {
namespace {

TEST(PanelsOutput, IsTheNamedOneElseOfItsSizeElseBuiltInElseTheFirst) {
    const std::vector<ScreenOutput> outputs{
        {"DP-1", {600, 340}}, {"eDP-1", {290, 170}}, {"HDMI-A-1", {300, 530}}, {"DP-2", {}}};
    const Device large{.size = {527, 296}};
    const Device small{.size = {100, 60}};
    EXPECT_EQ(output_of(large, "DP-2", outputs)->name, "DP-2");
    EXPECT_EQ(output_of(large, "gone", outputs)->name, "HDMI-A-1");
    EXPECT_EQ(output_of(small, "", outputs)->name, "eDP-1");
    EXPECT_EQ(output_of(small, "", std::span(outputs).subspan(2))->name, "HDMI-A-1");
    EXPECT_EQ(output_of(small, "", {}), nullptr);
}

} // namespace
} // namespace gestured::ctl::test
