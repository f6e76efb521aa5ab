#include "client/gesturectl/panels/corner_fit.hpp"

#include "protocol/base/error.hpp"

namespace gestured::ctl {
namespace {

/// How far from the picture's edges a touch in a corner may be, as shares of its sides.
struct Tolerance {
    double outside;
    double inside;
};

/// A controller that was set up for its screen is believed unless a fingertip cannot explain it.
constexpr Tolerance for_known_range{0.01, 0.08};
/// A converter's range owes nothing to the film on it.
constexpr Tolerance for_converter{0.01, 0.03};
/// Once scale and offset are measured, only the order of the corners is in question.
constexpr Tolerance for_measured{0.3, 0.3};
/// On a small screen a finger in the corner is further in than any of those shares.
constexpr double fingertip_mm = 8;
/// A press that is aimed at an edge lands about this far inside it.
constexpr double usual_margin = 0.015;

bool puts_in_corners(const Calibration& calibration, const CornerTouches& touches,
                     Tolerance tolerance) {
    const auto& [a, b, c, d, e, f] = calibration.matrix;
    for (std::size_t i = 0; i < touches.size(); ++i) {
        const auto [u, v] = touches[i];
        const ScreenPoint place{a * u + b * v + c, d * u + e * v + f};
        const bool right = i == 1 || i == 2, bottom = i >= 2;
        for (const double inward : {right ? 1 - place.x : place.x, bottom ? 1 - place.y : place.y})
            if (inward < -tolerance.outside || inward > tolerance.inside)
                return false;
    }
    return true;
}

Calibration mirrored(const Calibration& calibration) {
    const auto& [a, b, c, d, e, f] = calibration.matrix;
    return {{-a, -b, 1 - c, d, e, f}};
}

std::optional<CornerFit> mounting_of(const Calibration& base, const CornerTouches& touches,
                                     Tolerance tolerance) {
    for (const Calibration& calibration : {base, mirrored(base)})
        for (const Rotation rotation :
             {Rotation::none, Rotation::quarter, Rotation::half, Rotation::three_quarters})
            if (const CornerFit fit{calibration, rotation};
                calibration.is_usable() && puts_in_corners(fit.whole(), touches, tolerance))
                return fit;
    return std::nullopt;
}

/// Spreads the rectangle between two points over the whole screen.
Calibration stretching(PanelPoint low, PanelPoint high) {
    const auto [width, height] = high - low;
    return {{1 / width, 0, -low.x / width, 0, 1 / height, -low.y / height}};
}

Calibration with_ranges_exchanged(const Surface& surface) {
    const Axis &x = surface.x, &y = surface.y;
    const double shift = double(y.minimum) - x.minimum;
    const PanelPoint low{shift / x.steps(), -shift / y.steps()};
    return stretching(low, low + PanelPoint{y.steps() / x.steps(), x.steps() / y.steps()});
}

/// Each side of the picture lies just beyond the mean of the two touches on it.
Calibration measured_from(CornerTouches touches) {
    PanelPoint low, high;
    for (const auto axis : {&PanelPoint::x, &PanelPoint::y}) {
        std::ranges::sort(touches, {}, axis);
        low.*axis = (touches[0].*axis + touches[1].*axis) / 2;
        high.*axis = (touches[2].*axis + touches[3].*axis) / 2;
    }
    const PanelPoint margin = (high - low) * (usual_margin / (1 - 2 * usual_margin));
    return stretching(low - margin, high + margin);
}

bool knows_its_range(const Surface& surface) {
    return surface.protocol != TouchProtocol::single_touch &&
           (surface.x.steps() != surface.y.steps() ||
            choose_size(surface, {}, {}).source == SizeSource::kernel);
}

} // namespace

CornerFit fit_corners(const CornerTouches& touches, const Surface& surface,
                      const Calibration& from_udev) {
    Tolerance tolerance = knows_its_range(surface) ? for_known_range : for_converter;
    if (const auto [size, source] = choose_size(surface, {}, {});
        source == SizeSource::kernel && knows_its_range(surface))
        tolerance.inside = std::clamp(fingertip_mm / std::min(size.x, size.y), tolerance.inside,
                                      for_measured.inside);
    // A matrix that only turns or mirrors says nothing of the range.
    const bool udev_scales = panel_size_for({1, 1}, from_udev) != Millimetres{1, 1};
    if (const auto fit = mounting_of(from_udev, touches, udev_scales ? for_known_range : tolerance))
        return *fit;
    if (const auto fit = mounting_of({}, touches, tolerance))
        return *fit;
    if (const auto fit = mounting_of(with_ranges_exchanged(surface), touches, tolerance))
        return {fit->calibration, fit->rotation, true};
    if (const auto fit = mounting_of(measured_from(touches), touches, for_measured))
        return *fit;
    throw InvalidInput("those touches were not in four corners, going round the screen; try again");
}

Millimetres panel_size_for(Millimetres picture, const Calibration& calibration) {
    const auto& [a, b, c, d, e, f] = calibration.matrix;
    return {std::hypot(a * picture.x, d * picture.y), std::hypot(b * picture.x, e * picture.y)};
}

} // namespace gestured::ctl
