#include "daemon/devices/pad_translator.hpp"

#include <libinput.h>

namespace gestured {
namespace {

/// libinput documents 1000 units an inch, but slows a touchpad's unaccelerated motion and its
/// scrolling by two constants of its own. The guest tests measure this.
constexpr double libinput_units_a_mm = 1000 / 25.4 * 0.9 * 0.2968;

} // namespace

void PadTranslator::translate(libinput_event* event) {
    const auto gesture = [&](Type type, Phase phase) { translate_gesture(event, type, phase); };
    switch (libinput_event_get_type(event)) {
    case LIBINPUT_EVENT_GESTURE_HOLD_BEGIN: gesture(Type::hold, Phase::begin); break;
    case LIBINPUT_EVENT_GESTURE_HOLD_END: gesture(Type::hold, Phase::end); break;
    case LIBINPUT_EVENT_GESTURE_SWIPE_BEGIN: gesture(Type::swipe, Phase::begin); break;
    case LIBINPUT_EVENT_GESTURE_SWIPE_UPDATE: gesture(Type::swipe, Phase::update); break;
    case LIBINPUT_EVENT_GESTURE_SWIPE_END: gesture(Type::swipe, Phase::end); break;
    case LIBINPUT_EVENT_GESTURE_PINCH_BEGIN: gesture(Type::pinch, Phase::begin); break;
    case LIBINPUT_EVENT_GESTURE_PINCH_UPDATE: gesture(Type::pinch, Phase::update); break;
    case LIBINPUT_EVENT_GESTURE_PINCH_END: gesture(Type::pinch, Phase::end); break;
    case LIBINPUT_EVENT_POINTER_SCROLL_FINGER: translate_scroll(event); break;
    default: break;
    }
}

void PadTranslator::translate_gesture(libinput_event* event, Type type, Phase phase) {
    libinput_event_gesture* gesture = libinput_event_get_gesture_event(event);
    const Time time(libinput_event_gesture_get_time_usec(gesture));
    if (phase == Phase::begin) {
        begin(time, type, libinput_event_gesture_get_finger_count(gesture));
        return;
    }
    if (!gesture_ || gesture_->type != type)
        return;
    if (phase == Phase::end) {
        step(time, libinput_event_gesture_get_cancelled(gesture) ? Phase::cancel : Phase::end);
        return;
    }
    gesture_->travel += Millimetres{libinput_event_gesture_get_dx_unaccelerated(gesture),
                                    libinput_event_gesture_get_dy_unaccelerated(gesture)} /
                        libinput_units_a_mm;
    if (type == Type::pinch) {
        // Fingers that start from one point give no scale.
        if (const double scale = libinput_event_gesture_get_scale(gesture); std::isfinite(scale))
            gesture_->scale = scale;
        gesture_->angle_deg += libinput_event_gesture_get_angle_delta(gesture);
    }
    step(time, Phase::update);
}

/// Scrolling has no beginning of its own, and ends with a step of zero.
void PadTranslator::translate_scroll(libinput_event* event) {
    libinput_event_pointer* scroll = libinput_event_get_pointer_event(event);
    const Time time(libinput_event_pointer_get_time_usec(scroll));
    const auto along = [&](libinput_pointer_axis axis) {
        return libinput_event_pointer_has_axis(scroll, axis)
                   ? libinput_event_pointer_get_scroll_value(scroll, axis) / libinput_units_a_mm
                   : 0;
    };
    const Millimetres moved{along(LIBINPUT_POINTER_AXIS_SCROLL_HORIZONTAL),
                            along(LIBINPUT_POINTER_AXIS_SCROLL_VERTICAL)};
    const bool scrolling = gesture_ && gesture_->type == Type::swipe && gesture_->fingers == 2;
    if (moved == Millimetres{}) {
        if (scrolling)
            step(time, Phase::end);
        return;
    }
    if (!scrolling)
        begin(time, Type::swipe, 2);
    gesture_->travel += moved;
    step(time, Phase::update);
}

void PadTranslator::begin(Time time, Type type, std::uint32_t fingers) {
    if (gesture_)
        step(time, Phase::cancel);
    gesture_ = {.type = type, .fingers = fingers};
    step(time, Phase::begin);
}

void PadTranslator::step(Time time, Phase phase) {
    PadGesture gesture = *gesture_;
    gesture.time = time;
    gesture.phase = phase;
    if (phase == Phase::end || phase == Phase::cancel)
        gesture_.reset();
    deliver_(gesture);
}

} // namespace gestured
