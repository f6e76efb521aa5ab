#include "client/sweep/trace.hpp"

namespace gestured::sweep {
namespace {

/// x along the travel, and y as near to the blade as that allows.
Axes axes_along(const Vec3& travel, const Vec3& blade) {
    const Vec3 x =
        length(travel) > negligible ? unit(travel) : perpendicular(unit(blade), world_axes[0]);
    const Vec3 y = perpendicular(x, blade);
    return {x, y, cross(x, y)};
}

} // namespace

void lay_out_trace(const Sockets& from, const Sockets& to, double thickness,
                   std::span<BoxCast> boxes) {
    const Segment before = from.segment(), after = to.segment();
    const double spacing = 1 / static_cast<double>(boxes.size() - 1);
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const double along = static_cast<double>(i) * spacing;
        const Vec3 travel = after.at(along) - before.at(along);
        const Axes axes = axes_along(travel, before.span + after.span);

        // A box holds its share of the blade in both poses, so it meets the boxes beside it, and
        // those of the steps before and after.
        Vec3 low = splat(-thickness), high = splat(thickness);
        for (const Vec3& blade : {before.span, after.span})
            for (const double side : {-spacing / 2, spacing / 2}) {
                const Vec3 reach = axes.to_local(blade * (clamp(along + side, 0, 1) - along));
                low = min(low, reach);
                high = max(high, reach);
            }
        const Vec3 center = before.at(along) + axes.to_world((low + high) * 0.5);
        boxes[i] = {{center, (high - low) * 0.5, axes}, travel, along};
    }
}

} // namespace gestured::sweep
