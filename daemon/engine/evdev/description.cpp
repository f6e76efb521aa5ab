#include "daemon/engine/evdev/description.hpp"

#include "daemon/engine/recordings/scanner.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"
#include "protocol/model/frame.hpp"
#include "protocol/model/names.hpp"

namespace gestured {
namespace {

/// A device with more axes than there are names for spills over into the multitouch ones.
bool has_multitouch(const Description& device) {
    const bool spills = device.has(EV_ABS, ABS_MT_SLOT - 1) && device.has(EV_ABS, ABS_MT_SLOT);
    return device.has(EV_ABS, ABS_MT_POSITION_X) && device.has(EV_ABS, ABS_MT_POSITION_Y) &&
           !spills;
}

bool has_game_buttons(const Description& device) {
    for (unsigned code = BTN_JOYSTICK; code < BTN_DIGI; ++code)
        if (device.has(EV_KEY, code))
            return true;
    return false;
}

Axis position_axis(const Description& device, unsigned code, std::string_view name) {
    const std::optional<Axis>& axis = device.axes[code];
    if (!axis || axis->maximum <= axis->minimum)
        throw InvalidInput("{} gives no range for its {} axis", quote(device.identity.name), name);
    return *axis;
}

std::uint32_t slot_count(const Description& device) {
    const std::int64_t count = device.axes[ABS_MT_SLOT].value_or(Axis{.maximum = -1}).maximum + 1LL;
    if (count < 1 || count > std::int64_t{max_slots})
        throw InvalidInput("{} has {} slots, but must have from 1 to {}",
                           quote(device.identity.name), count, max_slots);
    return static_cast<std::uint32_t>(count);
}

} // namespace

void Description::enable(unsigned type, unsigned code) {
    if (type == EV_SYN || type >= EV_CNT || code >= (type == EV_ABS ? ABS_CNT : KEY_CNT))
        return;
    codes[EV_SYN].set(EV_SYN).set(type);
    codes[type].set(code);
}

void Description::enable_property(unsigned property) {
    if (property < INPUT_PROP_CNT)
        properties.set(property);
}

void Description::set_axis(unsigned code, const Axis& axis) {
    enable(EV_ABS, code);
    if (code < ABS_CNT)
        axes[code] = axis;
}

InputClass Description::input_class() const {
    const bool direct = properties[INPUT_PROP_DIRECT];
    const bool multitouch = has_multitouch(*this);
    const bool absolute = has(EV_ABS, ABS_X) && has(EV_ABS, ABS_Y);
    if (has_game_buttons(*this) && !direct)
        return InputClass::gamepad;
    if (multitouch || (absolute && has(EV_KEY, BTN_TOUCH))) {
        if (!multitouch && (has(EV_KEY, BTN_TOOL_PEN) || has(EV_KEY, BTN_STYLUS)))
            return InputClass::pen;
        const bool indirect = properties[INPUT_PROP_POINTER] || has(EV_KEY, BTN_TOOL_FINGER);
        return indirect && !direct ? InputClass::touchpad : InputClass::touchscreen;
    }
    if (absolute && has(EV_KEY, BTN_LEFT))
        return InputClass::pointer;
    return has(EV_REL, REL_X) ? InputClass::mouse : InputClass::other;
}

bool is_called(const Description& device, const std::string& wanted) {
    return device.node == wanted || fits_pattern(wanted, device.identity.name);
}

std::string_view noun_for(InputClass input_class) {
    constexpr auto nouns =
        words("a touchscreen", "a touchpad", "a pen", "an absolute pointer", "a mouse", "a gamepad",
              "a device with no touch axes or BTN_TOUCH");
    return nouns[static_cast<std::size_t>(input_class)];
}

std::optional<Calibration> calibration_from_udev(std::string_view text) {
    Scanner scanner(text);
    Calibration calibration;
    for (double& number : calibration.matrix)
        if (!scanner.real(number))
            return std::nullopt;
    return scanner.at_end() && calibration.is_usable() ? std::optional(calibration) : std::nullopt;
}

Surface surface_of(const Description& description) {
    const InputClass input_class = description.input_class();
    if (input_class == InputClass::mouse || input_class == InputClass::gamepad ||
        input_class == InputClass::other)
        throw InvalidInput("{} is {}, not a touch device", quote(description.identity.name),
                           noun_for(input_class));

    const bool multitouch = has_multitouch(description);
    Surface surface{
        .x = position_axis(description, multitouch ? ABS_MT_POSITION_X : ABS_X, "x"),
        .y = position_axis(description, multitouch ? ABS_MT_POSITION_Y : ABS_Y, "y"),
    };
    if (description.has(EV_KEY, BTN_TOUCH))
        surface.button = BTN_TOUCH;
    surface.has_pressure = description.has(EV_ABS, multitouch ? ABS_MT_PRESSURE : ABS_PRESSURE);
    if (const std::optional<Axis>& major = description.axes[ABS_MT_TOUCH_MAJOR])
        surface.has_sizes = major->resolution > 1 && (major->resolution == surface.x.resolution ||
                                                      major->resolution == surface.y.resolution);
    if (!multitouch) {
        surface.protocol = TouchProtocol::single_touch;
        surface.button = surface.button.value_or(BTN_LEFT);
    } else if (description.has(EV_ABS, ABS_MT_SLOT)) {
        surface.slots = slot_count(description);
    } else {
        surface.protocol = TouchProtocol::anonymous;
        surface.slots = max_anonymous_contacts;
    }
    return surface;
}

} // namespace gestured
