#pragma once

#include "client/sweep/vector.hpp"

namespace gestured::sweep {

/// Where one end of the blade is at some time, and its velocity in units a step.
struct End {
    Vec3 position;
    Vec3 velocity;
};

struct Ends {
    End hilt, tip;

    Segment segment() const { return {hilt.position, tip.position - hilt.position}; }
};

/// Something that holds all that the blade's centre line passes through: the convex hull of some
/// points, and a margin around it.
struct Hull {
    std::array<Vec3, 6> points;
    double margin;
};

/// How a blade gets from one pose to the next, as t goes from 0 to 1. Each end is at
///
///     center + travel t + (arm + drift t) turned about the axis by angle t
///
/// `arm` and `drift` are at right angles to the axis. `drift` is what a turn and a straight travel
/// leave unexplained, such as a change of length, so the motion always ends at the new pose.
class Motion {
public:
    /// By `to.turn`, or else by the screw with the smallest rotation.
    static Motion between(const Pose& from, const Pose& to);
    /// Each end in a straight line.
    static Motion straight(const Pose& from, const Pose& to);

    Ends at(double t) const {
        const double cosine = t == 0 ? 1 : std::cos(angle_ * t);
        const double sine = t == 0 ? 0 : std::sin(angle_ * t);
        const auto end = [&](const Socket& socket) {
            const Vec3 out = socket.arm + socket.drift * t;
            const Vec3 arm = out * cosine + cross(axis_, out) * sine;
            const Vec3 drift = socket.drift * cosine + cross(axis_, socket.drift) * sine;
            return End{socket.center + socket.travel * t + arm,
                       socket.travel + cross(axis_, arm) * angle_ + drift};
        };
        return {end(hilt_), end(tip_)};
    }

    /// At right angles to the plane of the swing; zero if there is none.
    const Vec3& axis() const { return axis_; }
    double angle() const { return angle_; }

    /// No point of the blade exceeds these. Its acceleration is at right angles to the axis.
    double top_speed() const;
    double top_acceleration() const;

    Hull hull() const;

private:
    struct Socket {
        Vec3 center, travel, arm, drift;
    };

    static Motion screw(const Pose& from, const Pose& to);
    static Motion about(const Pose& from, const Pose& to, const Turn& turn);

    double longest_drift() const;
    double longest_arm() const;

    Socket hilt_, tip_;
    Vec3 axis_;
    double angle_, cosine_, sine_;
};

} // namespace gestured::sweep
