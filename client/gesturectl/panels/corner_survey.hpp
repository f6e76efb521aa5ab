#pragma once

#include "daemon/engine/evdev/decoder.hpp"

namespace gestured::ctl {

/// The picture's corners, clockwise from the top left.
inline constexpr std::array<std::string_view, 4> corner_names{"top left", "top right",
                                                              "bottom right", "bottom left"};

/// Along a panel's own axes, with the ranges that it declares from 0 to 1. It may lie outside.
using PanelPoint = Vector2<struct PanelSpace>;
using CornerTouches = std::array<PanelPoint, corner_names.size()>;

/// Takes a panel's events until each corner has been pressed in turn.
class CornerSurvey {
public:
    explicit CornerSurvey(const Surface& surface);

    /// True if that was the end of a press on the next corner.
    bool feed(const RawEvent& event);

    std::size_t count() const { return count_; }
    bool is_complete() const { return count_ == touches_.size(); }
    const CornerTouches& touches() const { return touches_; }

private:
    struct Sample {
        PanelPoint place;
        Time from;
        Duration held{};
    };

    void follow(const Contact& contact, Time now);
    void take_press(Time now);
    bool is_last_corner_again(PanelPoint place) const;
    double median(double PanelPoint::* axis, Duration whole);

    Surface surface_;
    Decoder decoder_;
    std::uint16_t slot_ = 0;
    std::vector<Sample> press_; ///< Of the first finger down
    Time lifted_{};
    CornerTouches touches_;
    std::size_t count_ = 0;
};

} // namespace gestured::ctl
