#pragma once

#include "daemon/engine/evdev/displays.hpp"
#include "daemon/engine/evdev/geometry.hpp"
#include "daemon/filter/uinput.hpp"
#include "protocol/base/loop.hpp"

namespace gestured::filter {

/// Whether a panel's display is blanked. No event tells of that, so it is read when it matters.
class Blanking {
public:
    /// `output` is the panel's WL_OUTPUT. Without one, every display must be blanked.
    void watch(std::span<const Display> displays, std::string_view output);
    bool is_dark() const;

private:
    std::vector<Fd> power_states_;
};

/// A panel's pointer, which clicks right and wakes the screen. A pointer makes desktops show a
/// cursor, so unless it is kept for clicks it exists only while it wakes.
class Pointer {
public:
    Pointer(sd_event* loop, std::string uinput, const Description& panel, std::string phys);

    Blanking& blanking() { return blanking_; }
    void keep_for_clicks(bool keep);

    void right_click(RawPoint finger);
    /// If the screen is dark, starts to wake it and returns true. After that it returns false until
    /// the screen has been seen lit, since touch must work on one that stays dark.
    bool wake(RawPoint finger);

private:
    void nudge();
    void move_to(RawPoint place, bool click);

    std::string uinput_;
    Description description_;
    std::string phys_;
    std::optional<VirtualDevice> device_;
    bool kept_ = false;

    Blanking blanking_;
    bool tried_ = false;
    RawPoint finger_;
    int nudges_left_ = 0;
    Timer next_nudge_;
};

} // namespace gestured::filter
