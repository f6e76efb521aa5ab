#include "client/gesturectl/svg/scene_drawing.hpp"

#include <algorithm>
#include <cmath>

namespace gestured::ctl {
namespace {

using Coordinate = double sweep::Vec3::*;
constexpr std::array<Coordinate, 3> coordinates{&sweep::Vec3::x, &sweep::Vec3::y, &sweep::Vec3::z};

constexpr std::size_t max_lines = 1'000'000;

// In pixels.
constexpr double panel_side = 480, panel_margin = 36, legend_height = 36;

struct Pen {
    std::string_view name, colour;
    double width;
};
constexpr std::array<Pen, 4> pens{{{"moved target", "#b4bcc4", 1},
                                   {"target", "#37424c", 1},
                                   {"tested", "#2b7bd6", 0.7},
                                   {"hit and normal", "#e0261c", 2}}};

sweep::Vec3 place_of(const sweep::Shape& shape) {
    return std::visit(
        [](const auto& each) {
            if constexpr (requires { each.center; })
                return each.center;
            else if constexpr (requires { each.position; })
                return each.position;
            else
                return each.a;
        },
        shape);
}

void draw_alone(const sweep::Shape& shape, const sweep::DrawLine& draw_line) {
    sweep::World world;
    world.add(0, shape);
    world.draw(draw_line);
}

} // namespace

struct SceneDrawing::Panel {
    std::string_view title;
    Coordinate right, up;
    double left;
    sweep::Vec3 center;
    double scale; ///< Pixels a unit

    PagePoint place(const sweep::Vec3& point) const {
        return PagePoint{left + panel_side / 2, panel_side / 2} +
               PagePoint{point.*right - center.*right, center.*up - point.*up} * scale;
    }
};

SceneDrawing::SceneDrawing(const Scene& scene) {
    const auto steps = static_cast<double>(scene.most_steps());
    for (const Scene::Target& target : scene.targets) {
        // The label goes to the middle of what is drawn.
        sweep::Vec3 sum{};
        double count = 0;
        draw_alone(target.shape, [&](const sweep::Line& line) {
            add(Ink::target, line);
            sum = sum + line.from + line.to;
            count += 2;
        });
        const sweep::Vec3 middle = count > 0 ? sum * (1 / count) : place_of(target.shape);
        labels_.push_back({middle, target.id});
        if (target.moves()) {
            draw_alone(target.after(steps),
                       [&](const sweep::Line& line) { add(Ink::moved_target, line); });
            add(Ink::moved_target, {middle, middle + target.move * steps});
            movers_.emplace(target.id, target);
        }
    }
}

void SceneDrawing::add(const SceneStep& step) {
    step.draw([&](const sweep::Line& line) {
        add(line.kind == sweep::Line::Kind::impact ? Ink::impact : Ink::sweep, line);
    });
    // A target that moves is also shown where it was hit.
    for (const sweep::Hit& hit : step.hits)
        if (const auto mover = movers_.find(hit.target); mover != movers_.end())
            draw_alone(mover->second.after(static_cast<double>(step.index) + hit.t),
                       [&](const sweep::Line& line) { add(Ink::moved_target, line); });
}

void SceneDrawing::add(Ink ink, const sweep::Line& line) {
    if (line_count_ == max_lines)
        throw InvalidInput("the picture would have more than {} lines; draw a smaller scene",
                           max_lines);
    if (line_count_++ == 0)
        low_ = high_ = line.from;
    for (const Coordinate axis : coordinates) {
        low_.*axis = std::min({low_.*axis, line.from.*axis, line.to.*axis});
        high_.*axis = std::max({high_.*axis, line.from.*axis, line.to.*axis});
    }
    lines_[static_cast<std::size_t>(ink)].push_back(line);
}

void SceneDrawing::draw(Svg& svg, const Panel& panel) const {
    svg.rectangle({panel.left + 4, 4}, {panel_side - 8, panel_side - 8}, pen("#d5dade"));
    svg.text({panel.left + 12, 22}, panel.title);
    for (std::size_t ink = 0; ink < pens.size(); ++ink) {
        std::vector<PagePoint> ends;
        for (const sweep::Line& line : lines_[ink])
            ends.insert(ends.end(), {panel.place(line.from), panel.place(line.to)});
        svg.lines(ends, pen(pens[ink].colour, pens[ink].width));
    }
    for (const auto& [place, id] : labels_)
        svg.text(panel.place(place) + PagePoint{4, -4}, std::to_string(id), "font-weight='bold'");
}

std::string SceneDrawing::svg() const {
    const sweep::Vec3 size = high_ - low_, center = (low_ + high_) * 0.5;
    const double extent = std::max({size.x, size.y, size.z, 1e-6});
    const double scale = (panel_side - 2 * panel_margin) / extent;

    Svg svg;
    const auto [x, y, z] = coordinates;
    draw(svg, {"x to the right, y up", x, y, 0, center, scale});
    draw(svg, {"x to the right, z up", x, z, panel_side, center, scale});
    draw(svg, {"y to the right, z up", y, z, 2 * panel_side, center, scale});

    PagePoint at{12, panel_side + 14};
    const auto key = [&](std::string_view name, std::string_view colour, double length) {
        svg.lines({{at, at + PagePoint{length, 0}}}, pen(colour, 2));
        svg.text(at + PagePoint{length + 6, 4}, name);
        at.x += 160;
    };
    for (const Pen& each : pens)
        key(each.name, each.colour, 24);
    const double ruler = std::pow(10, std::floor(std::log10(extent / 2)));
    key(fmt::format("length {:g}", ruler), "black", ruler * scale);
    return svg.finish({3 * panel_side, panel_side + legend_height});
}

} // namespace gestured::ctl
