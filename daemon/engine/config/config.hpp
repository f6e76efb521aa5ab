#pragma once

// The configuration file; see gestured.json(5).

#include "daemon/engine/config/filter_config.hpp"
#include "protocol/model/settings.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gestured {

class JsonFile;

inline constexpr const char* default_config_path = "/etc/gestured/config.json";

/// The sides that a panel may be given, or be believed to have.
inline constexpr double min_side_mm = 10;
inline constexpr double max_side_mm = 10'000;

/// libinput's six numbers: u' = a u + b v + c and v' = d u + e v + f, all from 0 to 1.
struct Calibration {
    std::array<double, 6> matrix{1, 0, 0, 0, 1, 0};

    /// False if it would flatten the screen to a line, or throw it far away.
    bool is_usable() const;

    friend bool operator==(const Calibration&, const Calibration&) = default;
};

/// What an entry of the configuration can know a device by.
struct DeviceIdentity {
    std::string name;
    std::uint16_t vendor = 0;
    std::uint16_t product = 0;
    std::string path; ///< udev's ID_PATH, which tells two panels of one model apart

    friend bool operator==(const DeviceIdentity&, const DeviceIdentity&) = default;
};

/// A shell pattern. Real names hold brackets, so one that was copied as it stands fits too.
bool fits_pattern(const std::string& pattern, const std::string& text);
/// A pattern that fits `text` and little else.
std::string pattern_for(std::string_view text);

struct DeviceEntry {
    /// All that are given must hold. Strings are shell patterns.
    struct Match {
        std::optional<std::string> name;
        std::optional<std::uint16_t> vendor;
        std::optional<std::uint16_t> product;
        std::optional<std::string> path;

        bool fits(const DeviceIdentity& device) const;
    } match;

    std::optional<bool> ignore;
    std::optional<Millimetres> size;
    std::optional<Calibration> calibration;
    std::optional<Rotation> rotation;
    Thresholds gestures;
    FilterEntry filter;
};

/// All that the configuration says of one device.
struct DeviceConfig {
    bool ignore = false;
    std::optional<Millimetres> size; ///< Along the panel's own axes, before it is turned
    std::optional<Calibration> calibration;
    Rotation rotation = Rotation::none;
    Settings settings;
    FilterConfig filter;
};

struct Config {
    Settings gestures;
    std::vector<DeviceEntry> devices;
    std::vector<std::string> trusted_users;

    /// Every entry that matches applies, later ones over earlier ones.
    DeviceConfig for_device(const DeviceIdentity& device) const;
};

/// `path`, or else the default file if there is one.
std::optional<std::string> find_config(const std::optional<std::string>& path);

/// Reads that file, or gives the defaults. Throws InvalidInput.
Config load_config(const std::optional<std::string>& path);
Config parse_config(const JsonFile& file);

} // namespace gestured
