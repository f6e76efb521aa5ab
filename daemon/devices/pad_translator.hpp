#pragma once

#include "protocol/model/pad_gesture.hpp"

#include <functional>
#include <optional>

struct libinput_event;

namespace gestured {

/// Puts the events that libinput gives for one touchpad in our vocabulary.
class PadTranslator {
public:
    explicit PadTranslator(std::function<void(const PadGesture&)> deliver)
        : deliver_(std::move(deliver)) {}

    void translate(libinput_event* event);
    /// Drops the gesture under way, without a word.
    void forget() { gesture_.reset(); }

private:
    void translate_gesture(libinput_event* event, Type type, Phase phase);
    void translate_scroll(libinput_event* event);
    void begin(Time time, Type type, std::uint32_t fingers);
    void step(Time time, Phase phase);

    std::function<void(const PadGesture&)> deliver_;
    std::optional<PadGesture> gesture_;
};

} // namespace gestured
