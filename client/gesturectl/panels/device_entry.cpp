#include "client/gesturectl/panels/device_entry.hpp"

#include "client/gesturectl/files/json_edit.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/text.hpp"
#include "protocol/wire/json.hpp"

#include <fmt/ranges.h>

#include <cstring>

namespace gestured::ctl {
namespace {

Json entry_json(std::string_view name, const DeviceEntry& entry) {
    Json json{{"match", {{"name", pattern_for(name)}}}};
    if (entry.size)
        json["size_mm"] = {json_number(entry.size->x, 1), json_number(entry.size->y, 1)};
    if (entry.calibration)
        for (const double number : entry.calibration->matrix)
            json["calibration"].push_back(json_number(number));
    if (entry.rotation)
        json["rotation"] = *entry.rotation;
    return json;
}

} // namespace

std::string device_entry_json(std::string_view name, const DeviceEntry& entry) {
    return json_text(entry_json(name, entry));
}

std::string with_device_entry(const JsonFile& config, const DeviceIdentity& device,
                              const DeviceEntry& entry) {
    const std::vector<DeviceEntry> entries = parse_config(config).devices;
    const auto last = std::find_if(entries.rbegin(), entries.rend(), [&](const DeviceEntry& each) {
        return each.match.fits(device);
    });
    // A pattern may be meant for other panels too.
    if (last == entries.rend() || last->match.name != pattern_for(device.name))
        return with_item(config, "devices", device_entry_json(device.name, entry));

    Json members = entry_json(device.name, entry);
    members.erase("match");
    std::string text(config.text());
    for (const auto& [key, value] : members.items()) {
        const JsonFile file("", text);
        const JsonValue old = file.root().at("devices").elements()[entries.rend() - last - 1];
        text = with_member(file, old, key, json_text(value));
    }
    return text;
}

std::string udev_pattern(std::string_view name) {
    // udev has no escape for most of these, and a shell would end its quotes at one.
    const auto is_special = [](char byte) {
        return byte < ' ' || byte > '~' || std::strchr("\"'\\*[]|$%", byte) != nullptr;
    };
    std::string pattern(name);
    std::ranges::replace_if(pattern, is_special, '?');
    return pattern;
}

std::string udev_rule(std::string_view name, const Calibration& calibration) {
    std::vector<std::string> numbers;
    numbers.reserve(calibration.matrix.size());
    for (const double number : calibration.matrix)
        numbers.push_back(json_text(json_number(number, 4)));
    return fmt::format(
        R"(KERNEL=="event*", ENV{{ID_INPUT_TOUCHSCREEN}}=="1", ATTRS{{name}}=="{}", )"
        R"(ENV{{LIBINPUT_CALIBRATION_MATRIX}}="{}")",
        udev_pattern(name), fmt::join(numbers, " "));
}

void note_lost_calibration(const Description& description) {
    if (description.calibration.value_or(Calibration{}) != Calibration{})
        note(
            "evemu files do not hold LIBINPUT_CALIBRATION_MATRIX; to play this one the same way "
            "up, add to the configuration's devices: " +
            device_entry_json(description.identity.name, {.calibration = description.calibration}));
}

} // namespace gestured::ctl
