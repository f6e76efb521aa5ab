#include "daemon/devices/plugged_device.hpp"
#include "daemon/engine/evdev/panel.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"

#include <syslog.h>

namespace gestured {
namespace {

class Touchscreen : public PluggedDevice {
public:
    using PluggedDevice::PluggedDevice;

    void unplug() override { close(); }

    void drain() override {
        // More than the kernel queues for most panels.
        constexpr int fair_share = 32;
        for (int reads = 0; reads < fair_share; ++reads)
            if (!read_once())
                return;
    }

private:
    void apply(bool may_open) override {
        if (context_.config.for_device(entry_.description.identity).ignore)
            close();
        else if (panel_)
            reconfigure();
        else if (may_open)
            open();
    }

    Description describe() const {
        Description description = entry_.description;
        node_->describe(description);
        return description;
    }

    void open() {
        open_node();
        const Description description = describe();
        const std::vector<RawEvent> state = node_->current_state();
        watch_.emplace(context_.loop, node_->fd(), EPOLLIN, [this] { read_once(); });
        panel_.emplace(context_.observer, description, context_.config, display_);
        panel_->restore(state);
    }

    void reconfigure() {
        const Description description = describe();
        if (surface_of(description) == panel_->surface()) {
            panel_->configure(monotonic_now(), description, context_.config, display_);
        } else {
            close();
            open();
        }
    }

    void close() override {
        if (panel_)
            panel_->remove(monotonic_now());
        panel_.reset();
        watch_.reset();
        node_.reset();
    }

    /// One read a turn keeps panels fair, since the loop serves ready sources in rotation.
    /// Returns whether more may be waiting.
    bool read_once() {
        if (!panel_)
            return false;
        try {
            for (const RawEvent& event : node_->read()) {
                panel_->feed(event);
                if (event.is(EV_SYN, SYN_DROPPED)) {
                    recover_from_overflow();
                    return false;
                }
            }
            return node_->may_have_more();
        } catch (const std::system_error& error) {
            fail(error);
            return false;
        }
    }

    void recover_from_overflow() {
        panel_->restore(node_->current_state());
        report_(LOG_WARNING, fmt::format("{}: the kernel dropped events (SYN_DROPPED), because the "
                                         "panel floods or this machine stalled",
                                         quote(entry_.description.identity.name)));
    }

    std::optional<IoWatch> watch_;
    std::optional<Panel> panel_;
};

} // namespace

std::unique_ptr<PluggedDevice> plugged_touchscreen(HardwareContext& context, ListedDevice entry) {
    return std::make_unique<Touchscreen>(context, std::move(entry));
}

} // namespace gestured
