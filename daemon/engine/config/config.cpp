#include "daemon/engine/config/config.hpp"

#include "protocol/base/json_file.hpp"
#include "protocol/base/text.hpp"
#include "protocol/wire/validation.hpp"

#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>

namespace gestured {
namespace {

constexpr std::size_t max_config_items = 1024;

Thresholds parse_thresholds(const JsonValue& object) {
    Thresholds thresholds;
    for (const JsonValue& member : object.members()) {
        const Thresholds one{{std::string(member.key()), member.number()}};
        member.blame([&] { with_thresholds({}, one); });
        thresholds.insert(*one.begin());
    }
    return thresholds;
}

/// A string, since a number could be meant as decimal or as lsusb's hexadecimal.
std::uint16_t parse_usb_id(const JsonValue& value) {
    std::uint16_t id = 0;
    if (value.kind() == JsonValue::Kind::string) {
        std::string_view digits = value.string();
        digits.remove_prefix(digits.starts_with("0x") ? 2 : 0);
        const auto [end, error] = std::from_chars(digits.begin(), digits.end(), id, 16);
        if (error == std::errc() && end == digits.end())
            return id;
    }
    value.refuse("must be four hexadecimal digits in quotes, such as \"04f3\"");
}

DeviceEntry::Match parse_match(const JsonValue& object) {
    object.allow_keys({"name", "vendor", "product", "path"});
    DeviceEntry::Match match;
    if (const auto name = object.find("name"))
        match.name = name->string();
    if (const auto vendor = object.find("vendor"))
        match.vendor = parse_usb_id(*vendor);
    if (const auto product = object.find("product"))
        match.product = parse_usb_id(*product);
    if (const auto path = object.find("path"))
        match.path = path->string();
    return match;
}

Millimetres parse_size(const JsonValue& value) {
    const auto [width, height] = value.numbers<2>();
    for (const JsonValue& side : value.elements())
        side.number(min_side_mm, max_side_mm);
    return {width, height};
}

Calibration parse_calibration(const JsonValue& value) {
    const Calibration calibration{value.numbers<6>()};
    if (!calibration.is_usable())
        value.refuse("does not map the panel onto a screen; [1, 0, 0, 0, 1, 0] changes nothing");
    return calibration;
}

DeviceEntry parse_device_entry(const JsonValue& object) {
    object.allow_keys(
        {"match", "ignore", "size_mm", "calibration", "rotation", "gestures", "filter"});
    DeviceEntry entry{parse_match(object.at("match"))};
    if (const auto ignore = object.find("ignore"))
        entry.ignore = ignore->boolean();
    if (const auto size = object.find("size_mm"))
        entry.size = parse_size(*size);
    if (const auto calibration = object.find("calibration"))
        entry.calibration = parse_calibration(*calibration);
    if (const auto rotation = object.find("rotation")) {
        const double degrees = rotation->number();
        entry.rotation = rotation->blame([&] { return rotation_from_degrees(degrees); });
    }
    if (const auto gestures = object.find("gestures"))
        entry.gestures = parse_thresholds(*gestures);
    if (const auto filter = object.find("filter"))
        entry.filter = parse_filter_entry(*filter);
    return entry;
}

} // namespace

bool fits_pattern(const std::string& pattern, const std::string& text) {
    return pattern == text || fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

std::string pattern_for(std::string_view text) {
    const bool is_text = valid_utf8(text) == text;
    std::string pattern;
    for (const char byte : text) {
        if (std::string_view("*?[\\").find(byte) != std::string_view::npos)
            pattern += '\\';
        pattern += is_text || static_cast<unsigned char>(byte) < 0x80 ? byte : '?';
    }
    return pattern;
}

bool DeviceEntry::Match::fits(const DeviceIdentity& device) const {
    return fits_pattern(name.value_or("*"), device.name) &&
           fits_pattern(path.value_or("*"), device.path) &&
           vendor.value_or(device.vendor) == device.vendor &&
           product.value_or(device.product) == device.product;
}

bool Calibration::is_usable() const {
    const auto& [a, b, c, d, e, f] = matrix;
    return std::abs(a * e - b * d) > 1e-6 &&
           std::ranges::all_of(matrix, [](double number) { return std::abs(number) <= 1000; });
}

DeviceConfig Config::for_device(const DeviceIdentity& device) const {
    DeviceConfig config{.settings = gestures};
    for (const DeviceEntry& entry : devices) {
        if (!entry.match.fits(device))
            continue;
        config.ignore = entry.ignore.value_or(config.ignore);
        config.size = entry.size ? entry.size : config.size;
        config.calibration = entry.calibration ? entry.calibration : config.calibration;
        config.rotation = entry.rotation.value_or(config.rotation);
        config.settings = with_thresholds(config.settings, entry.gestures);
        config.filter = entry.filter.applied_to(config.filter);
    }
    return config;
}

Config parse_config(const JsonFile& file) {
    const JsonValue root = file.root();
    root.allow_keys({"gestures", "devices", "trusted_users"});
    Config config;
    if (const auto gestures = root.find("gestures"))
        config.gestures = with_thresholds({}, parse_thresholds(*gestures));
    if (const auto devices = root.find("devices"))
        for (const JsonValue& entry : devices->elements(max_config_items))
            config.devices.push_back(parse_device_entry(entry));
    if (const auto users = root.find("trusted_users")) {
        for (const JsonValue& user : users->elements(max_config_items)) {
            if (user.string().empty())
                user.refuse("must be a user's name");
            config.trusted_users.emplace_back(user.string());
        }
    }
    return config;
}

std::optional<std::string> find_config(const std::optional<std::string>& path) {
    if (!path && access(default_config_path, F_OK) < 0 && errno == ENOENT)
        return std::nullopt;
    return path.value_or(default_config_path);
}

Config load_config(const std::optional<std::string>& path) {
    const std::optional<std::string> found = find_config(path);
    return found ? parse_config(JsonFile::read(*found)) : Config{};
}

} // namespace gestured
