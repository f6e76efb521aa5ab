#pragma once

#include "daemon/engine/evdev/panel.hpp"
#include "daemon/engine/recognition/idle.hpp"
#include "daemon/engine/recognition/recognizer.hpp"

namespace gestured::ctl {

/// Takes a recording's events through the daemon's own code, as fast as they come.
class Analysis final : DeviceObserver {
public:
    /// Results are appended to `output`.
    Analysis(const Description& description, const Config& config, Options options, Output& output);

    void feed(const RawEvent& event) {
        // A last frame that was cut short never happened.
        if (event.is(EV_SYN, SYN_REPORT))
            last_report_ = event.time;
        panel_.feed(event);
    }

    /// Cancels what is still open.
    void finish() { panel_.interrupt(last_report_); }

    Time last_report() const { return last_report_; }

    /// None if the configuration ignores it.
    const std::optional<Device>& device() const { return device_; }

private:
    std::uint32_t device_added(const Device& device) override;
    void frame(std::uint32_t, const Frame& frame) override;
    void interrupted(std::uint32_t, Time time, Interruption) override;

    // A recording's one panel neither changes nor leaves.
    void device_changed(std::uint32_t, const Device&) override {}
    void device_removed(std::uint32_t) override {}
    void pad_gesture(std::uint32_t, const PadGesture&) override {}
    void report(int, std::string_view) override {}

    Output& output_;
    Options options_;
    IdleReporter idle_{output_};
    bool has_begun_ = false;
    std::optional<Device> device_;
    std::optional<Recognizer> recognizer_;
    Time last_report_{};
    Panel panel_; ///< Last, since it announces itself as it is made
};

} // namespace gestured::ctl
