#include "client/gesturectl/panels/device_entry.hpp"

#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/text.hpp"
#include "protocol/wire/json.hpp"

namespace gestured::ctl {
namespace {

/// A pattern that fits `name` and little else.
std::string pattern_for(std::string_view name) {
    const bool is_text = valid_utf8(name) == name;
    std::string pattern;
    for (const char byte : name) {
        if (std::string_view("*?[\\").find(byte) != std::string_view::npos)
            pattern += '\\';
        pattern += is_text || static_cast<unsigned char>(byte) < 0x80 ? byte : '?';
    }
    return pattern;
}

} // namespace

std::string device_entry_json(std::string_view name, const DeviceEntry& entry) {
    Json json{{"match", {{"name", pattern_for(name)}}}};
    if (entry.size)
        json["size_mm"] = {json_number(entry.size->x, 1), json_number(entry.size->y, 1)};
    if (entry.calibration)
        for (const double number : entry.calibration->matrix)
            json["calibration"].push_back(json_number(number));
    if (entry.rotation)
        json["rotation"] = *entry.rotation;
    return json_text(json);
}

void note_lost_calibration(const Description& description) {
    if (description.calibration.value_or(Calibration{}) != Calibration{})
        note(
            "evemu files do not hold LIBINPUT_CALIBRATION_MATRIX; to play this one the same way "
            "up, add to the configuration's devices: " +
            device_entry_json(description.identity.name, {.calibration = description.calibration}));
}

} // namespace gestured::ctl
