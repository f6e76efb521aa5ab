#include "daemon/filter/inheritance.hpp"

#include "protocol/base/error.hpp"

#include <algorithm>
#include <cctype>

namespace gestured::filter {
namespace {

constexpr std::string_view pointer_suffix = "/pointer";
constexpr const char* inherited_flag = "GESTURED_INHERITED";

bool is_control(unsigned char character) {
    return std::iscntrl(character) != 0;
}

udev_device* input_of(udev_device* device) {
    udev_device* parent = udev_device_get_parent_with_subsystem_devtype(device, "input", nullptr);
    return parent ? parent : device;
}

std::string phys_of(udev_device* device) {
    const char* phys = device ? udev_device_get_sysattr_value(input_of(device), "phys") : nullptr;
    return phys ? phys : "";
}

/// What desktops read to calibrate, map and group a device.
bool is_inherited(std::string_view key, bool by_pointer) {
    if (by_pointer && (key.starts_with("ID_INPUT") || key.starts_with("LIBINPUT_FUZZ")))
        return false;
    return key.starts_with("LIBINPUT_") || key.starts_with("WL_") ||
           (key.starts_with("ID_") && key != "ID_FOR_SEAT");
}

} // namespace

std::string clone_phys(udev* context, const ListedDevice& panel) {
    const UdevDeviceHandle device(udev_device_new_from_syspath(context, panel.syspath.c_str()));
    std::string phys = phys_of(device.get());
    std::erase_if(phys, is_control);
    return fmt::format("{:.900}{}{}", phys, filter_phys_mark,
                       panel.syspath.substr(panel.syspath.rfind('/') + 1));
}

std::string pointer_phys(udev* context, const ListedDevice& panel) {
    return clone_phys(context, panel).append(pointer_suffix);
}

std::string inherited_properties(const std::string& syspath) {
    const UdevHandle context = new_udev();
    const UdevDeviceHandle ours(udev_device_new_from_syspath(context.get(), syspath.c_str()));
    std::string phys = phys_of(ours.get());
    const bool pointer = phys.ends_with(pointer_suffix);
    phys.resize(phys.size() - (pointer ? pointer_suffix.size() : 0));
    const std::size_t mark = phys.rfind(filter_phys_mark);
    const UdevDeviceHandle node(
        mark == std::string::npos
            ? nullptr
            : udev_device_new_from_subsystem_sysname(
                  context.get(), "input", phys.substr(mark + filter_phys_mark.size()).c_str()));
    if (!node)
        throw InvalidInput("{} is not the clone of any panel", syspath);

    // logind takes the seat from the input device, and libinput all else from its node.
    udev_device* panel = input_of(ours.get()) == ours.get() ? input_of(node.get()) : node.get();
    std::string lines = fmt::format("{}=1\n", inherited_flag);
    if (pointer)
        lines += "ID_INPUT_MOUSE=1\nID_INPUT_TOUCHSCREEN=\n";
    for (udev_list_entry* entry = udev_device_get_properties_list_entry(panel); entry;
         entry = udev_list_entry_get_next(entry)) {
        const std::string line =
            fmt::format("{}={}", udev_list_entry_get_name(entry), udev_list_entry_get_value(entry));
        if (is_inherited(udev_list_entry_get_name(entry), pointer) &&
            std::ranges::none_of(line, is_control))
            lines += line + '\n';
    }
    return lines;
}

bool has_inherited(udev_device* device) {
    return udev_device_get_property_value(device, inherited_flag) != nullptr;
}

} // namespace gestured::filter
