#pragma once

#include "daemon/engine/config/config.hpp"
#include "protocol/model/device.hpp"

#include <linux/input.h>

#include <array>
#include <bitset>

namespace gestured {

/// An event of the kernel's input layer, from a device or a recording.
struct RawEvent {
    Time time{};
    std::uint16_t type = 0;
    std::uint16_t code = 0;
    std::int32_t value = 0;

    bool is(std::uint16_t of_type, std::uint16_t of_code) const {
        return type == of_type && code == of_code;
    }
    bool is_lift() const {
        return type == EV_KEY ? value == 0 : is(EV_ABS, ABS_MT_TRACKING_ID) && value < 0;
    }
    friend bool operator==(const RawEvent&, const RawEvent&) = default;
};

/// As a device is unplugged or put to sleep, the kernel releases its keys, in a frame whose
/// SYN_REPORT has the value 1. That looks like a lift, but the fingers never lifted.
class ForcedRelease {
public:
    bool ends_with(const RawEvent& event) {
        const bool after_release = released_;
        released_ = event.type == EV_KEY && event.value == 0;
        return after_release && event.is(EV_SYN, SYN_REPORT) && event.value == 1;
    }

private:
    bool released_ = false;
};

struct Axis {
    std::int32_t minimum = 0;
    std::int32_t maximum = 0;
    std::int32_t fuzz = 0;
    std::int32_t flat = 0;
    std::int32_t resolution = 0; ///< Units a millimetre; often 0 or wrong

    double steps() const { return double(maximum) - minimum + 1; }
    friend bool operator==(const Axis&, const Axis&) = default;
};

/// What a device is, going by the events that it can send.
enum class InputClass { touchscreen, touchpad, pen, pointer, mouse, gamepad, other };

/// What an input device says about itself, and what udev adds.
struct Description {
    DeviceIdentity identity;
    std::uint16_t bus = 0;
    std::uint16_t version = 0;
    std::bitset<INPUT_PROP_CNT> properties;
    std::array<std::bitset<KEY_CNT>, EV_CNT> codes; ///< By type; those of EV_SYN are the types
    std::array<std::optional<Axis>, ABS_CNT> axes;

    std::string node; ///< Empty for a recording
    std::string seat = "seat0";
    std::optional<Calibration> calibration;
    /// The fuzz that libinput's udev rule took from the kernel, which no longer filters it.
    std::int32_t unfiltered_fuzz = 0;

    bool has(unsigned type, unsigned code) const { return codes[type][code]; }
    /// These ignore what is newer than our kernel headers.
    void enable(unsigned type, unsigned code);
    void enable_property(unsigned property);
    void set_axis(unsigned code, const Axis& axis);

    /// Needs only `properties` and `codes`, which can be had without opening the device.
    InputClass input_class() const;

    friend bool operator==(const Description&, const Description&) = default;
};

/// Whether `wanted` is its node, or a shell pattern that fits its name.
bool is_called(const Description& device, const std::string& wanted);

/// "a touchpad"
std::string_view noun_for(InputClass input_class);

/// Parses the value of LIBINPUT_CALIBRATION_MATRIX; none if it is not usable.
std::optional<Calibration> calibration_from_udev(std::string_view text);

/// How a device reports contacts.
struct Surface {
    TouchProtocol protocol = TouchProtocol::slots;
    std::uint32_t slots = 1;
    Axis x;
    Axis y;
    std::optional<std::uint16_t> button; ///< The key that is down while it is touched
    bool has_pressure = false;           ///< For each contact
    /// Contacts' lengths are declared in the unit of the positions. Most panels' are in none.
    bool has_sizes = false;

    friend bool operator==(const Surface&, const Surface&) = default;
};

/// The most contacts that are followed on a protocol A device.
inline constexpr std::uint32_t max_anonymous_contacts = 16;

/// Throws InvalidInput, naming the device and the cause, unless it can be read as a touchscreen.
Surface surface_of(const Description& description);

} // namespace gestured
