#pragma once

#include "daemon/engine/evdev/decoder.hpp"
#include "daemon/engine/evdev/device_observer.hpp"
#include "daemon/engine/recognition/repair.hpp"

namespace gestured {

/// One touchscreen, real or recorded, as the observer knows it. While the configuration ignores
/// it, the observer does not know it at all.
class Panel {
public:
    /// Announces it. Throws InvalidInput unless it can be read as a touchscreen.
    Panel(DeviceObserver& observer, const Description& description, const Config& config,
          std::optional<Millimetres> display = {});

    /// `description` has the same surface as before.
    void configure(Time now, const Description& description, const Config& config,
                   std::optional<Millimetres> display = {});

    void feed(const RawEvent& event) {
        if (const auto result = decoder_.feed(event); result != Decoder::Result::nothing && id_)
            deliver(result, event.time);
    }

    /// Takes EvdevNode::current_state, which is no overflow.
    void restore(std::span<const RawEvent> state);

    /// The events so far are over, and any that follow start afresh.
    void interrupt(Time now);
    /// Tells the observer that it is gone.
    void remove(Time now);

    void set_filtered(bool filtered);
    /// While a pen is near, and briefly after, contacts are touches but make no gesture.
    void set_pen_near(bool near, Time time);

    std::optional<std::uint32_t> id() const { return id_; }
    const Surface& surface() const { return surface_; }

private:
    struct Setup {
        Device device;
        Geometry geometry;
        std::int32_t fuzz;
        bool ignored;
    };

    Setup set_up(const Description& description, const Config& config,
                 std::optional<Millimetres> display) const;
    void deliver(Decoder::Result result, Time time);
    Frame beside_pen(Frame frame);

    DeviceObserver& observer_;
    Surface surface_;
    bool filtered_ = false;
    Setup setup_;
    Decoder decoder_;
    Repair repair_;
    std::optional<std::uint32_t> id_;
    Time pen_gone_ = Time::min(); ///< The latest time there is, while it is near
    std::vector<Contact> beside_pen_;
};

} // namespace gestured
