#pragma once

// A panel of 300 by 200 mm in any protocol, the relay, and a desktop that checks what it is sent.

#include "daemon/filter/relay.hpp"

#include <fmt/format.h>

#include <map>
#include <stdexcept>

namespace gestured::filter {

inline constexpr int units_per_mm = 10;
inline constexpr int test_slots = 6;

inline Description test_panel(TouchProtocol protocol) {
    const Axis x{.maximum = 2999, .resolution = units_per_mm};
    const Axis y{.maximum = 1999, .resolution = units_per_mm};
    Description panel;
    panel.enable(EV_KEY, BTN_TOUCH);
    panel.set_axis(ABS_X, x);
    panel.set_axis(ABS_Y, y);
    if (protocol != TouchProtocol::single_touch) {
        panel.set_axis(ABS_MT_POSITION_X, x);
        panel.set_axis(ABS_MT_POSITION_Y, y);
        panel.set_axis(ABS_MT_TOUCH_MAJOR, {.maximum = 255});
    }
    if (protocol == TouchProtocol::slots) {
        panel.set_axis(ABS_MT_SLOT, {.maximum = test_slots - 1});
        panel.set_axis(ABS_MT_TRACKING_ID, {.maximum = 65535});
        panel.set_axis(ABS_MT_TOOL_TYPE, {.maximum = MT_TOOL_PALM});
    }
    return panel;
}

struct Spot {
    int id = -1;
    RawPoint at;
    bool palm = false;

    friend bool operator==(const Spot&, const Spot&) = default;
};

/// Reads a touch stream as a desktop does, and throws if it is not a valid one.
class TouchReader {
public:
    explicit TouchReader(TouchProtocol protocol) : protocol_(protocol) {}

    /// Calls `on_change(before, after)` for each slot that a frame changes.
    void read(const RawEvent& event, auto on_change) {
        if (!event.is(EV_SYN, SYN_REPORT))
            return set(event);
        if (protocol_ == TouchProtocol::anonymous) {
            std::fill(slots_.begin() + std::exchange(current_, 0), slots_.end(), Spot{});
        } else if (protocol_ == TouchProtocol::single_touch) {
            slots_[0].id = button_ ? 0 : -1;
        }
        require(button_ == (down() > 0), "BTN_TOUCH agrees with the contacts");
        for (std::size_t slot = 0; slot < slots_.size(); ++slot)
            if (const Spot before = std::exchange(before_[slot], slots_[slot]);
                before != slots_[slot] && (before.id >= 0 || slots_[slot].id >= 0))
                on_change(before, slots_[slot]);
    }

    int down() const {
        return static_cast<int>(
            std::ranges::count_if(slots_, [](const Spot& spot) { return spot.id >= 0; }));
    }
    const std::array<Spot, test_slots>& slots() const { return slots_; }

private:
    static void require(bool condition, const char* what) {
        if (!condition)
            throw std::logic_error(what);
    }

    void set(const RawEvent& event) {
        const bool single = protocol_ == TouchProtocol::single_touch;
        if (event.is(EV_KEY, BTN_TOUCH)) {
            button_ = event.value != 0;
        } else if (event.is(EV_ABS, ABS_MT_SLOT)) {
            require(event.value >= 0 && event.value < test_slots, "the slot is in range");
            current_ = event.value;
        } else if (event.is(EV_ABS, single ? ABS_X : ABS_MT_POSITION_X)) {
            slots_.at(current_).at.x = event.value;
        } else if (event.is(EV_ABS, single ? ABS_Y : ABS_MT_POSITION_Y)) {
            slots_.at(current_).at.y = event.value;
        } else if (event.is(EV_ABS, ABS_MT_TRACKING_ID)) {
            slots_.at(current_).id = event.value;
        } else if (event.is(EV_ABS, ABS_MT_TOOL_TYPE)) {
            slots_.at(current_).palm = event.value == MT_TOOL_PALM;
        } else if (event.is(EV_ABS, ABS_MT_TOUCH_MAJOR)) {
            listed_ = event.value > 0;
        } else if (event.is(EV_SYN, SYN_MT_REPORT) && std::exchange(listed_, false)) {
            slots_.at(current_++).id = 0;
        }
    }

    TouchProtocol protocol_;
    std::array<Spot, test_slots> slots_;
    std::array<Spot, test_slots> before_;
    int current_ = 0;
    bool button_ = false;
    bool listed_ = false;
};

/// Driven in millimetres and milliseconds. Each call returns the stage, so that calls can be
/// chained.
class Stage final : public Relay::Desktop {
public:
    explicit Stage(TouchProtocol protocol = TouchProtocol::slots, FilterConfig config = {})
        : desktop(protocol), protocol_(protocol), panel_(test_panel(protocol)),
          relay(*this, panel_, setup(config),
                std::array{RawEvent{{}, EV_SYN, SYN_DROPPED}, RawEvent{}}) {
        output.clear();
        writes = 0;
    }
    virtual ~Stage() = default;

    Stage& claim(const std::vector<Claim>& claims, Rotation rotation = Rotation::none) {
        std::vector<PanelClaim> turned;
        add_claims(turned, {.rotation = rotation, .claims = claims}, 1, {});
        relay.set_claims(now, turned);
        return *this;
    }

    // These change the fingers, and `report` or `wait` sends the frame.
    Stage& down(int slot, double x, double y) {
        fingers_.at(slot) = {++last_id_};
        return move(slot, x, y);
    }
    Stage& move(int slot, double x, double y) {
        fingers_.at(slot).at = {static_cast<int>(x * units_per_mm),
                                static_cast<int>(y * units_per_mm)};
        return *this;
    }
    Stage& palm(int slot) {
        fingers_.at(slot).palm = true;
        return *this;
    }
    Stage& up(auto... slots) {
        ((fingers_.at(slots).id = -1), ...);
        return *this;
    }

    /// The frame for the changes so far, which is not sent.
    std::vector<RawEvent> frame() {
        std::vector<RawEvent> events;
        const auto add = [&](std::uint16_t type, std::uint16_t code, int value) {
            events.push_back({now, type, code, value});
        };
        bool touched = false;
        for (int slot = 0; slot < test_slots; ++slot) {
            add_finger(add, slot, fingers_[slot], std::exchange(reported_[slot], fingers_[slot]));
            touched |= fingers_[slot].id >= 0;
        }
        if (std::exchange(touched_, touched) != touched)
            add(EV_KEY, BTN_TOUCH, touched);
        add(EV_SYN, SYN_REPORT, 0);
        return events;
    }

    Stage& report() {
        if (fingers_ != reported_)
            relay.feed(frame());
        return *this;
    }
    Stage& wait(int ms) {
        report();
        relay.advance(now += std::chrono::milliseconds(ms));
        return *this;
    }

    /// What the desktop has heard since the last call: "50 down 10,20; 80 up".
    std::string heard() {
        report();
        return std::exchange(transcript_, {});
    }

    const std::array<Spot, test_slots>& fingers() const { return fingers_; }

    Time now{};
    bool dark = false;
    TouchReader desktop;
    std::vector<RawEvent> output;
    int writes = 0;

private:
    Relay::Setup setup(const FilterConfig& config) const {
        const Surface surface = surface_of(panel_);
        return {Geometry(surface, choose_size(surface, {}, {}), {}), {}, config};
    }

    /// Only changes, where the protocol is so.
    void add_finger(auto add, int slot, const Spot& finger, const Spot& before) {
        const auto set = [&](std::uint16_t code, int value, int old) {
            if (value == old)
                return;
            if (protocol_ == TouchProtocol::slots && std::exchange(current_slot_, slot) != slot)
                add(EV_ABS, ABS_MT_SLOT, slot);
            add(EV_ABS, code, value);
        };
        if (protocol_ == TouchProtocol::single_touch) {
            set(ABS_X, finger.at.x, before.at.x);
            set(ABS_Y, finger.at.y, before.at.y);
        } else if (protocol_ == TouchProtocol::slots) {
            set(ABS_MT_TRACKING_ID, finger.id, before.id);
            set(ABS_MT_TOOL_TYPE, finger.palm * MT_TOOL_PALM, before.palm * MT_TOOL_PALM);
            set(ABS_MT_POSITION_X, finger.at.x, before.at.x);
            set(ABS_MT_POSITION_Y, finger.at.y, before.at.y);
        } else if (finger.id >= 0) {
            add(EV_ABS, ABS_MT_POSITION_X, finger.at.x);
            add(EV_ABS, ABS_MT_POSITION_Y, finger.at.y);
            add(EV_ABS, ABS_MT_TOUCH_MAJOR, 9);
            add(EV_SYN, SYN_MT_REPORT, 0);
        }
    }

    void say(Time time, std::string_view what, std::optional<RawPoint> at = {}) {
        transcript_ +=
            fmt::format("{}{} {}", transcript_.empty() ? "" : "; ", time.count() / 1000, what);
        if (at)
            transcript_ += fmt::format(" {},{}", at->x / units_per_mm, at->y / units_per_mm);
    }

    void write(std::span<const RawEvent> events) override {
        ++writes;
        output.insert(output.end(), events.begin(), events.end());
        for (const RawEvent& event : events)
            desktop.read(event, [&](const Spot& before, const Spot& after) {
                if (before.id >= 0 && after.id != before.id)
                    say(event.time, "up");
                if (after.id >= 0)
                    say(event.time,
                        after.id != before.id ? "down"
                        : after.palm          ? "cancel"
                                              : "move",
                        after.at);
            });
    }
    bool wake(RawPoint /*finger*/) override { return std::exchange(dark, false); }
    void right_click(RawPoint finger) override { say(now, "right click", finger); }

    TouchProtocol protocol_;
    Description panel_;
    std::array<Spot, test_slots> fingers_;
    std::array<Spot, test_slots> reported_;
    int current_slot_ = 0;
    int last_id_ = 0;
    bool touched_ = false;
    std::string transcript_;

public:
    Relay relay; ///< Last, since it writes as it is made
};

} // namespace gestured::filter
