#pragma once

#include "client/gesturectl/files/scene_player.hpp"
#include "client/gesturectl/svg/svg.hpp"

#include <map>

namespace gestured::ctl {

/// A scene and its swings as an SVG picture, seen along each of the three axes.
class SceneDrawing {
public:
    /// Both throw InvalidInput when there is too much to draw.
    explicit SceneDrawing(const Scene& scene);
    void add(const SceneStep& step);

    std::string svg() const;

private:
    enum class Ink : std::uint8_t { moved_target, target, sweep, impact };
    struct Label {
        sweep::Vec3 place;
        sweep::Id id;
    };
    struct Panel;

    void add(Ink ink, const sweep::Line& line);
    void draw(Svg& svg, const Panel& panel) const;

    std::array<std::vector<sweep::Line>, 4> lines_; ///< By ink
    std::vector<Label> labels_;
    std::map<sweep::Id, Scene::Target> movers_;
    std::size_t line_count_ = 0;
    sweep::Vec3 low_{}, high_{};
};

} // namespace gestured::ctl
