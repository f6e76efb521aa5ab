#pragma once

#include "client/sweep/motion.hpp"

namespace gestured::sweep {

/// A box that travels along its own x axis.
struct BoxCast {
    OrientedBox box;
    Vec3 travel;
    double along; ///< The blade

    /// Everything that it passes through.
    OrientedBox swept() const {
        return {box.center + travel * 0.5, box.half + Vec3{length(travel) / 2, 0, 0}, box.axes};
    }
};

/// Fills `boxes`, of which there are two or more, with a sampled trace from hilt to tip.
void lay_out_trace(const Sockets& from, const Sockets& to, double thickness,
                   std::span<BoxCast> boxes);

} // namespace gestured::sweep
