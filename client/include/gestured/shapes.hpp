#pragma once

// Drawn shapes: which of your examples a drawing is, if any. See Input::bind_shape for shapes that
// are drawn on the screen.

#include <gestured/event.hpp>
#include <gestured/viewport.hpp>

#include <array>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gestured {

inline constexpr std::size_t max_shape_strokes = 16;     ///< Of a drawing or an example
inline constexpr std::size_t max_shape_points = 10'000;  ///< Of all its strokes together
inline constexpr std::size_t max_shape_examples = 1'000; ///< Of a set
inline constexpr std::size_t max_shape_name_bytes = 63;
inline constexpr double max_shape_coordinate = 1e12;
inline constexpr double default_min_shape_score = 0.5;

/// A view of a drawing: each stroke is a finger's path. Place, size and unit do not matter, but x
/// and y have the same unit, and y points down.
class ShapeStrokes {
public:
    using Path = std::span<const Point>;

    /// From a container of strokes, such as `std::vector<std::vector<Point>>`.
    template <typename Strokes>
        requires requires(const Strokes& all) { Path(*all.begin()); }
    ShapeStrokes(const Strokes& strokes) {
        for (const auto& stroke : strokes)
            push_back(stroke);
    }
    /// `{first, second}`, or `{path}` for a single stroke.
    ShapeStrokes(std::initializer_list<Path> strokes) {
        for (const Path stroke : strokes)
            push_back(stroke);
    }
    ShapeStrokes() = default;

    /// Strokes past the limit are only counted, so that the drawing can be refused.
    void push_back(Path stroke) {
        if (size_ < paths_.size())
            paths_[size_] = stroke;
        ++size_;
    }

    std::size_t size() const { return size_; }
    const Path* begin() const { return paths_.data(); }
    const Path* end() const { return begin() + (size_ < paths_.size() ? size_ : paths_.size()); }

private:
    std::array<Path, max_shape_strokes> paths_{};
    std::size_t size_ = 0;
};

struct ShapeExample {
    std::string name;
    std::vector<std::vector<Point>> strokes;
    bool any_order = false;
    double min_score = default_min_shape_score;
};

/// The examples of circle, check, cross, triangle and zigzag.
GESTURED_EXPORT std::vector<ShapeExample> ready_shapes();

struct ShapeMatch {
    std::string_view name; ///< Ends in a NUL, and lasts until the set is changed
    double score = 0;      ///< From the example's `min_score` to 1, which is a perfect copy
};

/// A shape that was drawn on the screen, in the game's coordinates.
struct ShapeEvent {
    std::string_view name; ///< Ends in a NUL, and lasts until the callback returns
    double score = 0;
    Point position; ///< The middle of `bounds`
    Point start;
    Rect bounds;
    Time time{};         ///< Of the last lift
    Duration duration{}; ///< Since the first landing
    std::uint32_t device = 0;
    std::uint32_t strokes = 0;
    ZoneName zone;
};

using ShapeCallback = std::function<void(const ShapeEvent&)>;

/// Examples of shapes. It is a plain value, and several threads may match against one. Bad
/// arguments throw std::invalid_argument, which names the cause, and change nothing.
class GESTURED_EXPORT ShapeSet {
public:
    ShapeSet();
    ShapeSet(const ShapeSet&);
    ShapeSet(ShapeSet&&) noexcept;
    ShapeSet& operator=(ShapeSet other) noexcept;
    ~ShapeSet();

    /// A name may have several examples. With `any_order`, the number, order and direction of the
    /// strokes do not matter. A higher `min_score`, up to 1, refuses more scribbles and more sloppy
    /// copies.
    void add(std::string_view name, const ShapeStrokes& example, bool any_order = false,
             double min_score = default_min_shape_score);
    /// Adds the examples that `ready_shapes` has of that name.
    void add_ready(std::string_view name);
    bool contains(std::string_view name) const;

    /// The best example, or none if the drawing is no shape. It allocates nothing.
    std::optional<ShapeMatch> match(const ShapeStrokes& drawing) const;
    /// Whether the drawing is like a part of an example that has more strokes.
    bool could_continue(const ShapeStrokes& drawing) const;

private:
    struct Reference;
    std::vector<Reference> references_;
};

} // namespace gestured
