#pragma once

#include "client/sweep/motion.hpp"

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
    /// A blade in its first and last pose, and its way between them.
    void fan(const Motion& motion, double radius) const;
};

} // namespace gestured::sweep
