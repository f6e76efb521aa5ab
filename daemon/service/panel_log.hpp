#pragma once

#include "daemon/service/phantom_spot.hpp"
#include "protocol/model/device.hpp"
#include "protocol/model/frame.hpp"
#include "protocol/model/status.hpp"

namespace gestured {

/// Counts what goes wrong with one touchscreen, across its reconnects, and judges it. It is pure.
class PanelLog {
public:
    struct Counts {
        std::uint64_t reconnects = 0;
        std::uint64_t touches = 0;
        std::uint64_t overflows = 0;
        std::uint64_t ghosts = 0;
        std::uint64_t dropouts = 0;
        std::uint64_t spikes = 0;
    };

    explicit PanelLog(Device device) : device_(std::move(device)) {}

    const Device& device() const { return device_; }
    bool is_present() const { return present_; }

    /// It changed, or has come back.
    void update(const Device& device, Time now);
    void remove() { present_ = false; }

    void feed(const Frame& frame);
    void interrupt() { down_.clear(); }
    void count(std::uint64_t Counts::* what, Time now, std::uint64_t more = 1);

    /// `held_since` is of a contact that gave no frames. Without `with_touches`, nothing in the
    /// result comes from touches.
    PanelHealth health(Time now, std::optional<Time> held_since, bool with_touches);

private:
    struct Down {
        std::uint16_t slot;
        Time since;
        std::optional<PhantomSpot::TilePlace> place; ///< Until it moves
    };

    void apply(const Contact& contact, Time now);
    void start_hour_if_due(Time now);

    std::vector<Down> down_;
    bool present_ = true;
    // Faults go by the totals less those of one to two hours ago, so that they pass.
    Counts totals_;
    Counts at_this_hour_;
    Counts at_last_hour_;
    std::chrono::hours hour_{};
    PhantomSpot spot_;
    Device device_;
};

} // namespace gestured
