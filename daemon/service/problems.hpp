#pragma once

// What GetStatus finds wrong with the set-up.

#include "daemon/devices/source.hpp"

namespace gestured {

/// The configuration in force, and how the last reload went.
struct LoadedConfig {
    std::string path;
    Config config;
    std::optional<std::string> refusal;
};

/// Where and when a touchscreen was last touched, by which its copy is known.
struct LastLanding {
    Time time{};
    Millimetres position;
};

struct SeenDevice {
    const Device& device;
    std::optional<LastLanding> landing;
};

std::vector<Problem> find_problems(const LoadedConfig& loaded, const Inspection& inspection,
                                   std::span<const SeenDevice> devices);

} // namespace gestured
