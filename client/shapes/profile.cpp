#include "client/shapes/profile.hpp"

#include "protocol/base/error.hpp"

#include <algorithm>

namespace gestured::shapes {
namespace {

/// Of the drawing's diagonal. A finger that rests must not make ink out of its jitter.
constexpr double least_step = 0.02;
/// Of all the ink, so that the dot of an i counts.
constexpr double least_stroke = 0.06;
/// People draw one shape wider or taller, so this power of its proportions is evened out. All of it
/// would make a dash and a slash alike.
constexpr double evening_power = 0.25;
constexpr double most_elongation = 4;
/// Beside a difference in place of one spread.
constexpr double ordered_direction_weight = 1;
constexpr double any_order_direction_weight = 0.5;

/// Goes along a stroke, leaving out points that are very near the last.
class Walk {
public:
    Walk(ShapeStrokes::Path path, double step)
        : path_(path), step_squared_(step * step), from_(path.front()), to_(from_) {}

    double whole_length() {
        while (next_segment()) {
        }
        return passed_ + length_;
    }

    /// `distance` never decreases.
    Point at(double distance) {
        while (distance > passed_ + length_)
            if (!next_segment())
                return to_;
        return length_ > 0 ? from_ + (to_ - from_) * ((distance - passed_) / length_) : to_;
    }

private:
    bool next_segment() {
        if (next_ == path_.size())
            return false;
        from_ = to_;
        do
            to_ = path_[next_++];
        while (next_ < path_.size() && dot(to_ - from_, to_ - from_) < step_squared_);
        passed_ += length_;
        length_ = length(to_ - from_);
        return true;
    }

    ShapeStrokes::Path path_;
    double step_squared_;
    std::size_t next_ = 1;
    Point from_, to_;
    double passed_ = 0; ///< Up to `from_`
    double length_ = 0; ///< From there to `to_`
};

/// The middle of one of the equal pieces of the ink, and the way from its start to its end.
struct Piece {
    Point middle;
    Point along;
};
using Pieces = std::array<Piece, Profile::size>;

Pieces cut_evenly(const ShapeStrokes& drawing, double diagonal) {
    const std::span paths(drawing.begin(), drawing.end());
    const double step = least_step * diagonal;
    std::array<double, max_shape_strokes> lengths{};
    double ink = 0;
    for (std::size_t i = 0; i < paths.size(); ++i)
        ink += lengths[i] = Walk(paths[i], step).whole_length();
    const double least = least_stroke * std::max(ink, diagonal);
    double all_shares = 0;
    for (std::size_t i = 0; i < paths.size(); ++i)
        all_shares += std::max(lengths[i], least);

    Pieces pieces;
    std::size_t done = 0;
    double shares = 0;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        shares += std::max(lengths[i], least);
        const auto count =
            static_cast<std::size_t>(std::lround(shares / all_shares * Profile::size)) - done;
        const double each = lengths[i] / static_cast<double>(std::max<std::size_t>(count, 1));
        const bool is_dot = lengths[i] < least / 2;
        Walk walk(paths[i], step);
        Point start = paths[i].front();
        double distance = 0;
        for (Piece& piece : std::span(pieces).subspan(done, count)) {
            piece.middle = walk.at(distance + each / 2);
            const Point end = walk.at(distance += each);
            piece.along = is_dot ? Point{} : end - start;
            start = end;
        }
        done += count;
    }
    return pieces;
}

std::int16_t in_profile_units(double spreads) {
    // The conversion rounds down only above zero.
    const double raised = std::clamp(spreads * Profile::spread, -Profile::reach, Profile::reach) +
                          (Profile::reach + 0.5);
    return static_cast<std::int16_t>(static_cast<int>(raised) - static_cast<int>(Profile::reach));
}

} // namespace

void check_limits(const ShapeStrokes& drawing) {
    if (drawing.size() > max_shape_strokes)
        throw InvalidInput("a drawing has at most {} strokes, not {}", max_shape_strokes,
                           drawing.size());
    std::size_t points = 0;
    for (const auto path : drawing)
        points += path.size();
    if (points > max_shape_points)
        throw InvalidInput("a drawing has at most {} points, not {}", max_shape_points, points);
    for (const auto path : drawing)
        for (const Point point : path)
            if (!std::islessequal(std::abs(point.x), max_shape_coordinate) ||
                !std::islessequal(std::abs(point.y), max_shape_coordinate))
                throw InvalidInput("a drawing's coordinates must be numbers from -{0:g} to {0:g}",
                                   max_shape_coordinate);
}

Rect bounds_of(const ShapeStrokes& drawing) {
    Point low{HUGE_VAL, HUGE_VAL}, high{-HUGE_VAL, -HUGE_VAL};
    for (const auto path : drawing) {
        for (const Point point : path) {
            low = {std::min(low.x, point.x), std::min(low.y, point.y)};
            high = {std::max(high.x, point.x), std::max(high.y, point.y)};
        }
    }
    return low.x <= high.x ? Rect{low, high - low} : Rect{};
}

std::optional<Profiles> profiles_of(const ShapeStrokes& drawing) {
    // Below this, squares lose their precision.
    constexpr double least_diagonal = 1e-100;
    const double diagonal = length(bounds_of(drawing).size);
    if (diagonal < least_diagonal || std::ranges::any_of(drawing, &ShapeStrokes::Path::empty))
        return std::nullopt;
    const Pieces pieces = cut_evenly(drawing, diagonal);

    Point centre;
    for (const Piece& piece : pieces)
        centre += piece.middle / Profile::size;
    // Never zero, though a line has no width.
    Point variance = Point{1, 1} * (diagonal * diagonal * 1e-12);
    double covariance = 0;
    for (const Piece& piece : pieces) {
        const auto [x, y] = piece.middle - centre;
        variance += Point{x * x, y * y} / Profile::size;
        covariance += x * y / Profile::size;
    }
    const double widening = std::pow(
        std::clamp(std::sqrt(variance.y / variance.x), 1 / most_elongation, most_elongation),
        evening_power);
    const double spread = std::sqrt(variance.x * widening * widening + variance.y);

    std::optional<Profiles> profiles(std::in_place);
    auto& [ordered, any_order, thickness] = *profiles;
    const double lopsided = std::min(1.0, std::hypot(variance.x - variance.y, 2 * covariance) /
                                              (variance.x + variance.y));
    thickness = std::sqrt((1 - lopsided) / (1 + lopsided));
    for (std::size_t i = 0; i < Profile::size; ++i) {
        const Point place = (pieces[i].middle - centre) / spread;
        const Point along{pieces[i].along.x * widening, pieces[i].along.y};
        const auto [x, y] = length(along) > 0 ? along / length(along) : Point{};
        any_order.x[i] = ordered.x[i] = in_profile_units(place.x * widening);
        any_order.y[i] = ordered.y[i] = in_profile_units(place.y);
        ordered.along_x[i] = in_profile_units(x * ordered_direction_weight);
        ordered.along_y[i] = in_profile_units(y * ordered_direction_weight);
        // Twice the angle is the same both ways along a line.
        any_order.along_x[i] = in_profile_units((x * x - y * y) * any_order_direction_weight);
        any_order.along_y[i] = in_profile_units(2 * x * y * any_order_direction_weight);
    }
    return profiles;
}

} // namespace gestured::shapes
