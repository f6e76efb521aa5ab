#include "daemon/filter/pointer.hpp"

#include "protocol/base/log.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

namespace gestured::filter {
namespace {

/// A desktop takes a moment to open a new pointer, and another to light the screen.
constexpr Duration nudge_interval = std::chrono::milliseconds(50);
constexpr int most_nudges = 40;

} // namespace

void Blanking::watch(std::span<const Display> displays, std::string_view output) {
    const bool known = std::ranges::count(displays, output, &Display::connector) > 0;
    power_states_.clear();
    for (const Display& display : displays)
        if (!known || display.connector == output)
            power_states_.emplace_back(
                open((display.folder + "/dpms").c_str(), O_RDONLY | O_CLOEXEC));
}

bool Blanking::is_dark() const {
    return !power_states_.empty() && std::ranges::all_of(power_states_, [](const Fd& file) {
        std::array<char, 2> state{};
        return pread(file.get(), state.data(), state.size(), 0) == 2 &&
               std::string_view(state.data(), state.size()) != "On";
    });
}

Pointer::Pointer(sd_event* loop, std::string uinput, const Description& panel, std::string phys)
    : uinput_(std::move(uinput)), description_(pointer_for(panel)), phys_(std::move(phys)),
      next_nudge_(loop, [this] { nudge(); }) {}

void Pointer::keep_for_clicks(bool keep) {
    kept_ = keep;
    if (keep && !device_)
        device_.emplace(uinput_, description_, phys_);
    else if (!keep && !next_nudge_.deadline())
        device_.reset();
}

void Pointer::right_click(RawPoint finger) {
    if (device_)
        move_to(finger, /*click=*/true);
}

bool Pointer::wake(RawPoint finger) {
    const bool dark = blanking_.is_dark();
    if (std::exchange(tried_, dark) || !dark)
        return false;
    finger_ = finger;
    nudges_left_ = most_nudges;
    next_nudge_.set(Time());
    return true;
}

void Pointer::nudge() {
    tried_ = blanking_.is_dark();
    try {
        if (tried_ && nudges_left_-- > 0) {
            if (!device_)
                device_.emplace(uinput_, description_, phys_);
            move_to(finger_, /*click=*/false);
            next_nudge_.set(monotonic_now() + nudge_interval);
        }
    } catch (const std::system_error& error) {
        log_line(LOG_WARNING, fmt::format("Cannot wake the screen: {}", error.what()));
    }
    if (!kept_ && !next_nudge_.deadline())
        device_.reset();
}

void Pointer::move_to(RawPoint place, bool click) {
    // The kernel drops a coordinate that it has already, though another pointer may have moved on.
    const RawPoint beside{place.x ^ 1, place.y ^ 1};
    const RawEvent report{{}, EV_SYN, SYN_REPORT};
    const std::array<RawEvent, 10> events{{{{}, EV_ABS, ABS_X, beside.x},
                                           {{}, EV_ABS, ABS_Y, beside.y},
                                           report,
                                           {{}, EV_ABS, ABS_X, place.x},
                                           {{}, EV_ABS, ABS_Y, place.y},
                                           report,
                                           {{}, EV_KEY, BTN_RIGHT, 1},
                                           report,
                                           {{}, EV_KEY, BTN_RIGHT, 0},
                                           report}};
    device_->write(std::span(events).first(click ? events.size() : 6));
}

} // namespace gestured::filter
