// What the state machine says about the hand.

#include "daemon/engine/recognition/machine.hpp"

#include "daemon/engine/recognition/shape.hpp"

namespace gestured {

void Machine::begin(Type type) {
    taps_.clear();
    pinch_is_certain_ = false;
    gesture_ = {.type = type,
                .began = first_landing(hand_),
                .fingers = static_cast<std::uint32_t>(hand_.size()),
                .start = centre(hand_, &Finger::origin)};
}

void Machine::report(Phase phase) {
    reporter_.gesture(now_, phase, gesture_, hand_);
}

void Machine::find_edge() {
    const Millimetres inward =
        entry_direction(hand_, reporter_.audience().viewpoint.size, settings_.edge_mm);
    if (inward == Millimetres{} || has_earlier_fingers())
        return;
    const Evidence waited =
        time_evidence("moved inward after", judge_.onset().value_or(now_) - last_landing(),
                      "edge_ms", settings_.edge_ms);
    const bool prompt = waited.value <= waited.limit;
    explain(prompt ? "from the edge" : "at the edge, but not from it", hand_, {waited});
    if (prompt)
        gesture_.inward = inward;
}

void Machine::measure_pinch() {
    const Shape shape = shape_since(hand_, &Finger::anchor);
    gesture_.scale = shape.scale();
    // Of all the angles that look the same, the nearest to the last one.
    double angle = shape.angle_deg();
    if (std::abs(gesture_.angle_deg - angle) > 180)
        angle += 360 * std::round((gesture_.angle_deg - angle) / 360);
    gesture_.angle_deg = angle;
    pinch_is_certain_ = pinch_is_certain_ ||
                        std::abs(gesture_.scale - 1) >= settings_.pinch_ratio ||
                        std::abs(gesture_.angle_deg) >= settings_.twist_deg;
}

void Machine::report_tap(Fingers fingers) {
    const Time landed = std::ranges::max_element(fingers, {}, &Finger::landed)->landed;
    const double moved = std::ranges::max_element(fingers, {}, &Finger::strayed_mm)->strayed_mm;
    explain("tap", fingers,
            {time_evidence("lifted after", now_ - landed, "hold_ms", settings_.hold_ms),
             distance_evidence("moved", moved, "slop_mm", settings_.slop_mm)});

    const Millimetres start = centre(fingers, &Finger::origin);
    const auto [count, previous] = taps_.add(fingers, now_, settings_);
    if (previous)
        explain(count > 1 ? "repeats the last tap" : "does not repeat the last tap", fingers,
                {time_evidence("landed after", first_landing(fingers) - previous->lifted,
                               "multi_tap_ms", settings_.multi_tap_ms),
                 distance_evidence("landed away by", length(start - previous->place),
                                   "multi_tap_mm", settings_.multi_tap_mm)});

    const Gesture tap{.type = Type::tap,
                      .began = first_landing(fingers),
                      .fingers = static_cast<std::uint32_t>(fingers.size()),
                      .count = count,
                      .start = start};
    reporter_.gesture(now_, Phase::end, tap, fingers);
}

void Machine::explain(std::string_view verdict, Fingers fingers,
                      std::initializer_list<Evidence> evidence) {
    reporter_.explain(now_, verdict, fingers, evidence);
}

} // namespace gestured
