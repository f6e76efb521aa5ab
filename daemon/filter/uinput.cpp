#include "daemon/filter/uinput.hpp"

#include "protocol/base/error.hpp"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <linux/uinput.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <algorithm>
#include <bit>

namespace gestured::filter {
namespace {

/// A mouse's buttons and a digitiser's. None of them types.
constexpr bool is_button(unsigned code) {
    return (code >= BTN_LEFT && code <= BTN_TASK) || (code >= BTN_DIGI && code <= BTN_TOOL_QUADTAP);
}

/// Where seccomp has the lower half of a system call's argument.
constexpr std::uint32_t argument(unsigned index) {
    return offsetof(seccomp_data, args) + index * sizeof(std::uint64_t) +
           (std::endian::native == std::endian::big ? sizeof(std::uint32_t) : 0);
}

} // namespace

void forbid_keys() {
    // The unit allows no other architecture's system calls, so the number is enough.
    std::array<sock_filter, 11> program{{
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_ioctl, 0, 8),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, argument(1)),
        BPF_JUMP(BPF_JMP | BPF_JEQ, UI_SET_KEYBIT, 0, 6),
        // is_button()
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, argument(2)),
        BPF_JUMP(BPF_JMP | BPF_JGE, BTN_LEFT, 0, 3),
        BPF_JUMP(BPF_JMP | BPF_JGT, BTN_TASK, 0, 3),
        BPF_JUMP(BPF_JMP | BPF_JGE, BTN_DIGI, 0, 1),
        BPF_JUMP(BPF_JMP | BPF_JGT, BTN_TOOL_QUADTAP, 0, 1),
        BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
    }};
    const sock_fprog filter{program.size(), program.data()};
    check_errno(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "cannot give up privileges");
    check_errno(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), "cannot forbid keys");
}

bool has_keys(const Description& panel) {
    return clone_of(panel, {}).codes[EV_KEY] != panel.codes[EV_KEY];
}

Description clone_of(const Description& panel, const FilterConfig& config) {
    Description clone = panel;
    clone.codes = {};
    for (unsigned code = 0; code < KEY_CNT; ++code)
        if (panel.has(EV_KEY, code) && is_button(code))
            clone.enable(EV_KEY, code);
    for (const unsigned code : {MSC_SERIAL, MSC_TIMESTAMP})
        if (panel.has(EV_MSC, code))
            clone.enable(EV_MSC, code);
    for (unsigned code = 0; code < ABS_CNT; ++code) {
        if (std::optional<Axis> axis = panel.axes[code]) {
            // The panel's events have been through its fuzz already.
            axis->fuzz = 0;
            clone.set_axis(code, *axis);
        }
    }
    if (config.retract == Retraction::cancel && panel.has(EV_ABS, ABS_MT_SLOT))
        clone.set_axis(ABS_MT_TOOL_TYPE, {.maximum = MT_TOOL_PALM});
    return clone;
}

Description pointer_for(const Description& panel) {
    Description pointer{.identity = panel.identity, .bus = panel.bus, .version = panel.version};
    pointer.enable(EV_KEY, BTN_LEFT);
    pointer.enable(EV_KEY, BTN_RIGHT);
    const Surface surface = surface_of(clone_of(panel, {}));
    pointer.set_axis(ABS_X, surface.x);
    pointer.set_axis(ABS_Y, surface.y);
    return pointer;
}

VirtualDevice::VirtualDevice(Fd device) : fd_(std::move(device)) {}

VirtualDevice::VirtualDevice(const std::string& uinput, const Description& description,
                             const std::string& phys)
    : fd_(check_errno(open(uinput.c_str(), O_WRONLY | O_CLOEXEC),
                      ("cannot open " + uinput).c_str())) {
    const auto set = [&](unsigned long request, auto argument) {
        check_errno(ioctl(fd(), request, argument), "cannot make a virtual device");
    };
    const auto enable_all = [&](unsigned type, unsigned long request) {
        for (unsigned code = 0; code < KEY_CNT; ++code) {
            if (description.has(type, code)) {
                set(UI_SET_EVBIT, type);
                set(request, code);
            }
        }
    };
    enable_all(EV_KEY, UI_SET_KEYBIT);
    enable_all(EV_MSC, UI_SET_MSCBIT);
    enable_all(EV_ABS, UI_SET_ABSBIT);
    for (unsigned property = 0; property < INPUT_PROP_CNT; ++property)
        if (description.properties[property])
            set(UI_SET_PROPBIT, property);
    for (std::uint16_t code = 0; code < ABS_CNT; ++code) {
        if (const std::optional<Axis>& axis = description.axes[code]) {
            const uinput_abs_setup range{
                code, {0, axis->minimum, axis->maximum, axis->fuzz, axis->flat, axis->resolution}};
            set(UI_ABS_SETUP, &range);
        }
    }
    const DeviceIdentity& identity = description.identity;
    uinput_setup setup{{description.bus, identity.vendor, identity.product, description.version}};
    identity.name.copy(setup.name, sizeof setup.name - 1);
    set(UI_DEV_SETUP, &setup);
    set(UI_SET_PHYS, phys.c_str());
    set(UI_DEV_CREATE, 0);
}

std::string VirtualDevice::sysname() const {
    std::array<char, 64> name{};
    check_errno(ioctl(fd(), UI_GET_SYSNAME(name.size() - 1), name.data()),
                "cannot find a virtual device");
    return name.data();
}

void VirtualDevice::write(std::span<const RawEvent> events) {
    while (!events.empty()) {
        const std::size_t count = std::min(events.size(), buffer_.size());
        // Newer kernels keep these times, so the desktop sees the finger's own speed.
        input_event stamped{};
        stamped.input_event_sec = events.back().time.count() / std::micro::den;
        stamped.input_event_usec = events.back().time.count() % std::micro::den;
        std::ranges::transform(events.first(count), buffer_.begin(), [&](const RawEvent& event) {
            stamped.type = event.type;
            stamped.code = event.code;
            stamped.value = event.value;
            return stamped;
        });
        check_errno(static_cast<int>(::write(fd(), buffer_.data(), count * sizeof stamped)),
                    "cannot write to a virtual device");
        events = events.subspan(count);
    }
}

} // namespace gestured::filter
