// Reads a scene, and plays and draws whatever it accepts.

#include "client/gesturectl/svg/scene_drawing.hpp"

#include <cmath>
#include <cstdlib>
#include <set>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gestured;
    try {
        const auto scene = ctl::read_scene(JsonFile("fuzz", std::string(data, data + size)));
        ctl::SceneDrawing drawing(scene);
        std::set<std::pair<std::size_t, sweep::Id>> struck;
        play(scene, [&](const ctl::SceneStep& step) {
            double earliest = 0;
            for (const auto& [target, t, point, normal] : step.hits) {
                const bool sound = t >= earliest && t <= 1 &&
                                   std::isfinite(point.x + point.y + point.z) &&
                                   std::abs(std::hypot(normal.x, normal.y, normal.z) - 1) < 1e-6;
                if (!sound || !struck.emplace(step.swing_index, target).second)
                    std::abort();
                earliest = t;
            }
            drawing.add(step);
        });
        if (drawing.svg().find("nan") != std::string::npos)
            std::abort();
    } catch (const InvalidInput&) {
        return 0;
    }
    return 0;
}
