#include "daemon/engine/evdev/geometry.hpp"

namespace gestured {
namespace {

/// Guessing small keeps taps working: on a larger panel every threshold is more forgiving.
constexpr double assumed_long_side_mm = 170;
constexpr double wide_screen_ratio = 16.0 / 9;

double long_side(Millimetres size) {
    return std::max(size.x, size.y);
}

double short_side(Millimetres size) {
    return std::min(size.x, size.y);
}

double elongation(Millimetres size) {
    return long_side(size) / short_side(size);
}

std::optional<Millimetres> kernel_size(const Surface& surface) {
    if (surface.x.resolution <= 0 || surface.y.resolution <= 0)
        return std::nullopt;
    const Millimetres size{surface.x.steps() / surface.x.resolution,
                           surface.y.steps() / surface.y.resolution};
    // From a watch to a wall display; but drivers also say 1 when they mean "pixels".
    const double largest_mm = surface.x.resolution == 1 && surface.y.resolution == 1 ? 600 : 2500;
    const bool plausible = short_side(size) >= min_side_mm && long_side(size) >= 25 &&
                           long_side(size) <= largest_mm && elongation(size) <= 12;
    return plausible ? std::optional(size) : std::nullopt;
}

/// The panel's proportions, unless its ranges are a converter's and say nothing of them.
std::optional<Millimetres> shape_of_ranges(const Surface& surface) {
    const Millimetres shape{surface.x.steps(), surface.y.steps()};
    return elongation(shape) > 1.1 && elongation(shape) < 6 ? std::optional(shape) : std::nullopt;
}

/// The display's size along the panel's axes, unless their proportions disagree.
std::optional<Millimetres> fit_display(Millimetres display, std::optional<Millimetres> shape) {
    if (!shape)
        return display;
    if (std::abs(elongation(display) / elongation(*shape) - 1) > 0.15)
        return std::nullopt;
    const bool same_way_up = (display.x > display.y) == (shape->x > shape->y);
    return same_way_up ? display : Millimetres{display.y, display.x};
}

Millimetres screen_size(PanelSize panel, const Calibration& calibration) {
    const auto& [a, b, c, d, e, f] = calibration.matrix;
    const auto [width, height] = panel.size;
    // A measured panel keeps its millimetres however the matrix stretches it over the screen.
    if (panel.source == SizeSource::configuration || panel.source == SizeSource::kernel) {
        const auto side = [&](double per_u, double per_v) {
            if (per_u == 0 || per_v == 0)
                return per_v == 0 ? width / std::abs(per_u) : height / std::abs(per_v);
            return 1 / std::hypot(per_u / width, per_v / height);
        };
        return {side(a, b), side(d, e)};
    }
    const bool swaps_axes = std::abs(b * d) > std::abs(a * e);
    return swaps_axes ? Millimetres{height, width} : panel.size;
}

} // namespace

PanelSize choose_size(const Surface& surface, std::optional<Millimetres> configured,
                      std::optional<Millimetres> display) {
    if (configured)
        return {*configured, SizeSource::configuration};
    if (const auto size = kernel_size(surface))
        return {*size, SizeSource::kernel};
    const std::optional<Millimetres> shape = shape_of_ranges(surface);
    if (const auto size = display ? fit_display(*display, shape) : std::nullopt)
        return {*size, SizeSource::display};
    const Millimetres assumed = shape.value_or(Millimetres{wide_screen_ratio, 1});
    return {assumed / long_side(assumed) * assumed_long_side_mm, SizeSource::assumed};
}

Calibration turned(Calibration calibration, Rotation rotation) {
    for (int degrees = 0; degrees < static_cast<int>(rotation); degrees += 90) {
        const auto [a, b, c, d, e, f] = calibration.matrix;
        calibration.matrix = {-d, -e, 1 - f, a, b, c};
    }
    return calibration;
}

Calibration calibration_for(const Description& description, const DeviceConfig& config) {
    return turned(config.calibration.value_or(description.calibration.value_or(Calibration{})),
                  config.rotation);
}

Geometry::Geometry(const Surface& surface, PanelSize panel, const Calibration& calibration)
    : size_(screen_size(panel, calibration)) {
    const auto& [a, b, c, d, e, f] = calibration.matrix;
    per_x_ = Millimetres{a * size_.x, d * size_.y} / surface.x.steps();
    per_y_ = Millimetres{b * size_.x, e * size_.y} / surface.y.steps();
    origin_ = Millimetres{c * size_.x, f * size_.y} - per_x_ * surface.x.minimum -
              per_y_ * surface.y.minimum;
}

} // namespace gestured
