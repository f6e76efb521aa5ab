#pragma once

#include "client/sweep/bounds.hpp"
#include "client/sweep/motion.hpp"

namespace gestured::sweep {

/// A finger can be outside the picture, but not by this many pictures.
inline constexpr double max_picture_coordinate = 1000;

/// A camera's lines of sight, found from the planes in its matrix without inverting it.
class View {
public:
    /// Lines of sight end at the far plane, or sooner where nothing of `world` is further.
    View(const Camera& camera, const Bounds& world);

    /// From the near plane into the distance, as a blade.
    Sockets sight(PicturePoint point) const;

private:
    /// The points where dot(normal, point) + offset is zero.
    struct Plane {
        Vec3 normal;
        double offset;

        double at(const Vec3& point) const { return dot(normal, point) + offset; }
        Plane plus(const Plane& other, double times) const {
            return {normal + other.normal * times, offset + other.offset * times};
        }
    };

    Plane x_{}, y_{}, w_{}; ///< The matrix's rows; y grows down the picture
    Plane near_{}, far_{};  ///< Positive between the two
    double world_depth_;    ///< The most that `near_` is in the world
};

} // namespace gestured::sweep
