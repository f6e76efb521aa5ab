#include "daemon/engine/recognition/pad_recognizer.hpp"

#include <utility>

namespace gestured {
namespace {

/// libinput calls fingers held after 40 to 180 ms, which every tap and most scrolls outlast. This
/// brings its holds near to ours.
constexpr Duration pad_hold_delay = std::chrono::milliseconds(250);

} // namespace

PadRecognizer::PadRecognizer(Output& output, std::uint32_t device, const Options& options)
    : reporter_(output), next_audience_{.device = device} {
    configure({}, options);
}

void PadRecognizer::configure(const Settings&, const Options& options) {
    next_audience_.types = options.types;
    next_audience_.shortcuts_only = !options.positions;
}

void PadRecognizer::feed(const PadGesture& step) {
    advance(step.time);
    now_ = std::max(now_, step.time);
    if (step.phase == Phase::begin) {
        close(Phase::cancel);
        begin(step);
    } else if (state_ == State::idle || step.type != gesture_.type) {
        return;
    } else if (step.phase != Phase::update) {
        close(step.phase);
    } else if (state_ == State::active) {
        gesture_.scale = step.scale;
        gesture_.angle_deg = step.angle_deg;
        velocity_.add(now_, now_ - std::exchange(moved_, now_), step.travel - gesture_.travel,
                      settings());
        gesture_.travel_to(step.travel);
        gesture_.velocity = velocity_.at(now_, settings());
        reporter_.gesture(now_, Phase::update, gesture_, {});
    }
}

std::optional<Time> PadRecognizer::deadline() const {
    if (state_ != State::resting)
        return std::nullopt;
    return gesture_.began + pad_hold_delay;
}

void PadRecognizer::advance(Time now) {
    if (const auto due = deadline(); due && *due <= now) {
        now_ = std::max(now_, *due);
        state_ = State::active;
        reporter_.gesture(now_, Phase::begin, gesture_, {});
    }
}

void PadRecognizer::cancel(Time now) {
    advance(now);
    now_ = std::max(now_, now);
    close(Phase::cancel);
    hold_cancelled_.reset();
}

void PadRecognizer::begin(const PadGesture& step) {
    reporter_.address(next_audience_);
    gesture_ = {.type = step.type, .began = now_, .fingers = step.fingers};
    if (step.type == Type::hold) {
        state_ = State::resting;
        return;
    }
    gesture_.after_hold = hold_cancelled_ && now_ - *hold_cancelled_ <= settings().settle_ms;
    gesture_.scale = step.scale;
    gesture_.angle_deg = step.angle_deg;
    state_ = State::active;
    gesture_.travel_to(step.travel);
    velocity_ = {};
    moved_ = now_;
    reporter_.gesture(now_, Phase::begin, gesture_, {});
}

void PadRecognizer::close(Phase phase) {
    if (state_ == State::active) {
        gesture_.velocity = velocity_.at_lift(now_, settings());
        reporter_.gesture(now_, phase, gesture_, {});
        hold_cancelled_.reset();
        if (gesture_.type == Type::hold && phase == Phase::cancel)
            hold_cancelled_ = now_;
    }
    state_ = State::idle;
}

} // namespace gestured
