#pragma once

#include "protocol/base/json_file.hpp"

#include <gestured/sweep.hpp>

namespace gestured::ctl {

inline constexpr std::size_t max_scene_bytes = 32 << 20;

/// A scene file, checked so far that playing it cannot fail.
struct Scene {
    struct Target {
        sweep::Id id;
        sweep::Shape shape;
        sweep::Layers layers;
        sweep::Vec3 move; ///< In each step

        sweep::Shape after(double steps) const;
    };

    struct Swing {
        sweep::Blade blade;
        sweep::Layers mask;
        std::vector<sweep::Id> ignore;
        std::vector<sweep::Pose> poses; ///< One or more
    };

    std::vector<Target> targets;
    std::vector<Swing> swings;
};

Scene read_scene(const JsonFile& file);

/// One step of a swing, just after it was tested.
struct SceneStep {
    std::size_t swing_index, index;
    const sweep::Swing& swing;
    std::span<const sweep::Hit> hits;
};

/// Every swing starts from the scene as written.
void play(const Scene& scene, const std::function<void(const SceneStep&)>& on_step);

} // namespace gestured::ctl
