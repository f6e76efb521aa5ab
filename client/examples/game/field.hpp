#pragma once

#include <gestured/sweep.hpp>
#include <gestured/viewport.hpp>

#include <optional>
#include <vector>

using gestured::Point;
using gestured::Rect;

inline double seconds(gestured::Duration duration) {
    return std::chrono::duration<double>(duration).count();
}

struct Blade {
    Point hilt;
    Point tip;
};

struct Pumpkin {
    static constexpr double regrowth_s = 20;

    Point centre;
    double radius = 0;
    std::optional<gestured::Time> cut_at{};
    Point cut_across{}; ///< The way that its halves part

    bool whole(gestured::Time now) const { return !cut_at || seconds(now - *cut_at) > regrowth_s; }
};

/// Its corners go round a convex shape.
using Wall = std::array<Point, 4>;

/// The pumpkins and the walls, and the hit test that knows each pumpkin by its index.
class Field {
public:
    static constexpr Point size{1600, 1000};

    /// Points that cover the field evenly without looking like a grid.
    static Point scatter(int index);

    Field();

    const std::vector<Pumpkin>& pumpkins() const { return pumpkins_; }
    const std::vector<Wall>& walls() const { return walls_; }
    std::optional<std::size_t> pumpkin_at(Point point, double margin, gestured::Time now);

    void begin_swing(const Blade& blade);
    /// Cuts all that the blade passes on its arc to here, however far that is, unless a wall
    /// stops it.
    std::span<const gestured::sweep::Hit> swing_to(const Blade& blade, gestured::Time now);
    /// Where it got to.
    Blade blade() const;

    /// The targets and the latest step of the swing, as the hit test sees them.
    void draw_hit_test(const gestured::sweep::DrawLine& draw_line) const;

private:
    static constexpr gestured::sweep::Layers pumpkin_layer = 1, wall_layer = 2;

    void build_wall(Point from, Point to);
    gestured::sweep::Filter whole_pumpkins(gestured::Time now);

    std::vector<Pumpkin> pumpkins_;
    std::vector<Wall> walls_;
    std::vector<gestured::sweep::Id> cut_;
    gestured::sweep::World world_;
    gestured::sweep::Swing swing_{{.radius = 3, .blocked_by = wall_layer}};
};
