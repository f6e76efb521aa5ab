#pragma once

#include "client/gesturectl/files/scene.hpp"

namespace gestured::ctl {

/// One step of a swing or a slice, just after it was tested.
struct SceneStep {
    bool is_slice;
    std::size_t number; ///< Of the swing or the slice
    std::size_t index;
    std::span<const sweep::Hit> hits;
    std::span<const sweep::Hit> parries; ///< The `target` of each is the other swing's number
    std::function<void(const sweep::DrawLine&)> draw;
};

/// Every swing and slice starts from the scene as written.
void play(const Scene& scene, const std::function<void(const SceneStep&)>& on_step);

} // namespace gestured::ctl
