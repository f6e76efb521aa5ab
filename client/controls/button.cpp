#include "client/controls/checks.hpp"

#include <gestured/controls.hpp>

namespace gestured::controls {

Button::Button(Input& input, ButtonOptions options) : fingers_(std::make_unique<int>(0)) {
    require_area(options.area, "the button's area");
    const TouchOptions wanted{.priority = options.priority,
                              .area = options.area,
                              .claims = true,
                              .when_paused = options.when_paused};
    // The game is called last, since it may destroy the button.
    auto hear = [&fingers = *fingers_, own = std::move(options)](const InputEvent& touch) {
        if (touch.phase == Phase::begin) {
            ++fingers;
            if (own.on_press)
                own.on_press(touch);
        } else if (--fingers == 0 && !touch.cancelled() && own.area.contains(touch.position) &&
                   own.on_click) {
            own.on_click(touch);
        }
    };
    touches_ = input.on_touch(On::down | On::up, std::move(hear), wanted);
}

} // namespace gestured::controls
