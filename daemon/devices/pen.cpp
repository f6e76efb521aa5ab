#include "daemon/devices/pen.hpp"

#include "daemon/engine/evdev/evdev_node.hpp"

#include <sys/ioctl.h>

#include <climits>

namespace gestured {
namespace {

constexpr std::size_t bits_in_long = sizeof(long) * CHAR_BIT;
/// The kernel's bitmaps are arrays of longs.
using Bitmap = std::array<unsigned long, KEY_CNT / bits_in_long>;

/// Lets through only these codes of an event type; for EV_SYN, only these types.
bool allow_only(const Fd& node, unsigned type, unsigned first, unsigned last) {
    Bitmap codes{};
    for (unsigned code = first; code <= last; ++code)
        codes[code / bits_in_long] |= 1UL << code % bits_in_long;
    input_mask mask{type, sizeof codes, reinterpret_cast<std::uintptr_t>(codes.data())};
    return ioctl(node.get(), EVIOCSMASK, &mask) == 0;
}

Fd open_for_proximity(udev* context, const ListedPen& entry) {
    Fd node(check_device(open_event_node(entry.node.c_str()), "cannot open " + entry.node));
    check_opened(context, node.get(), entry.syspath);
    // Changing the clock also throws away what arrived before the masks.
    int clock = CLOCK_MONOTONIC;
    if (!allow_only(node, EV_SYN, EV_KEY, EV_KEY) ||
        !allow_only(node, EV_KEY, BTN_TOOL_PEN, BTN_TOOL_AIRBRUSH) ||
        ioctl(node.get(), EVIOCSCLOCKID, &clock) < 0)
        throw DeviceError(errno, "cannot limit " + entry.node + " to the pen's proximity");
    return node;
}

} // namespace

Pen::Pen(sd_event* loop, udev* context, const ListedPen& entry, Callback on_change)
    : on_change_(std::move(on_change)), fd_(open_for_proximity(context, entry)),
      watch_(loop, fd_.get(), EPOLLIN, [this] { read(); }) {
    // Ahead of the hand that comes with it.
    watch_.set_priority(SD_EVENT_PRIORITY_IMPORTANT);
    ask_for_tools();
}

void Pen::read() {
    std::array<input_event, 64> events{};
    const ssize_t bytes = ::read(fd_.get(), events.data(), sizeof events);
    if (bytes < 0) {
        if (errno == EAGAIN || errno == EINTR)
            return;
        watch_.set_enabled(false);
        if (std::exchange(tools_, {}).any())
            on_change_(monotonic_now());
        return;
    }
    for (const input_event& event : std::span(events).first(bytes / sizeof(input_event))) {
        const bool was_near = is_near();
        if (event.type == EV_KEY && event.code >= BTN_TOOL_PEN && event.code <= BTN_TOOL_AIRBRUSH)
            tools_[event.code - BTN_TOOL_PEN] = event.value != 0;
        else if (event.type == EV_SYN && event.code == SYN_DROPPED)
            ask_for_tools();
        if (is_near() != was_near)
            on_change_(time_of(event));
    }
}

void Pen::ask_for_tools() {
    Bitmap keys{};
    ioctl(fd_.get(), EVIOCGKEY(sizeof keys), keys.data());
    tools_ = keys[BTN_TOOL_PEN / bits_in_long] >> BTN_TOOL_PEN % bits_in_long;
}

} // namespace gestured
