#pragma once

#include "daemon/engine/arbiter/arbiter.hpp"
#include "daemon/engine/evdev/decoder.hpp"

namespace gestured::ctl {

/// Takes a recording through gestured-filter's arbiter, and tells what becomes of each contact.
class FilterTrial {
public:
    /// `options` have the claims.
    FilterTrial(const Description& description, const Config& config, const Options& options,
                bool json);

    /// Returns the lines for the rulings that this event brings, which last until the next call.
    std::string_view feed(const RawEvent& event);

private:
    void tell(Time time, std::span<const filter::Ruling> rulings);

    DeviceConfig config_;
    Surface surface_;
    Geometry geometry_;
    Decoder decoder_;
    filter::Arbiter arbiter_;
    std::vector<PanelClaim> claims_;
    Rotation rotation_;
    bool json_;
    std::string lines_;
};

} // namespace gestured::ctl
