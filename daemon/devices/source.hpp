#pragma once

#include "daemon/engine/arbiter/panel_claim.hpp"
#include "daemon/engine/config/config.hpp"
#include "daemon/engine/evdev/device_observer.hpp"
#include "protocol/model/status.hpp"

#include <map>
#include <memory>
#include <string>

namespace gestured {

class InputLoop;

/// What a source knows that its frames do not tell.
struct Inspection {
    std::vector<DeviceIdentity> present; ///< Whether they are used or not
    std::vector<Problem> problems;
    /// By node: since when a contact has been down that was never reported, as it was there first.
    std::map<std::string, Time> held_since;
};

/// Where the daemon's input comes from: the hardware, or a recording that stands in for it.
class Source {
public:
    virtual ~Source() = default;

    virtual void configure(const Config& config) = 0;

    /// What the subscribers want between them. Called whenever it may have changed.
    struct Demand {
        bool anyone = false;
        bool touchpads = false;
        std::map<std::uint32_t, std::vector<PanelClaim>> claims; ///< By device
    };
    virtual void set_demand(const Demand& demand) = 0;

    /// Delivers the frames that are waiting, up to the present, so that a timeout does not
    /// overtake a lift. A device that floods gets only its fair share.
    virtual void drain() = 0;

    virtual Inspection inspect() = 0;
};

// Each may call the observer before it returns. None calls it when it is destroyed.

/// The touchscreens and touchpads that udev knows of, now and later.
std::unique_ptr<Source> open_hardware(InputLoop& loop, DeviceObserver& observer,
                                      const Config& config);

/// An evemu recording, played in real time from when anyone first listens. Throws InvalidInput
/// if any of it is damaged.
std::unique_ptr<Source> open_replay(InputLoop& loop, DeviceObserver& observer, const Config& config,
                                    const std::string& path, bool repeat);

/// An evemu stream on standard input, whose frames happen as they arrive. Damage ends the loop
/// with status 1.
std::unique_ptr<Source> open_live_replay(InputLoop& loop, DeviceObserver& observer,
                                         const Config& config);

} // namespace gestured
