#include "client/shapes/distance.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"

#include <algorithm>

namespace gestured {

/// An example, ready to be compared with.
struct [[gnu::visibility("hidden")]] ShapeSet::Reference {
    std::string name;
    bool any_order = false;
    double min_score = 0;
    bool straight = false;
    std::size_t strokes = 0;
    double thickness = 0;
    shapes::Profile whole;
    /// In order, its first stroke, its first two and so on; in any order, each choice of strokes.
    std::vector<shapes::Profile> parts;
};

namespace shapes {
namespace {

/// The root mean square distances, in spreads, that get the default score. Nearest points are
/// nearer than points in order, whatever was drawn.
constexpr double ordered_limit = 0.8;
constexpr double any_order_limit = 0.48;
/// A part is judged more kindly, since a needless wait costs less than a lost shape.
constexpr double part_allowance = 1.25;
/// An example that its own chord matches this well is a straight line.
constexpr double straight_score = 0.75;
/// Of the example's. A thinner drawing is a scroll that turned back, and no V.
constexpr double least_thickness = 1.0 / 3;
/// More have too many choices, so only single strokes are compared with their parts.
constexpr std::size_t most_strokes_to_choose_from = 6;

/// The sum of squared distances that gets a score of 0.
double worst_sum(bool any_order) {
    const double limit = (any_order ? any_order_limit : ordered_limit) * Profile::spread /
                         (1 - default_min_shape_score);
    return limit * limit * Profile::size;
}

const Profile& of_kind(const Profiles& profiles, bool any_order) {
    return any_order ? profiles.any_order : profiles.ordered;
}

/// None if it is under `least`.
std::optional<double> score_of(const Profiles& drawing, const Profile& example, bool any_order,
                               double least) {
    const auto bound = static_cast<int>((1 - least) * (1 - least) * worst_sum(any_order));
    const int sum = any_order ? any_order_distance(drawing.any_order, example, bound)
                              : ordered_distance(drawing.ordered, example, bound);
    if (sum > bound)
        return std::nullopt;
    return 1 - std::sqrt(sum / worst_sum(any_order));
}

/// How well a single stroke matches the straight line between its ends, in order and in any order.
std::array<double, 2> straightness(const ShapeStrokes& drawing, const Profiles& profiles) {
    const ShapeStrokes::Path path = *drawing.begin();
    const std::array ends{path.front(), path.back()};
    // Other strokes are too far from their chords to be worth the comparison.
    const bool could_be =
        drawing.size() == 1 && length(ends[1] - ends[0]) > length(bounds_of(drawing).size) / 2;
    const auto chord = could_be ? profiles_of({ShapeStrokes::Path(ends)}) : std::nullopt;
    const auto score = [&](bool any_order) {
        return score_of(profiles, of_kind(*chord, any_order), any_order, 0).value_or(0);
    };
    return chord ? std::array{score(false), score(true)} : std::array{0.0, 0.0};
}

std::vector<Profile> parts_of(const ShapeStrokes& example, bool any_order) {
    std::vector<Profile> parts;
    const bool only_singles = any_order && example.size() > most_strokes_to_choose_from;
    const auto after = [&](unsigned choice) {
        if (only_singles)
            return 2 * choice;
        return any_order ? choice + 1 : 2 * choice + 1;
    };
    const unsigned all = (1U << example.size()) - 1;
    for (unsigned choice = 1; choice < all; choice = after(choice)) {
        ShapeStrokes part;
        for (std::size_t i = 0; i < example.size(); ++i)
            if ((choice >> i & 1) != 0)
                part.push_back(example.begin()[i]);
        // A lone dot has no profile, but keeps its place.
        parts.push_back(of_kind(profiles_of(part).value_or(Profiles{}), any_order));
    }
    return parts;
}

} // namespace
} // namespace shapes

ShapeSet::ShapeSet() = default;
ShapeSet::ShapeSet(const ShapeSet&) = default;
ShapeSet::ShapeSet(ShapeSet&&) noexcept = default;
ShapeSet::~ShapeSet() = default;

ShapeSet& ShapeSet::operator=(ShapeSet other) noexcept {
    references_.swap(other.references_);
    return *this;
}

void ShapeSet::add(std::string_view name, const ShapeStrokes& example, bool any_order,
                   double min_score) {
    if (std::isnan(min_score) || min_score < 0 || min_score > 1)
        throw InvalidInput("min_score is {}, but must be from 0 to 1", min_score);
    if (name.empty() || name.size() > max_shape_name_bytes || valid_utf8(name) != name)
        throw InvalidInput("shape {}: a name is 1 to {} bytes of UTF-8", quote(name),
                           max_shape_name_bytes);
    if (references_.size() == max_shape_examples)
        throw InvalidInput("a set has at most {} examples", max_shape_examples);
    shapes::check_limits(example);
    const auto profiles = shapes::profiles_of(example);
    if (!profiles)
        throw InvalidInput("shape {}: an example needs two different points, and no empty stroke",
                           quote(name));
    references_.push_back(
        {.name = std::string(name),
         .any_order = any_order,
         .min_score = min_score,
         .straight = shapes::straightness(example, *profiles)[0] >= shapes::straight_score,
         .strokes = example.size(),
         .thickness = profiles->thickness,
         .whole = shapes::of_kind(*profiles, any_order),
         .parts = shapes::parts_of(example, any_order)});
}

void ShapeSet::add_ready(std::string_view name) {
    ShapeSet grown = *this;
    for (const ShapeExample& example : ready_shapes())
        if (example.name == name)
            grown.add(name, example.strokes, example.any_order, example.min_score);
    if (grown.references_.size() == references_.size())
        throw InvalidInput(
            "{} is no ready shape; they are circle, check, cross, triangle and zigzag",
            quote(name));
    *this = std::move(grown);
}

bool ShapeSet::contains(std::string_view name) const {
    return std::ranges::find(references_, name, &Reference::name) != references_.end();
}

std::optional<ShapeMatch> ShapeSet::match(const ShapeStrokes& drawing) const {
    shapes::check_limits(drawing);
    const auto profiles = shapes::profiles_of(drawing);
    if (!profiles)
        return std::nullopt;
    // Most strokes are scrolls, so a shape must fit better than a straight line does.
    const std::array<double, 2> as_line = shapes::straightness(drawing, *profiles);
    std::optional<ShapeMatch> best;
    for (const Reference& example : references_) {
        if (!example.any_order && example.strokes != drawing.size())
            continue;
        if (!example.straight && profiles->thickness < example.thickness * shapes::least_thickness)
            continue;
        const double least = std::max(std::max(best ? best->score : 0, example.min_score),
                                      example.straight ? 0 : as_line[example.any_order ? 1 : 0]);
        const auto score = shapes::score_of(*profiles, example.whole, example.any_order, least);
        if (score && (!best || *score > best->score))
            best = {example.name, *score};
    }
    return best;
}

bool ShapeSet::could_continue(const ShapeStrokes& drawing) const {
    shapes::check_limits(drawing);
    const auto profiles = shapes::profiles_of(drawing);
    return std::ranges::any_of(references_, [&](const Reference& example) {
        const double least = 1 - (1 - example.min_score) * shapes::part_allowance;
        const auto fits = [&](const shapes::Profile& part) {
            return shapes::score_of(*profiles, part, example.any_order, least).has_value();
        };
        if (example.strokes <= drawing.size())
            return false;
        if (!profiles || (example.any_order && drawing.size() > 1 &&
                          example.strokes > shapes::most_strokes_to_choose_from))
            return true;
        return example.any_order ? std::ranges::any_of(example.parts, fits)
                                 : fits(example.parts[drawing.size() - 1]);
    });
}

} // namespace gestured
