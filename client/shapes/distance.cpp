#include "client/shapes/distance.hpp"

#include <algorithm>
#include <numeric>

namespace gestured::shapes {
namespace {

/// How many points one drawing may run ahead of the other.
constexpr std::size_t warping_band = 4;
/// Visits every point, far from the one before, so that a difference anywhere shows early.
constexpr std::size_t scattering_stride = 13;
static_assert(std::gcd(scattering_stride, Profile::size) == 1);

std::int16_t squared_gap(std::int16_t a, std::int16_t b) {
    const auto gap = static_cast<std::int16_t>(a - b);
    return static_cast<std::int16_t>(gap * gap);
}

std::int16_t point_distance(const Profile& a, std::size_t i, const Profile& b, std::size_t j) {
    return static_cast<std::int16_t>(squared_gap(a.x[i], b.x[j]) + squared_gap(a.y[i], b.y[j]) +
                                     squared_gap(a.along_x[i], b.along_x[j]) +
                                     squared_gap(a.along_y[i], b.along_y[j]));
}

} // namespace

int ordered_distance(const Profile& a, const Profile& b, int bound) {
    constexpr int unreachable = INT32_MAX / 2;
    constexpr std::size_t width = 2 * warping_band + 1;
    // Of the best pairing that ends with a's point i and b's point i - warping_band + k.
    std::array<int, width + 1> sums;
    sums.fill(unreachable);
    sums[warping_band] = 0;
    // The band reaches past both ends of b.
    std::array<std::int16_t, Profile::size + 2 * warping_band> costs;
    costs.fill(INT16_MAX);

    for (std::size_t i = 0; i < Profile::size; ++i) {
        for (std::size_t j = 0; j < Profile::size; ++j)
            costs[warping_band + j] = point_distance(a, i, b, j);
        int before = unreachable, least = unreachable;
        for (std::size_t k = 0; k < width; ++k) {
            sums[k] = before = costs[i + k] + std::min(std::min(sums[k], sums[k + 1]), before);
            least = std::min(least, before);
        }
        if (least > bound)
            return least;
    }
    return sums[warping_band];
}

int any_order_distance(const Profile& a, const Profile& b, int bound) {
    Profile::Row nearest_to_b;
    nearest_to_b.fill(INT16_MAX);
    int sum = 0;
    for (std::size_t visit = 0; visit < Profile::size; ++visit) {
        const std::size_t i = visit * scattering_stride % Profile::size;
        std::int16_t nearest = INT16_MAX;
        for (std::size_t j = 0; j < Profile::size; ++j) {
            const std::int16_t distance = point_distance(a, i, b, j);
            nearest = std::min(nearest, distance);
            nearest_to_b[j] = std::min(nearest_to_b[j], distance);
        }
        sum += nearest;
        if (sum > bound)
            return sum;
    }
    return std::max(sum, std::accumulate(nearest_to_b.begin(), nearest_to_b.end(), 0));
}

} // namespace gestured::shapes
