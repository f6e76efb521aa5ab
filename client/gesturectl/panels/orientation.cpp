#include "client/gesturectl/panels/orientation.hpp"

#include "protocol/base/error.hpp"

namespace gestured::ctl {
namespace {

bool puts_in_corners(const Calibration& calibration, const CornerTouches& touches) {
    constexpr std::array<ScreenPoint, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    constexpr double tolerance = 0.35;
    const auto& [a, b, c, d, e, f] = calibration.matrix;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const auto [u, v] = touches[i];
        const ScreenPoint error = ScreenPoint{a * u + b * v + c, d * u + e * v + f} - corners[i];
        if (std::abs(error.x) > tolerance || std::abs(error.y) > tolerance)
            return false;
    }
    return true;
}

Calibration mirrored(const Calibration& calibration) {
    const auto& [a, b, c, d, e, f] = calibration.matrix;
    return {{-a, -b, 1 - c, d, e, f}};
}

} // namespace

DeviceEntry orient(const CornerTouches& touches, const Calibration& from_udev) {
    // Last, the chance that udev's matrix is what is wrong.
    for (const Calibration& base : {from_udev, mirrored(from_udev), {}, mirrored({})})
        for (const Rotation rotation :
             {Rotation::none, Rotation::quarter, Rotation::half, Rotation::three_quarters})
            if (puts_in_corners(turned(base, rotation), touches))
                return {.calibration = base == from_udev ? std::nullopt : std::optional(base),
                        .rotation = rotation};
    throw InvalidInput("those touches were not in four corners, going round the screen; try again");
}

Millimetres panel_size_for(Millimetres screen, const Calibration& calibration) {
    const auto& [a, b, c, d, e, f] = calibration.matrix;
    return {std::hypot(a * screen.x, d * screen.y), std::hypot(b * screen.x, e * screen.y)};
}

} // namespace gestured::ctl
