#include "daemon/engine/evdev/udev_list.hpp"

#include "daemon/engine/evdev/evdev_node.hpp"
#include "daemon/engine/recordings/scanner.hpp"
#include "protocol/base/error.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <limits>

namespace gestured {
namespace {

std::string_view or_empty(const char* text) {
    return text ? text : "";
}

std::string_view udev_property(udev_device* device, const char* name) {
    return or_empty(udev_device_get_property_value(device, name));
}

bool udev_flag(udev_device* device, const char* name) {
    const std::string_view value = udev_property(device, name);
    return !value.empty() && value != "0";
}

std::int32_t udev_number(udev_device* device, const char* name) {
    std::int32_t number = 0;
    Scanner(udev_property(device, name)).decimal(number);
    return number;
}

std::uint16_t sysfs_id(udev_device* input, const char* name) {
    std::uint16_t id = 0;
    Scanner(or_empty(udev_device_get_sysattr_value(input, name))).hex(id);
    return id;
}

/// sysfs gives a bitmap as longs in hexadecimal, the highest first.
std::bitset<KEY_CNT> sysfs_bitmap(udev_device* input, const char* name) {
    std::bitset<KEY_CNT> bits;
    Scanner longs(or_empty(udev_device_get_sysattr_value(input, name)));
    for (unsigned long word = 0; longs.hex(word);)
        bits = bits << std::numeric_limits<unsigned long>::digits | std::bitset<KEY_CNT>(word);
    return bits;
}

Description describe_from_udev(udev_device* device, udev_device* input) {
    Description description{
        .identity = {std::string(or_empty(udev_device_get_sysattr_value(input, "name"))),
                     sysfs_id(input, "id/vendor"), sysfs_id(input, "id/product"),
                     std::string(udev_property(device, "ID_PATH"))},
        .bus = sysfs_id(input, "id/bustype"),
        .properties = (sysfs_bitmap(input, "properties") & std::bitset<KEY_CNT>(~0U)).to_ulong(),
        .node = udev_device_get_devnode(device),
        .calibration = calibration_from_udev(udev_property(device, "LIBINPUT_CALIBRATION_MATRIX")),
        .unfiltered_fuzz = std::max(udev_number(device, "LIBINPUT_FUZZ_35"),
                                    udev_number(device, "LIBINPUT_FUZZ_00")),
    };
    description.codes[EV_KEY] = sysfs_bitmap(input, "capabilities/key");
    description.codes[EV_ABS] = sysfs_bitmap(input, "capabilities/abs");
    if (const std::string_view seat = udev_property(device, "ID_SEAT"); !seat.empty())
        description.seat = seat;
    return description;
}

/// The input device of an event node; null for anything else, and for the filter's clones.
udev_device* input_of(udev_device* device) {
    if (!or_empty(udev_device_get_sysname(device)).starts_with("event") ||
        !udev_device_get_devnode(device))
        return nullptr;
    udev_device* input = udev_device_get_parent_with_subsystem_devtype(device, "input", nullptr);
    const std::string_view phys =
        input ? or_empty(udev_device_get_sysattr_value(input, "phys")) : "";
    return phys.find(filter_phys_mark) == std::string_view::npos ? input : nullptr;
}

std::vector<UdevDeviceHandle> event_nodes(udev* context) {
    const char* const failure = "cannot list the input devices";
    const Handle<udev_enumerate, udev_enumerate_unref> search(udev_enumerate_new(context));
    check(search ? 0 : -errno, failure);
    check(udev_enumerate_add_match_subsystem(search.get(), "input"), failure);
    check(udev_enumerate_add_match_sysname(search.get(), "event*"), failure);
    check(udev_enumerate_add_match_is_initialized(search.get()), failure);
    check(udev_enumerate_scan_devices(search.get()), failure);

    std::vector<UdevDeviceHandle> nodes;
    for (udev_list_entry* item = udev_enumerate_get_list_entry(search.get()); item;
         item = udev_list_entry_get_next(item))
        if (UdevDeviceHandle node{
                udev_device_new_from_syspath(context, udev_list_entry_get_name(item))})
            nodes.push_back(std::move(node));
    return nodes;
}

} // namespace

UdevHandle new_udev() {
    UdevHandle context(udev_new());
    check(context ? 0 : -errno, "cannot use udev");
    return context;
}

UdevMonitorHandle watch_udev(udev* context) {
    const char* const failure = "cannot watch udev";
    UdevMonitorHandle monitor(udev_monitor_new_from_netlink(context, "udev"));
    check(monitor ? 0 : -errno, failure);
    for (const char* subsystem : {"input", "drm"})
        check(udev_monitor_filter_add_match_subsystem_devtype(monitor.get(), subsystem, nullptr),
              failure);
    check(udev_monitor_enable_receiving(monitor.get()), failure);
    return monitor;
}

std::optional<ListedDevice> listed_device(udev_device* device) {
    const bool touchscreen = udev_flag(device, "ID_INPUT_TOUCHSCREEN");
    udev_device* input = input_of(device);
    if (!input || !(touchscreen || udev_flag(device, "ID_INPUT_TOUCHPAD")) ||
        udev_flag(device, "ID_INPUT_KEYBOARD") || udev_flag(device, "LIBINPUT_IGNORE_DEVICE"))
        return std::nullopt;

    ListedDevice entry{.syspath = udev_device_get_syspath(device),
                       .kind = touchscreen ? DeviceKind::touchscreen : DeviceKind::touchpad,
                       .description = describe_from_udev(device, input),
                       .output = std::string(udev_property(device, "WL_OUTPUT")),
                       .group = std::string(udev_property(device, "LIBINPUT_DEVICE_GROUP"))};
    // ID_INPUT_TABLET cannot tell: libwacom sets it on a tablet's touchscreen too.
    const InputClass input_class = entry.description.input_class();
    if (input_class == InputClass::pen || input_class == InputClass::gamepad)
        return std::nullopt;

    const Millimetres size{double(udev_number(device, "ID_INPUT_WIDTH_MM")),
                           double(udev_number(device, "ID_INPUT_HEIGHT_MM"))};
    if (size.x > 0 && size.y > 0)
        entry.size = size;
    entry.bad_calibration = !entry.description.calibration &&
                            !udev_property(device, "LIBINPUT_CALIBRATION_MATRIX").empty();
    return entry;
}

std::vector<ListedDevice> list_touch_devices(udev* context) {
    std::vector<ListedDevice> entries;
    for (const UdevDeviceHandle& device : event_nodes(context))
        if (auto entry = listed_device(device.get()))
            entries.push_back(std::move(*entry));
    return entries;
}

std::optional<ListedPen> listed_pen(udev_device* device) {
    udev_device* input = input_of(device);
    const std::string_view group = udev_property(device, "LIBINPUT_DEVICE_GROUP");
    if (!input || group.empty() || !udev_flag(device, "ID_INPUT_TABLET") ||
        udev_flag(device, "ID_INPUT_KEYBOARD") || udev_flag(device, "LIBINPUT_IGNORE_DEVICE"))
        return std::nullopt;
    const Description description = describe_from_udev(device, input);
    if (description.input_class() != InputClass::pen || !description.has(EV_KEY, BTN_TOOL_PEN))
        return std::nullopt;
    return ListedPen{udev_device_get_syspath(device), description.node, description.identity,
                     std::string(group)};
}

std::vector<ListedPen> list_pens(udev* context) {
    std::vector<ListedPen> pens;
    for (const UdevDeviceHandle& device : event_nodes(context))
        if (auto pen = listed_pen(device.get()))
            pens.push_back(std::move(*pen));
    return pens;
}

std::vector<UnlistedDevice> list_unlisted_devices(udev* context) {
    std::vector<UnlistedDevice> devices;
    for (const UdevDeviceHandle& node : event_nodes(context)) {
        udev_device* input = input_of(node.get());
        if (!input || listed_device(node.get()))
            continue;
        UnlistedDevice device{describe_from_udev(node.get(), input)};
        if (udev_flag(node.get(), "LIBINPUT_IGNORE_DEVICE"))
            device.reason = UnlistedDevice::Reason::ignored;
        else if (udev_flag(node.get(), "ID_INPUT_KEYBOARD"))
            device.reason = UnlistedDevice::Reason::keyboard;
        const InputClass input_class = device.description.input_class();
        if (input_class == InputClass::touchscreen)
            devices.insert(devices.begin(), std::move(device));
        else if (input_class == InputClass::pointer)
            devices.push_back(std::move(device));
    }
    return devices;
}

UdevDeviceHandle device_of(udev* context, int fd) {
    struct stat status{};
    if (fstat(fd, &status) < 0)
        return nullptr;
    return UdevDeviceHandle(udev_device_new_from_devnum(context, 'c', status.st_rdev));
}

void check_opened(udev* context, int fd, const std::string& syspath) {
    const UdevDeviceHandle opened = device_of(context, fd);
    if (!opened || udev_device_get_syspath(opened.get()) != syspath)
        throw DeviceError(ENODEV, "cannot open it");
}

} // namespace gestured
