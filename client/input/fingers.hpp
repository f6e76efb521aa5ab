#pragma once

#include <gestured/input_event.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace gestured::client {

/// The game's fingers that are down, in the order they landed.
class Fingers {
public:
    /// Returns the index that the finger gets.
    std::uint32_t land(const InputEvent& touch) {
        std::uint32_t index = 0;
        while (std::any_of(down_.begin(), down_.end(),
                           [&](const InputFinger& finger) { return finger.index == index; }))
            ++index;
        down_.push_back({touch.id, index, touch.position, touch.start, touch.velocity});
        return index;
    }

    /// Takes any later event of a touch that landed.
    [[gnu::hot]] void follow(const InputEvent& touch) {
        const auto finger = std::find_if(down_.begin(), down_.end(), [&](const InputFinger& down) {
            return down.id == touch.id;
        });
        if (touch.phase == Phase::update) {
            *finger = {touch.id, finger->index, touch.position, touch.start, touch.velocity};
            return;
        }
        down_.erase(finger);
        if (touch.phase == Phase::end)
            last_lift_ = touch.position;
    }

    std::span<const InputFinger> down() const { return down_; }
    Point location() const { return down_.empty() ? last_lift_ : down_.front().position; }

private:
    std::vector<InputFinger> down_;
    Point last_lift_;
};

} // namespace gestured::client
