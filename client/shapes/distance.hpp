#pragma once

#include "client/shapes/profile.hpp"

namespace gestured::shapes {

// Each is a sum of squared distances between points, in place and direction together. Each stops as
// soon as the sum is past `bound`, which most examples are within a few points.

/// Pairs the points in order, letting either drawing run a little ahead: dynamic time warping.
int ordered_distance(const Profile& a, const Profile& b, int bound);

/// Pairs each point with the nearest of the other drawing, and takes the worse of the two ways, so
/// that a part never passes for the whole.
int any_order_distance(const Profile& a, const Profile& b, int bound);

} // namespace gestured::shapes
