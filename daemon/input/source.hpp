#pragma once

#include "protocol/device.hpp"
#include "protocol/frame.hpp"
#include "protocol/pad_gesture.hpp"
#include "protocol/settings.hpp"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct sd_event;

namespace gestured {

struct Config;

/// Hears what the devices do. Every call comes from the event loop or from a call to the Source.
class InputListener {
public:
    /// Returns the device's number; `device.id` is ignored. `settings` are the configuration's
    /// thresholds for it.
    virtual std::uint32_t device_added(const Device& device, const Settings& settings) = 0;
    /// The configuration or the display changed what is known of it. If its contacts no longer
    /// map to the same places, `interrupted` comes first.
    virtual void device_changed(std::uint32_t id, const Device& device,
                                const Settings& settings) = 0;
    virtual void device_removed(std::uint32_t id) = 0;

    virtual void frame(std::uint32_t id, const Frame& frame) = 0;
    virtual void pad_gesture(std::uint32_t id, const PadGesture& gesture) = 0;

    enum class Interruption { overflow, other };
    /// Nothing more is heard of the contacts that were down.
    virtual void interrupted(std::uint32_t id, Time time, Interruption why) = 0;

    /// One line for the journal, at a syslog priority. It never tells of touches.
    virtual void report(int priority, std::string_view message) = 0;

protected:
    ~InputListener() = default;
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
    };
    virtual void set_demand(Demand demand) = 0;

    /// Delivers the frames that are waiting, up to the present, so that a timeout does not
    /// overtake a lift. A device that floods gets only its fair share.
    virtual void drain() = 0;
};

// Each may call the listener before it returns. None calls it when it is destroyed.

/// The touchscreens and touchpads that udev knows of, now and later.
std::unique_ptr<Source> open_hardware(sd_event* loop, InputListener& listener,
                                      const Config& config);

/// An evemu recording, played in real time from when anyone first listens. Throws InvalidInput
/// if any of it is damaged.
std::unique_ptr<Source> open_replay(sd_event* loop, InputListener& listener, const Config& config,
                                    const std::string& path, bool repeat);

/// An evemu stream on standard input, whose frames happen as they arrive. Damage ends the loop
/// with status 1.
std::unique_ptr<Source> open_live_replay(sd_event* loop, InputListener& listener,
                                         const Config& config);

} // namespace gestured
