// Part of search.cpp: what a query starts in contact with, for `skip_initial_contacts`.

/// How far from a surface a query can start that was put on it, at this point of the world. It
/// covers the tolerance of the hit that put it there, and a few roundings to a float.
inline double start_slack(const Vec3& point) {
    return 3e-5 + 2e-7 * manhattan(point);
}

/// A blade or a cast as it begins.
struct Start {
    Segment blade;
    double radius;
    double time; ///< In the step

    /// A mesh is never passed over as a whole.
    HWY_NOINLINE bool touches(const Targets& targets, Slot slot) const {
        const Solid& solid = targets[slot].solid;
        if (solid.kind == Kind::mesh)
            return false;
        if (solid.kind == Kind::hull)
            return touches(targets, slot, HullCore(targets, slot));
        return with_core(solid, [&](const auto& core) { return touches(targets, slot, core); });
    }

    template <typename Core>
    HWY_NOINLINE bool touches(const Targets& targets, Slot slot, const Core& core) const {
        const Sockets ends{blade.start, blade.end()};
        const Motion still = Motion::straight(ends, ends);
        const Nearest nearest =
            core.nearest(RelativeMotion(still, {time, 0}, targets, slot).at(0).segment());
        return length(nearest.offset) - radius - targets[slot].solid.radius <=
               start_slack(blade.at(nearest.along)) +
                   skin_for(manhattan(blade.span) + core.size(), 0);
    }
};
