#include "daemon/devices/pad_translator.hpp"
#include "daemon/devices/plugged_device.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"

#include <libinput.h>

#include <cerrno>

namespace gestured {
namespace {

/// What libinput assumes of a touchpad that gives no resolution.
constexpr Millimetres assumed_pad_size{69, 50};

/// Each has a libinput context of its own, which is shown no other device.
class Touchpad : public PluggedDevice {
public:
    using PluggedDevice::PluggedDevice;

    void unplug() override {
        close();
        if (const auto id = std::exchange(id_, {}))
            context_.observer.device_removed(*id);
    }

    void drain() override {
        if (libinput_)
            dispatch();
    }

private:
    void apply(bool may_open) override {
        // The observer may change the demand while it hears of a gesture.
        if (dispatching_) {
            update_soon();
            return;
        }
        const DeviceConfig config = context_.config.for_device(entry_.description.identity);
        if (config.ignore) {
            unplug();
            return;
        }
        announce(config.settings);
        if (!context_.demand.touchpads)
            close();
        else if (!libinput_ && may_open)
            open();
    }

    std::uint32_t countable_fingers() const {
        constexpr std::array tools{BTN_TOOL_DOUBLETAP, BTN_TOOL_TRIPLETAP, BTN_TOOL_QUADTAP,
                                   BTN_TOOL_QUINTTAP};
        std::uint32_t fingers = 1;
        for (const unsigned tool : tools)
            fingers += entry_.description.has(EV_KEY, tool) ? 1 : 0;
        return fingers;
    }

    void announce(const Settings& settings) {
        const Device device{.name = valid_utf8(entry_.description.identity.name),
                            .node = valid_utf8(entry_.description.node),
                            .path = valid_utf8(entry_.description.identity.path),
                            .seat = valid_utf8(entry_.description.seat),
                            .kind = DeviceKind::touchpad,
                            .protocol = TouchProtocol::libinput,
                            .slots = countable_fingers(),
                            .size = entry_.size.value_or(assumed_pad_size),
                            .size_source = entry_.size ? SizeSource::kernel : SizeSource::assumed,
                            .settings = settings};
        const auto before = std::exchange(announced_, device);
        if (!id_)
            id_ = context_.observer.device_added(device);
        else if (announced_ != before)
            context_.observer.device_changed(*id_, device);
    }

    void open() {
        static constexpr libinput_interface files{
            // libinput asks to write too, which the service may not.
            .open_restricted = [](const char* path, int, void*) { return open_event_node(path); },
            .close_restricted = [](int fd, void*) { ::close(fd); },
        };
        // Before libinput's, so that the kernel gives it each event first.
        open_node();
        libinput_.reset(libinput_path_create_context(&files, nullptr));
        if (!libinput_)
            throw DeviceError(ENOMEM, "cannot start libinput");
        // Its messages tell of touches, such as when one jumped.
        libinput_log_set_handler(libinput_.get(), nullptr);
        libinput_device* device =
            libinput_path_add_device(libinput_.get(), entry_.description.node.c_str());
        if (!device)
            throw InvalidInput("libinput refuses it; 'libinput list-devices' says why");

        libinput_device_config_scroll_set_method(device, LIBINPUT_CONFIG_SCROLL_2FG);
        libinput_device_config_scroll_set_natural_scroll_enabled(device, 0);
        // On a pad with one finger to give, scrolling along its edge is no two-finger swipe.
        if (libinput_device_config_scroll_get_method(device) != LIBINPUT_CONFIG_SCROLL_2FG)
            libinput_device_config_scroll_set_method(device, LIBINPUT_CONFIG_SCROLL_NO_SCROLL);
        watch_.emplace(context_.loop.get(), libinput_get_fd(libinput_.get()), EPOLLIN,
                       [this] { dispatch(); });
    }

    void close() override {
        if (watch_)
            interrupt(DeviceObserver::Interruption::other);
        watch_.reset();
        libinput_.reset();
        node_.reset();
    }

    void interrupt(DeviceObserver::Interruption why) {
        translator_.forget();
        context_.observer.interrupted(*id_, monotonic_now(), why);
    }

    /// libinput takes an overflow or an unplug for a lift, which would complete the gesture, so
    /// the same events are watched for those.
    std::optional<DeviceObserver::Interruption> find_interruption() {
        std::optional<DeviceObserver::Interruption> found;
        do {
            for (const RawEvent& event : node_->read()) {
                if (forced_release_.ends_with(event))
                    found = DeviceObserver::Interruption::other;
                else if (event.is(EV_SYN, SYN_DROPPED))
                    found = DeviceObserver::Interruption::overflow;
            }
        } while (node_->may_have_more() && !found);
        return found;
    }

    void dispatch() {
        libinput_dispatch(libinput_.get());
        std::optional<DeviceObserver::Interruption> interruption;
        try {
            interruption = find_interruption();
        } catch (const DeviceError& error) {
            fail(error);
            return;
        }
        dispatching_ = true;
        if (interruption)
            interrupt(*interruption);
        using EventHandle = Handle<libinput_event, libinput_event_destroy>;
        while (const EventHandle event{libinput_get_event(libinput_.get())})
            if (!interruption)
                translator_.translate(event.get());
        dispatching_ = false;
    }

    std::optional<std::uint32_t> id_;
    Device announced_;
    PadTranslator translator_{
        [this](const PadGesture& gesture) { context_.observer.pad_gesture(*id_, gesture); }};
    ForcedRelease forced_release_;
    bool dispatching_ = false;
    Handle<libinput, libinput_unref> libinput_;
    std::optional<IoWatch> watch_;
};

} // namespace

std::unique_ptr<PluggedDevice> plugged_touchpad(HardwareContext& context, ListedDevice entry) {
    return std::make_unique<Touchpad>(context, std::move(entry));
}

} // namespace gestured
