#pragma once

// Figures from geometry, and sloppy copies of them.

#include <gestured/shapes.hpp>

#include <algorithm>
#include <numbers>
#include <random>

namespace gestured::test {

using Path = std::vector<Point>;
using Figure = std::vector<Path>;

/// Clockwise from `from_deg`, which is 0 at the top.
inline Path arc(Point centre, double radius, double from_deg, double through_deg) {
    Path path;
    for (int i = 0; i <= 24; ++i) {
        const double angle = (from_deg + through_deg * i / 24) * std::numbers::pi / 180;
        path.push_back(centre + Point{std::sin(angle), -std::cos(angle)} * radius);
    }
    return path;
}

/// As a hand draws it: corners out of place, leaning, and with `points` shaky samples a stroke.
inline Figure by_hand(const Figure& figure, std::mt19937& random, int points = 60) {
    std::uniform_real_distribution<double> any(-1, 1);
    const double lean = 0.1 * any(random), width = 1 + 0.2 * any(random);
    Figure drawn;
    for (Path corners : figure) {
        const double slip = corners.size() < 12 ? 0.4 : 0.05;
        for (Point& corner : corners)
            corner += Point{any(random), any(random)} * slip;
        Path& path = drawn.emplace_back();
        for (int i = 0; i < points; ++i) {
            const double along = static_cast<double>(corners.size() - 1) * i / (points - 1);
            const auto before = static_cast<std::size_t>(along);
            const Point from = corners[before],
                        to = corners[std::min(before + 1, corners.size() - 1)];
            const Point point = from + (to - from) * (along - static_cast<double>(before)) +
                                Point{any(random), any(random)} * 0.03;
            path.push_back({point.x * width + point.y * lean, point.y});
        }
    }
    return drawn;
}

/// Sixteen letters, each about 10 units tall.
inline std::vector<ShapeExample> letters() {
    return {{"A", {{{0, 10}, {4, 0}, {8, 10}}, {{2, 6}, {6, 6}}}},
            {"C", {arc({5, 5}, 5, 45, -270)}},
            {"D", {{{0, 0}, {0, 10}}, arc({0, 5}, 5, 0, 180)}},
            {"E", {{{7, 0}, {0, 0}, {0, 10}, {7, 10}}, {{0, 5}, {6, 5}}}},
            {"H", {{{0, 0}, {0, 10}}, {{7, 0}, {7, 10}}, {{0, 5}, {7, 5}}}},
            {"K", {{{0, 0}, {0, 10}}, {{7, 0}, {0, 5}, {7, 10}}}},
            {"L", {{{0, 0}, {0, 10}, {7, 10}}}},
            {"M", {{{0, 10}, {0, 0}, {5, 7}, {10, 0}, {10, 10}}}},
            {"N", {{{0, 10}, {0, 0}, {7, 10}, {7, 0}}}},
            {"O", {arc({5, 5}, 5, 0, -360)}},
            {"P", {{{0, 0}, {0, 10}}, arc({0, 3}, 3, 0, 180)}},
            {"T", {{{0, 0}, {8, 0}}, {{4, 0}, {4, 10}}}},
            {"V", {{{0, 0}, {4, 10}, {8, 0}}}},
            {"W", {{{0, 0}, {3, 10}, {6, 2}, {9, 10}, {12, 0}}}},
            {"X", {{{0, 0}, {8, 10}}, {{8, 0}, {0, 10}}}},
            {"Z", {{{0, 0}, {8, 0}, {0, 10}, {8, 10}}}}};
}

inline Figure letter(std::string_view name) {
    const std::vector<ShapeExample> all = letters();
    return std::ranges::find(all, name, &ShapeExample::name)->strokes;
}

} // namespace gestured::test
