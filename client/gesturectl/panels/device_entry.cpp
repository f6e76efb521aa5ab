#include "client/gesturectl/panels/device_entry.hpp"

#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/text.hpp"
#include "protocol/wire/json.hpp"

#include <fmt/core.h>

#include <utility>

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
    std::string json = R"({"match": {"name": )";
    append_json_string(json, pattern_for(name));
    json += '}';
    if (entry.size)
        json += fmt::format(R"(, "size_mm": [{:.4g}, {:.4g}])", entry.size->x, entry.size->y);
    if (entry.calibration) {
        std::string_view separator = R"(, "calibration": [)";
        // Adding zero turns -0 into 0.
        for (const double number : entry.calibration->matrix)
            json += fmt::format("{}{:g}", std::exchange(separator, ", "), number + 0.0);
        json += ']';
    }
    if (entry.rotation)
        json += fmt::format(R"(, "rotation": {})", static_cast<int>(*entry.rotation));
    return json + '}';
}

void note_lost_calibration(const Description& description) {
    if (description.calibration.value_or(Calibration{}) != Calibration{})
        note(
            "evemu files do not hold LIBINPUT_CALIBRATION_MATRIX; to play this one the same way "
            "up, add to the configuration's devices: " +
            device_entry_json(description.identity.name, {.calibration = description.calibration}));
}

} // namespace gestured::ctl
