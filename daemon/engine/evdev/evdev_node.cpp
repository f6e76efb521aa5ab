#include "daemon/engine/evdev/evdev_node.hpp"

#include "protocol/base/clock.hpp"
#include "protocol/model/frame.hpp"

#include <fcntl.h>
#include <libevdev/libevdev.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <cerrno>
#include <ctime>

namespace gestured {
namespace {

using EvdevHandle = Handle<libevdev, libevdev_free>;

/// Asking for the keys' state makes the kernel drop the key events that wait on `fd`.
EvdevHandle query_node(int fd, const std::string& path) {
    EvdevHandle device;
    check_device(libevdev_new_from_fd(fd, Out(device)), path + " is not an input device");
    return device;
}

} // namespace

int check_device(int result, const std::string& what) {
    if (result < 0)
        throw DeviceError(-result, what);
    return result;
}

int open_event_node(const char* path) {
    const int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    return fd < 0 ? -errno : fd;
}

EvdevNode::EvdevNode(const std::string& path)
    : path_(path), fd_(check_device(open_event_node(path.c_str()), "cannot open " + path)),
      as_opened_(query_node(fd(), path)) {
    check_device(libevdev_set_clock_id(as_opened_.get(), CLOCK_MONOTONIC),
                 "cannot set the clock of " + path);
}

void EvdevNode::describe(Description& description) const {
    const libevdev* device = as_opened_.get();
    description.node = path_;
    description.identity.name = libevdev_get_name(device);
    description.identity.vendor = static_cast<std::uint16_t>(libevdev_get_id_vendor(device));
    description.identity.product = static_cast<std::uint16_t>(libevdev_get_id_product(device));
    description.bus = static_cast<std::uint16_t>(libevdev_get_id_bustype(device));
    description.version = static_cast<std::uint16_t>(libevdev_get_id_version(device));
    for (unsigned property = 0; property < INPUT_PROP_CNT; ++property)
        description.properties[property] = libevdev_has_property(device, property) != 0;
    for (unsigned type = 0; type < EV_CNT; ++type)
        for (int code = 0; code <= libevdev_event_type_get_max(type); ++code)
            if (libevdev_has_event_code(device, type, code))
                description.enable(type, code);
    // Only the axes can change, as udev applies a rule.
    for (unsigned code = 0; code < ABS_CNT; ++code) {
        if (!description.has(EV_ABS, code))
            continue;
        input_absinfo axis{};
        check_device(ioctl(fd(), EVIOCGABS(code), &axis) < 0 ? -errno : 0, "cannot query " + path_);
        description.set_axis(code,
                             {axis.minimum, axis.maximum, axis.fuzz, axis.flat, axis.resolution});
    }
}

[[gnu::hot]] std::span<const RawEvent> EvdevNode::read() {
    std::array<input_event, std::tuple_size_v<decltype(events_)>> buffer;
    const ssize_t bytes = ::read(fd(), buffer.data(), sizeof buffer);
    if (const int error = errno; bytes < 0 && error != EAGAIN && error != EINTR)
        throw DeviceError(error, "cannot read " + path_);
    const std::size_t count =
        static_cast<std::size_t>(std::max<ssize_t>(bytes, 0)) / sizeof buffer[0];
    std::transform(buffer.begin(), buffer.begin() + count, events_.begin(), [](const auto& event) {
        return RawEvent{time_of(event), event.type, event.code, event.value};
    });
    filled_ = count == buffer.size();
    return {events_.data(), count};
}

std::vector<RawEvent> EvdevNode::current_state() {
    // More than the kernel holds, but an end even if the device floods.
    constexpr int most_reads = 1024;
    for (int reads = 0; reads < most_reads && !read().empty() && may_have_more(); ++reads) {
    }

    const EvdevHandle handle = query_node(fd(), path_);
    const libevdev* device = handle.get();
    const Time now = monotonic_now();
    std::vector<RawEvent> state{{now, EV_SYN, SYN_DROPPED}};
    const auto add = [&](std::uint16_t type, std::uint16_t code, int value) {
        if (libevdev_has_event_code(device, type, code))
            state.push_back({now, type, code, value});
    };
    for (const std::uint16_t code : {BTN_TOUCH, BTN_LEFT})
        add(EV_KEY, code, libevdev_get_event_value(device, EV_KEY, code));
    for (const std::uint16_t code : {ABS_X, ABS_Y, ABS_PRESSURE})
        add(EV_ABS, code, libevdev_get_event_value(device, EV_ABS, code));

    const int slots = std::min<int>(libevdev_get_num_slots(device), max_slots);
    for (int slot = 0; slot < slots; ++slot) {
        add(EV_ABS, ABS_MT_SLOT, slot);
        for (const std::uint16_t code :
             {ABS_MT_TRACKING_ID, ABS_MT_POSITION_X, ABS_MT_POSITION_Y, ABS_MT_TOOL_TYPE,
              ABS_MT_DISTANCE, ABS_MT_PRESSURE, ABS_MT_TOUCH_MAJOR})
            add(EV_ABS, code, libevdev_get_slot_value(device, slot, code));
    }
    if (slots > 0)
        add(EV_ABS, ABS_MT_SLOT, libevdev_get_current_slot(device));
    state.push_back({now, EV_SYN, SYN_REPORT});
    return state;
}

EvdevNode::Snapshot EvdevNode::snapshot() const {
    const int slots = std::clamp<int>(libevdev_get_num_slots(as_opened_.get()), 0, max_slots);
    const auto add_slots = [&](std::vector<std::int32_t>& values, std::int32_t code) {
        std::array<std::int32_t, 1 + max_slots> request{code};
        ioctl(fd(), EVIOCGMTSLOTS(sizeof request), request.data());
        values.insert(values.end(), request.begin() + 1, request.begin() + 1 + slots);
    };
    Snapshot snapshot;
    add_slots(snapshot.tracking_ids, ABS_MT_TRACKING_ID);
    add_slots(snapshot.coordinates, ABS_MT_POSITION_X);
    add_slots(snapshot.coordinates, ABS_MT_POSITION_Y);
    for (const unsigned code : {ABS_X, ABS_Y}) {
        input_absinfo axis{};
        ioctl(fd(), EVIOCGABS(code), &axis);
        snapshot.coordinates.push_back(axis.value);
    }
    return snapshot;
}

} // namespace gestured
