#include "client/gesturectl/panels/analysis.hpp"

namespace gestured::ctl {

Analysis::Analysis(const Description& description, const Config& config, TypeSet types,
                   Output& output)
    : output_(output), types_(types), panel_(*this, description, config) {}

std::uint32_t Analysis::device_added(const Device& device) {
    device_ = device;
    device_->id = 1;
    recognizer_.emplace(output_, device_->id, device.size, device.settings,
                        Options{.types = types_});
    return device_->id;
}

} // namespace gestured::ctl
