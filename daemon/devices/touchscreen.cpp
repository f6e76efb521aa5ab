#include "daemon/devices/plugged_device.hpp"
#include "daemon/devices/unheard_input.hpp"
#include "daemon/engine/evdev/filter_link.hpp"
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
            if (!(filter_ && filter_->is_filtered() ? read_filter() : read_once()))
                return;
    }

    void update_claims() override {
        if (panel_ && panel_->id())
            filter_->set_claims(context_.demand.claims[*panel_->id()]);
    }

    void set_pen_near(bool near, Time time) override {
        pen_is_near_ = near;
        if (panel_)
            panel_->set_pen_near(near, time);
    }

    void inspect(Inspection& inspection) override {
        // A change that the first look finds may only have been waiting to be read.
        const bool missed = panel_ && unheard_.missed_a_touch(*node_);
        drain();
        PluggedDevice::inspect(inspection);
        if (!panel_)
            return;
        const Description& description = entry_.description;
        if (const auto since = unheard_.held_since())
            inspection.held_since[description.node] = *since;
        if (missed && !filter_->is_filtered() && unheard_.missed_a_touch(*node_))
            inspection.problems.push_back(
                {"grabbed", true,
                 fmt::format(
                     "another program has grabbed {}: its last touch did not reach gestured",
                     quote(description.identity.name)),
                 fmt::format(
                     "stop that program, which 'sudo fuser -v {}' lists, and touch the "
                     "screen; if it passes the touches on through a device of its own, give "
                     "this one \"ignore\": true in the configuration",
                     description.node)});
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
        watch_.emplace(context_.loop, node_->fd(), [this] { read_once(); });
        filter_.emplace(description.node);
        filter_watch_.emplace(context_.loop, filter_->fd(), [this] { read_filter(); });
        panel_.emplace(context_.observer, description, context_.config, display_);
        panel_->set_pen_near(pen_is_near_, monotonic_now());
        unheard_ = {};
        restore(state);
        update_claims();
    }

    void restore(std::span<const RawEvent> state) {
        panel_->restore(state);
        unheard_.restart(*node_, state);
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
        filter_watch_.reset();
        filter_.reset();
        watch_.reset();
        node_.reset();
    }

    /// One read a turn keeps panels fair, since the loop serves ready sources in rotation.
    /// Returns whether more may be waiting.
    [[gnu::hot]] bool read_once() {
        if (!panel_)
            return false;
        try {
            return feed(node_->read()) && node_->may_have_more();
        } catch (const DeviceError& error) {
            fail(error);
            return false;
        }
    }

    /// The same for what the filter hands on.
    [[gnu::hot]] bool read_filter() {
        try {
            const FilterLink::Reading reading = filter_->read();
            if (reading.gap) {
                filter_->discard();
                panel_->interrupt(monotonic_now());
                restore(node_->current_state());
            }
            const bool whole = feed(reading.events);
            panel_->set_filtered(filter_->is_filtered());
            return whole && reading.may_have_more;
        } catch (const DeviceError& error) {
            fail(error);
            return false;
        }
    }

    /// Returns false after an overflow.
    [[gnu::hot]] bool feed(std::span<const RawEvent> events) {
        for (const RawEvent& event : events) {
            panel_->feed(event);
            if (event.is(EV_SYN, SYN_DROPPED)) {
                recover_from_overflow();
                return false;
            }
        }
        unheard_.heard(*node_, events);
        return true;
    }

    void recover_from_overflow() {
        filter_->discard();
        restore(node_->current_state());
        report_(LOG_WARNING, fmt::format("{}: the kernel dropped events (SYN_DROPPED), because the "
                                         "panel floods or this machine stalled",
                                         quote(entry_.description.identity.name)));
    }

    std::optional<InputWatch> watch_;
    std::optional<FilterLink> filter_;
    std::optional<InputWatch> filter_watch_;
    std::optional<Panel> panel_;
    UnheardInput unheard_;
    bool pen_is_near_ = false;
};

} // namespace

std::unique_ptr<PluggedDevice> plugged_touchscreen(HardwareContext& context, ListedDevice entry) {
    return std::make_unique<Touchscreen>(context, std::move(entry));
}

} // namespace gestured
