#include "daemon/service/problems.hpp"

#include "protocol/base/text.hpp"
#include "protocol/wire/json.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gestured {
namespace {

constexpr const char* then_reload = "then run 'sudo systemctl reload gestured'";
constexpr std::size_t max_listed = 8;

std::string describe(std::span<const DeviceIdentity> devices) {
    std::string text = devices.empty() ? "none" : "";
    for (const DeviceIdentity& device : devices.first(std::min(devices.size(), max_listed)))
        text += fmt::format("{}{} ({:04x}:{:04x})", text.empty() ? "" : ", ", quote(device.name),
                            device.vendor, device.product);
    return text;
}

/// An entry that only keeps a device out has done its job if there is none.
std::optional<Problem> unmatched_entries(const LoadedConfig& loaded,
                                         std::span<const DeviceIdentity> present) {
    std::string entries;
    std::size_t count = 0;
    for (std::size_t i = 0; i < loaded.config.devices.size() && count < max_listed; ++i) {
        const DeviceEntry& entry = loaded.config.devices[i];
        const auto fits = [&](const DeviceIdentity& device) { return entry.match.fits(device); };
        if (entry.ignore != true && std::ranges::none_of(present, fits))
            entries +=
                fmt::format("{}devices[{}]{}", count++ == 0 ? "" : ", ", i,
                            entry.match.name ? fmt::format(" ({})", quote(*entry.match.name)) : "");
    }
    if (count == 0)
        return std::nullopt;
    return Problem{
        "unmatched-entry", true,
        fmt::format("in {}, no device fits the match of {}; the devices are: {}", loaded.path,
                    entries, describe(present)),
        fmt::format("plug the device in, or correct or remove the entry and {}", then_reload)};
}

ScreenPoint last_point(const SeenDevice& seen) {
    return {seen.landing->position.x / seen.device.size.x,
            seen.landing->position.y / seen.device.size.y};
}

/// Two people do not land on the same point of two screens at the same moment.
bool are_one_panel(const SeenDevice& a, const SeenDevice& b) {
    constexpr Duration relay_delay = std::chrono::milliseconds(250);
    constexpr double rounding = 0.002;
    return a.landing && b.landing && a.device.seat == b.device.seat &&
           std::chrono::abs(a.landing->time - b.landing->time) <= relay_delay &&
           length(last_point(a) - last_point(b)) <= rounding;
}

/// A copy made through uinput has no path.
Problem doubled(const Device& first, const Device& second, const std::string& config_path) {
    const Device& copy = first.path.empty() && !second.path.empty() ? first : second;
    Json match{{"name", pattern_for(copy.name)}};
    if (first.name == second.name)
        match["path"] = pattern_for(copy.path);
    const bool alike = first.name == second.name && first.path == second.path;
    return {"doubled", true,
            fmt::format("devices {} ({}) and {} ({}) report the same touches, so every gesture "
                        "comes twice",
                        first.id, quote(first.name), second.id, quote(second.name)),
            alike ? "stop the program that copies the panel, or have it give the copy another name "
                    "and ignore that"
                  : fmt::format("add {} to the devices in {}, {}",
                                json_text({{"match", match}, {"ignore", true}}), config_path,
                                then_reload)};
}

} // namespace

std::vector<Problem> find_problems(const LoadedConfig& loaded, const Inspection& inspection,
                                   std::span<const SeenDevice> devices) {
    std::vector<Problem> problems = inspection.problems;
    if (loaded.refusal)
        problems.push_back(
            {"refused-reload", true,
             fmt::format("the last reload was refused, so the old settings are still "
                         "in force: {}",
                         *loaded.refusal),
             fmt::format("correct the file, {}", then_reload)});
    if (auto problem = unmatched_entries(loaded, inspection.present))
        problems.push_back(std::move(*problem));

    const auto is_touchscreen = [](const SeenDevice& seen) {
        return seen.device.kind == DeviceKind::touchscreen;
    };
    if (std::ranges::none_of(devices, is_touchscreen))
        for (const DeviceIdentity& device : inspection.present)
            if (loaded.config.for_device(device).ignore)
                problems.push_back({"ignored", false,
                                    fmt::format("the configuration ignores {}", quote(device.name)),
                                    fmt::format("to use it, remove its \"ignore\" from {}, {}",
                                                loaded.path, then_reload)});

    for (auto first = devices.begin(); first != devices.end(); ++first)
        for (auto second = std::next(first); second != devices.end(); ++second)
            if (are_one_panel(*first, *second))
                problems.push_back(doubled(first->device, second->device, loaded.path));

    for (Problem& problem : problems) {
        problem.cause = valid_utf8(problem.cause);
        problem.fix = valid_utf8(problem.fix);
    }
    return problems;
}

} // namespace gestured
