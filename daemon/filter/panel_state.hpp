#pragma once

#include "daemon/engine/evdev/decoder.hpp"

namespace gestured::filter {

/// All that a panel says of one contact, in its own units.
struct RawContact {
    static constexpr std::uint16_t first_axis = ABS_MT_TOUCH_MAJOR;
    static constexpr std::uint16_t last_axis = ABS_MT_TOOL_Y;

    std::array<std::int32_t, last_axis - first_axis + 1> values{};
    bool down = false;

    RawContact() { (*this)[ABS_MT_TRACKING_ID] = -1; }

    static bool has_axis(std::uint16_t code) { return code >= first_axis && code <= last_axis; }
    std::int32_t& operator[](std::uint16_t code) { return values[code - first_axis]; }
    std::int32_t operator[](std::uint16_t code) const { return values[code - first_axis]; }

    RawPoint position() const { return {(*this)[ABS_MT_POSITION_X], (*this)[ABS_MT_POSITION_Y]}; }
    bool is_palm() const { return (*this)[ABS_MT_TOOL_TYPE] == MT_TOOL_PALM; }

    friend bool operator==(const RawContact&, const RawContact&) = default;
};

/// A panel's contacts, by slot, in any protocol. Unlike the Decoder it mends nothing and drops
/// nothing, since the desktop must get what the panel sent. It allocates only when it is made.
class PanelState {
public:
    struct Slot {
        RawContact now;
        RawContact before; ///< As the last frame found it
        bool changed = false;
    };

    explicit PanelState(const Surface& surface);

    /// Takes a whole frame.
    void apply(std::span<const RawEvent> frame);

    std::span<const Slot> slots() const { return slots_; }
    /// The slots that the last frame touched.
    std::span<const std::uint16_t> changed() const { return changed_; }
    /// Whether the slot's contact lifted in that frame, or gave way to another.
    bool has_ended(const Slot& slot) const {
        return slot.before.down && (!slot.now.down || (surface_.protocol == TouchProtocol::slots &&
                                                       slot.now[ABS_MT_TRACKING_ID] !=
                                                           slot.before[ABS_MT_TRACKING_ID]));
    }

    std::int32_t current_slot() const { return current_; }
    bool is_touched() const;

private:
    RawContact& change(std::size_t slot);
    void apply_slots(std::span<const RawEvent> frame);
    void apply_single_touch(std::span<const RawEvent> frame);
    void apply_anonymous(std::span<const RawEvent> frame);
    void list_contacts(std::span<const RawEvent> frame);

    Surface surface_;
    std::vector<Slot> slots_;
    std::vector<std::uint16_t> changed_;
    std::int32_t current_ = 0;

    // Protocol A.
    std::optional<Decoder> tracker_;
    std::vector<std::optional<Millimetres>> tracked_; ///< By slot
    std::vector<RawContact> listed_;
};

} // namespace gestured::filter
