#include "client/sweep/view.hpp"

#include "client/sweep/checks.hpp"

namespace gestured::sweep {
namespace {

constexpr double max_matrix_element = 1e30;

} // namespace

View::View(const Camera& camera, const Bounds& world) {
    const auto& matrix = camera.view_projection;
    for (const double element : matrix)
        check_number("an element of view_projection", element, -max_matrix_element,
                     max_matrix_element);
    const auto row = [&](std::size_t i) {
        return Plane{{matrix[i], matrix[4 + i], matrix[8 + i]}, matrix[12 + i]};
    };
    x_ = row(0);
    y_ = Plane{}.plus(row(1), camera.y_down ? 1 : -1);
    w_ = row(3);
    near_ = camera.depth == Depth::minus_one_to_one ? w_.plus(row(2), 1) : row(2);
    far_ = w_.plus(row(2), -1);
    if (camera.depth == Depth::one_to_zero)
        std::swap(near_, far_);

    const Vec3 low = world.low(), high = world.high();
    world_depth_ =
        std::max(near_.at((low + high) * 0.5) + dot(abs(near_.normal), high - low) / 2, 0.0);
}

Sockets View::sight(PicturePoint point) const {
    for (const double coordinate : {point.x, point.y})
        check_number("a coordinate in the picture", coordinate, -max_picture_coordinate,
                     max_picture_coordinate);

    // What shows at one x is a plane, and so is what shows at one y. They meet in the line.
    const Plane column = x_.plus(w_, 1 - 2 * point.x), row = y_.plus(w_, 1 - 2 * point.y);
    const Vec3 line = cross(column.normal, row.normal);
    const double volume = dot(near_.normal, line);
    const Vec3 start = (line * near_.offset + cross(row.normal, near_.normal) * column.offset +
                        cross(near_.normal, column.normal) * row.offset) *
                       (-1 / volume);
    const Vec3 direction = line * (1 / volume);
    if (!within(start, max_coordinate) || !within(direction, max_matrix_element))
        refuse("view_projection is singular, or puts the near plane outside the world's limits");

    double depth = std::min(world_depth_, 4 * max_travel / manhattan(direction));
    if (const double closing = -dot(far_.normal, direction); closing > 0)
        depth = clamp(far_.at(start) / closing, 0, depth);
    return {start, start + direction * depth};
}

} // namespace gestured::sweep
