#pragma once

#include "client/sweep/motion.hpp"
#include "client/sweep/targets.hpp"

namespace gestured::sweep {

/// Draws shapes as lines of one kind.
struct Outline {
    const DrawLine& draw_line;
    Line::Kind kind;

    void line(const Vec3& from, const Vec3& to) const;
    /// From `center + u` towards `center + v` and on, through `quarters` right angles.
    void arc(const Vec3& center, const Vec3& u, const Vec3& v, int quarters) const;
    void capsule(const Capsule& shape) const;
    void box(const OrientedBox& shape) const;
    void target(const Targets& targets, Slot slot) const;
    /// A blade's way from the time 0 to `until`, without its first pose.
    void fan(const Motion& motion, double until = 1) const;
};

} // namespace gestured::sweep
