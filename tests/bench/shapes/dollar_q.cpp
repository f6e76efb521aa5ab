#include "tests/bench/shapes/dollar_q.hpp"

#include <numeric>
#include <tuple>

namespace gestured::bench {
namespace {

using Cloud = DollarQ::Cloud;
constexpr int n = Cloud::size;
/// The square root of n, rounded down.
constexpr int start_step = 5;

float squared(Cloud::Place a, Cloud::Place b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

std::array<Point, n> resampled(const test::Figure& figure) {
    double ink = 0;
    for (const test::Path& path : figure)
        for (std::size_t i = 1; i < path.size(); ++i)
            ink += length(path[i] - path[i - 1]);
    std::array<Point, n> points;
    points.fill(figure.back().back());
    int done = 0;
    double passed = 0;
    for (const test::Path& path : figure) {
        for (std::size_t i = 1; i < path.size(); ++i) {
            const double piece = length(path[i] - path[i - 1]);
            for (; done < n && done * ink / (n - 1) < passed + piece; ++done)
                points[done] = path[i - 1] +
                               (path[i] - path[i - 1]) * ((done * ink / (n - 1) - passed) / piece);
            passed += piece;
        }
    }
    return points;
}

/// For each start, of the distance from `a` to `b`.
std::array<float, n> lower_bounds(const Cloud& a, const Cloud& b) {
    std::array<float, n> bounds{}, running{};
    for (int i = 0; i < n; ++i) {
        const auto cell = [](float at) {
            return std::clamp(static_cast<int>(at), 0, Cloud::grid - 1);
        };
        const float distance =
            squared(a.points[i], b.points[b.nearest[cell(a.points[i].x)][cell(a.points[i].y)]]);
        running[i] = distance + (i > 0 ? running[i - 1] : 0);
        bounds[0] += static_cast<float>(n - i) * distance;
    }
    for (int start = start_step; start < n; start += start_step)
        bounds[start] =
            bounds[0] + static_cast<float>(start) * running[n - 1] - n * running[start - 1];
    return bounds;
}

float greedy_distance(const Cloud& a, const Cloud& b, int start, float best) {
    std::array<int, n> unmatched;
    std::iota(unmatched.begin(), unmatched.end(), 0);
    float sum = 0;
    for (int left = n; left > 0 && sum < best; --left) {
        const Cloud::Place point = a.points[(start + n - left) % n];
        int nearest = 0;
        float least = HUGE_VALF;
        for (int j = 0; j < left; ++j) {
            if (const float distance = squared(point, b.points[unmatched[j]]); distance < least) {
                least = distance;
                nearest = j;
            }
        }
        unmatched[nearest] = unmatched[left - 1];
        sum += static_cast<float>(left) * least;
    }
    return sum;
}

} // namespace

DollarQ::Cloud::Cloud(const test::Figure& figure) {
    const std::array<Point, n> even = resampled(figure);
    const auto [left, right] = std::ranges::minmax(even, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(even, {}, &Point::y);
    const double side = std::max(right.x - left.x, bottom.y - top.y);
    const Point centre = std::accumulate(even.begin(), even.end(), Point{}) / n;
    for (int i = 0; i < n; ++i) {
        const auto [x, y] = ((even[i] - centre) / side + Point{1, 1}) * (grid / 2.0);
        points[i] = {static_cast<float>(x), static_cast<float>(y)};
    }
    // A row at a time, which the compiler turns into vector instructions.
    for (int x = 0; x < grid; ++x) {
        std::array<int, grid> best; // A squared distance, with its point's index in the low bits
        best.fill(INT32_MAX);
        for (int i = 0; i < n; ++i)
            for (int y = 0; y < grid; ++y)
                best[y] = std::min(
                    best[y], static_cast<int>(squared(points[i], {static_cast<float>(x) + 0.5F,
                                                                  static_cast<float>(y) + 0.5F})) *
                                     n +
                                 i);
        for (int y = 0; y < grid; ++y)
            nearest[x][y] = static_cast<std::uint8_t>(best[y] % n);
    }
}

std::size_t DollarQ::match(const test::Figure& drawing) const {
    const Cloud cloud(drawing);
    float best = HUGE_VALF;
    std::size_t winner = 0;
    for (std::size_t i = 0; i < examples_.size(); ++i) {
        const float before = best;
        for (const auto& [a, b] : {std::tie(cloud, examples_[i]), std::tie(examples_[i], cloud)}) {
            const std::array<float, n> bounds = lower_bounds(a, b);
            for (int start = 0; start < n; start += start_step)
                if (bounds[start] < best)
                    best = std::min(best, greedy_distance(a, b, start, best));
        }
        winner = best < before ? i : winner;
    }
    return winner;
}

} // namespace gestured::bench
