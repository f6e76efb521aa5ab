// Reads a scene, and plays and draws whatever it accepts. The name of a mesh's file is its text.

#include "client/gesturectl/svg/scene_drawing.hpp"

#include <cmath>
#include <cstdlib>
#include <set>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gestured;
    try {
        const std::string text(data, data + size);
        const auto scene = ctl::read_scene(JsonFile("fuzz", text), [](std::string_view name) {
            return ctl::ObjFile::parse("mesh", name);
        });
        ctl::SceneDrawing drawing(scene);
        std::set<std::tuple<bool, std::size_t, sweep::Id>> struck;
        play(scene, [&](const ctl::SceneStep& step) {
            const auto* pose =
                step.is_slice ? nullptr : &scene.swings[step.number].poses[step.index + 1];
            if (pose && pose->forget.size() + pose->forget_owners.size() > 0)
                struck.clear();
            double earliest = 0;
            for (const sweep::Hit& hit : step.hits) {
                const sweep::Vec3 sum = hit.point + hit.velocity;
                const bool sound =
                    hit.t >= earliest && hit.t <= 1 + 1e-9 && hit.along >= 0 && hit.along <= 1 &&
                    std::isfinite(sum.x + sum.y + sum.z) &&
                    std::abs(std::hypot(hit.normal.x, hit.normal.y, hit.normal.z) - 1) < 1e-6;
                if (!sound || !struck.emplace(step.is_slice, step.number, hit.target).second)
                    std::abort();
                earliest = hit.t;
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
