#include <gestured/shapes.hpp>

#include <numbers>

namespace gestured {

std::vector<ShapeExample> ready_shapes() {
    using Line = std::vector<Point>;
    std::vector<ShapeExample> examples;
    // A perfect figure is nearer to everyone's drawing than another person's is, so most of these
    // can ask for more than the default score.
    const auto both_ways = [&](const char* name, double min_score, const Line& line) {
        examples.push_back({name, {line}, false, min_score});
        examples.push_back({name, {Line(line.rbegin(), line.rend())}, false, min_score});
    };

    // Points in order tell more shapes from a circle, so there is one from each eighth of it.
    constexpr int circle_points = 32;
    for (int start = 0; start < circle_points; start += circle_points / 8) {
        Line circle;
        for (int i = start; i <= start + circle_points; ++i) {
            const double angle = 2 * std::numbers::pi * i / circle_points;
            circle.push_back({std::sin(angle), -std::cos(angle)});
        }
        both_ways("circle", 0.7, circle);
    }

    both_ways("check", 0.53, {{0, 6}, {3, 10}, {10, 0}});
    examples.push_back({"cross", {{{0, 0}, {1, 1}}, {{1, 0}, {0, 1}}}, true, 0.6});

    const Point top{5, 0}, left{0, 8}, right{10, 8};
    both_ways("triangle", 0.6, {top, left, right, top});
    both_ways("triangle", 0.6, {left, right, top, left});
    both_ways("triangle", 0.6, {right, top, left, right});

    for (int legs = 4; legs <= 6; ++legs) {
        for (const int first_corner : {0, 1}) {
            Line zigzag;
            for (int corner = 0; corner <= legs; ++corner)
                zigzag.push_back({1.0 * corner, 2.0 * ((corner + first_corner) % 2)});
            both_ways("zigzag", 0.55, zigzag);
        }
    }
    return examples;
}

} // namespace gestured
