#pragma once

#include "tests/unit/sweep/oracle.hpp"

#include <gmock/gmock.h>
#include <hwy/targets.h>

namespace oracle {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline constexpr Vec3 z_axis{0, 0, 1};
inline constexpr Pose along_x{{0.5, 0, 0}, {1.7, 0, 0}}, along_y{{0, 0.5, 0}, {0, 1.7, 0}};

MATCHER_P(IsAt, expected, "") { // NOLINT(performance-unnecessary-value-param)
    *result_listener << arg.x << ", " << arg.y << ", " << arg.z;
    return norm(arg - expected) < tolerance;
}

inline auto is_at(double x, double y, double z = 0) {
    return IsAt(Vec3{x, y, z});
}

inline std::vector<Id> ids(std::span<const Hit> hits) {
    std::vector<Id> all;
    for (const Hit& hit : hits)
        all.push_back(hit.target);
    return all;
}

inline std::optional<Hit> hit_on(Id target, std::span<const Hit> hits) {
    for (const Hit& hit : hits)
        if (hit.target == target)
            return hit;
    return std::nullopt;
}

/// The ids count from 1.
inline World world_of(const std::vector<Shape>& shapes) {
    World world;
    for (const Shape& shape : shapes)
        world.add(world.size() + 1, shape);
    return world;
}

inline std::vector<Hit> one_step(const World& world, const Pose& from, const Pose& to,
                                 const Blade& blade = {.radius = 0.03}, const Filter& filter = {}) {
    Swing swing(blade);
    swing.begin(from);
    const auto hits = swing.advance(world, to, filter);
    return {hits.begin(), hits.end()};
}

inline Vec3 on_circle(double degrees, double radius = 1) {
    return {radius * std::cos(degrees * pi / 180), radius * std::sin(degrees * pi / 180), 0};
}

/// 0 is the best that this processor has. Only x86 builds hold more than one.
inline void use_instruction_set([[maybe_unused]] std::size_t rank) {
#if HWY_ARCH_X86
    static const std::int64_t supported = hwy::SupportedTargets();
    std::int64_t sets = supported;
    for (; rank > 0 && (sets & (sets - 1)) != 0; --rank)
        sets &= sets - 1;
    hwy::SetSupportedTargetsForTest(sets);
#endif
}

/// The message with which `work` is refused.
inline std::string refusal(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return "not refused";
}

} // namespace oracle
