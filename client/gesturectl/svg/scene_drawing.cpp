#include "client/gesturectl/svg/scene_drawing.hpp"

#include <algorithm>
#include <cmath>

namespace gestured::ctl {
namespace {

using Coordinate = double sweep::Vec3::*;
constexpr std::array<Coordinate, 3> coordinates{&sweep::Vec3::x, &sweep::Vec3::y, &sweep::Vec3::z};

constexpr std::size_t max_strokes = 1'000'000;
/// Renderers refuse an attribute of many megabytes.
constexpr std::size_t strokes_a_path = 5000;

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

sweep::Vec3 middle_of(const sweep::Shape& shape) {
    return std::visit(
        [](const auto& each) {
            if constexpr (requires { each.center; })
                return each.center;
            else
                return (each.a + each.b) * 0.5;
        },
        shape);
}

} // namespace

struct SceneDrawing::Panel {
    std::string_view title;
    Coordinate right, up;
    double left;
    sweep::Vec3 center;
    double scale; ///< Pixels a unit

    double x(const sweep::Vec3& point) const {
        return left + panel_side / 2 + (point.*right - center.*right) * scale;
    }
    double y(const sweep::Vec3& point) const {
        return panel_side / 2 - (point.*up - center.*up) * scale;
    }
};

SceneDrawing::SceneDrawing(const Scene& scene) {
    std::size_t steps = 0;
    for (const Scene::Swing& swing : scene.swings)
        steps = std::max(steps, swing.poses.size() - 1);

    sweep::World written, moved;
    for (const Scene::Target& target : scene.targets) {
        written.add(target.id, target.shape);
        labels_.push_back({middle_of(target.shape), target.id});
        if (target.move != sweep::Vec3{}) {
            moved.add(target.id, target.shape);
            moved.move(target.id, target.after(static_cast<double>(steps)));
            movers_.emplace(target.id, target);
        }
    }
    written.draw([&](const sweep::Line& line) { add(Ink::target, line); });
    moved.draw([&](const sweep::Line& line) { add(Ink::moved_target, line); });
}

void SceneDrawing::add(const SceneStep& step) {
    step.swing.draw([&](const sweep::Line& line) {
        add(line.kind == sweep::Line::Kind::impact ? Ink::impact : Ink::sweep, line);
    });
    // A target that moves is also shown where it was hit.
    for (const sweep::Hit& hit : step.hits)
        if (const auto mover = movers_.find(hit.target); mover != movers_.end()) {
            sweep::World then;
            then.add(hit.target, mover->second.after(static_cast<double>(step.index) + hit.t));
            then.draw([&](const sweep::Line& line) { add(Ink::moved_target, line); });
        }
}

void SceneDrawing::add(Ink ink, const sweep::Line& line) {
    if (stroke_count_ == max_strokes)
        throw InvalidInput("the picture would have more than {} lines; draw a smaller scene",
                           max_strokes);
    if (stroke_count_++ == 0)
        low_ = high_ = line.from;
    for (const Coordinate axis : coordinates) {
        low_.*axis = std::min({low_.*axis, line.from.*axis, line.to.*axis});
        high_.*axis = std::max({high_.*axis, line.from.*axis, line.to.*axis});
    }
    strokes_[static_cast<std::size_t>(ink)].push_back({line.from, line.to});
}

void SceneDrawing::draw(std::string& out, const Panel& panel) const {
    out +=
        fmt::format("<rect x='{}' y='4' width='{}' height='{}' fill='none' stroke='#d5dade'/>\n"
                    "<text x='{}' y='22'>{}</text>\n",
                    panel.left + 4, panel_side - 8, panel_side - 8, panel.left + 12, panel.title);
    for (std::size_t ink = 0; ink < pens.size(); ++ink) {
        const std::vector<Stroke>& strokes = strokes_[ink];
        for (std::size_t first = 0; first < strokes.size(); first += strokes_a_path) {
            out += fmt::format("<path fill='none' stroke='{}' stroke-width='{}' d='",
                               pens[ink].colour, pens[ink].width);
            for (std::size_t i = first; i < std::min(first + strokes_a_path, strokes.size()); ++i) {
                const auto& [from, to] = strokes[i];
                if (i == first || from != strokes[i - 1].to)
                    out += fmt::format("M{:.1f} {:.1f}", panel.x(from), panel.y(from));
                out += fmt::format("L{:.1f} {:.1f}", panel.x(to), panel.y(to));
            }
            out += "'/>\n";
        }
    }
    for (const auto& [place, id] : labels_)
        out += fmt::format("<text x='{:.1f}' y='{:.1f}' font-weight='bold'>{}</text>\n",
                           panel.x(place) + 4, panel.y(place) - 4, id);
}

std::string SceneDrawing::svg() const {
    const sweep::Vec3 size = high_ - low_, center = (low_ + high_) * 0.5;
    const double extent = std::max({size.x, size.y, size.z, 1e-6});
    const double scale = (panel_side - 2 * panel_margin) / extent;

    std::string out;
    out += fmt::format("<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' "
                       "viewBox='0 0 {0} {1}' font-family='sans-serif' font-size='13' "
                       "stroke-linecap='round'>\n<rect width='100%' height='100%' fill='white'/>\n",
                       3 * panel_side, panel_side + legend_height);
    const auto [x, y, z] = coordinates;
    draw(out, {"x to the right, y up", x, y, 0, center, scale});
    draw(out, {"x to the right, z up", x, z, panel_side, center, scale});
    draw(out, {"y to the right, z up", y, z, 2 * panel_side, center, scale});

    double left = 12;
    const auto key = [&](const Pen& pen, double length) {
        out += fmt::format("<path stroke='{}' stroke-width='2' d='M{} {}h{:.1f}'/>"
                           "<text x='{:.1f}' y='{}'>{}</text>\n",
                           pen.colour, left, panel_side + 14, length, left + length + 6,
                           panel_side + 18, pen.name);
        left += 160;
    };
    for (const Pen& pen : pens)
        key(pen, 24);
    const double ruler = std::pow(10, std::floor(std::log10(extent / 2)));
    key({fmt::format("length {:g}", ruler), "black"}, ruler * scale);
    return out + "</svg>\n";
}

} // namespace gestured::ctl
