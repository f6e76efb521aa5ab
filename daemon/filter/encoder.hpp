#pragma once

#include "daemon/filter/panel_state.hpp"

namespace gestured::filter {

/// Makes frames for a clone, in its panel's protocol, and knows which contacts the clone shows. It
/// allocates only when it is made.
class Encoder {
public:
    static constexpr std::size_t max_other_events = 64;
    static constexpr std::int32_t unknown_slot = -1;

    Encoder(const Description& clone, std::size_t slots);

    const RawContact& shown(std::size_t slot) const { return shown_[slot]; }
    std::int32_t current_slot() const { return current_; }

    // Each adds to the frame that is being made.
    void show(std::size_t slot, const RawContact& contact);
    void hide(std::size_t slot);
    /// Passes on the events of a frame that are about no contact, such as a pen's buttons.
    void pass_others(std::span<const RawEvent> frame);
    /// Lifts whatever the clone may have down, and brings its empty slots up to the panel's.
    void reset(const PanelState& panel);

    /// Adds nothing if nothing has changed.
    void end_frame(std::int32_t current_slot);
    /// The frames since the last call, stamped with `time`. They last until the next change.
    std::span<const RawEvent> take(Time time);

    /// The panel's last frame was sent as it came.
    void follow(const PanelState& panel);
    void follow_slot(std::int32_t current_slot) { current_ = current_slot; }

private:
    void add(std::uint16_t type, std::uint16_t code, std::int32_t value);
    void select(std::size_t slot);
    void add_listed_contacts();
    void add_pointer_emulation();

    Description clone_;
    Surface surface_;
    std::vector<RawContact> shown_;
    std::int32_t current_ = 0;
    std::optional<std::size_t> selected_; ///< In this frame
    std::size_t pointer_slot_ = 0;        ///< The contact that ABS_X and ABS_Y follow
    bool changed_ = false;
    bool taken_ = false;
    std::vector<RawEvent> events_;
};

} // namespace gestured::filter
