#pragma once

#include "protocol/model/frame.hpp"

#include <optional>

namespace gestured {

/// What is known of a panel as a whole.
struct PanelTraits {
    Millimetres size;
    /// One contact at a time, which strays while the pressure rises and falls.
    bool resistive = false;
    Duration scan = std::chrono::milliseconds(20); ///< The usual time between frames
};

/// Tells which samples of one contact are the finger's. A step that a finger could make is believed
/// at once. A longer jump is held back until what follows shows what it was.
class SampleFilter {
public:
    struct Result {
        bool believed = true;
        bool spike = false; ///< An earlier sample has proved wild
        /// A jump that was held back, and has proved to be where the finger is.
        std::optional<Millimetres> reached;
        /// The finger was there all along, and the first sample was the wild one.
        bool relocated = false;
    };

    SampleFilter() = default;
    SampleFilter(Time now, const Contact& landing);

    /// Believes an ordinary step, and returns false for anything that `move` has to look at.
    bool take_if_plain(Time now, const Contact& contact, const PanelTraits& panel);
    Result move(Time now, const Contact& contact, const PanelTraits& panel);
    Result lift(Time now, const PanelTraits& panel);
    /// Takes a position without question.
    void believe(Time now, Millimetres position);
    void relocate(Millimetres position) { position_ = position; }

    Millimetres position() const { return position_; }
    /// How far it has come by `now`, if it kept its speed.
    Millimetres travel_by(Time now) const;

private:
    struct Jump {
        Time time{};
        Millimetres position;
        bool from_light_start = false;
    };

    bool is_releasing(Time now, float pressure);
    bool is_jump(Time now, Millimetres position, const PanelTraits& panel) const;
    bool may_have_begun_wild(const Jump& jump) const;
    Result relocate_to(const Jump& jump);

    Time landed_{};
    Time time_{};
    Millimetres position_;
    Millimetres step_;
    Duration interval_{}; ///< How long `step_` took; zero until the first
    float pressure_ = 0;
    float firmest_ = 0;
    std::optional<Jump> jump_;
};

} // namespace gestured
