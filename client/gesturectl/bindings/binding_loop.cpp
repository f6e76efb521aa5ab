#include "client/gesturectl/bindings/binding_loop.hpp"

#include "client/gesturectl/bindings/consume.hpp"
#include "client/gesturectl/live/diagnosis.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gestured::ctl {
namespace {

/// By then whoever made the gesture has given up on it, or made it again.
constexpr Duration most_lateness = std::chrono::seconds(2);
/// A panel that has just appeared is not filtered yet.
constexpr Duration filter_start_time = std::chrono::seconds(2);

} // namespace

void BindingLoop::set_bindings(Bindings bindings) {
    bindings_ = std::move(bindings);
    if (!bindings_.auto_rotation) {
        outputs_.reset();
        panel_output_.reset();
    } else if (!outputs_) {
        outputs_.emplace(
            loop(), [this] { update_environment(); }, guarded([this] { follow_rotation(); }));
    }
    resubscribe();
    if (is_active())
        report_absent_devices();
}

void BindingLoop::on_subscribed() {
    report_absent_devices();
}

Options BindingLoop::choose_options(bool positions_allowed) {
    positions_allowed_ = positions_allowed;
    if (!positions_allowed) {
        for (const Binding& binding : bindings_.list)
            if (const Coverage coverage = shortcut_coverage(binding); coverage != Coverage::all)
                on_restricted(binding, coverage);
            else if (claim_needs_positions(binding))
                note(fmt::format(
                    "the desktop hears such gestures of one or two fingers too, since consuming them needs touch positions; run '{}'",
                    how_to_join()));
    }
    return serve_bindings();
}

Options BindingLoop::serve_bindings() {
    Bindings served = positions_allowed_ ? bindings_ : served_by_shortcuts(bindings_);
    if (panel_output_)
        served.rotation = panel_output_->rotation;
    Options options = options_for(served, positions_allowed_);
    options.claims = claims_ = claims_for(served, positions_allowed_, devices());
    if (!claims_.empty())
        filter_check_.set(monotonic_now() + filter_start_time);
    matcher_.set_bindings(std::move(served), options.types.contains(Type::touch));
    deadline_.set(matcher_.deadline());
    return options;
}

void BindingLoop::on_events(std::span<const Event> events) {
    for (const Event& event : events)
        if (!TypeSet::gestures().with(Type::touch).contains(event.type))
            last_idle_or_active_ = event.time;
    for (const Event& event : events) {
        static const Device unlisted;
        const auto device = std::ranges::find(devices(), event.device, &Device::id);
        matcher_.feed(event, device == devices().end() ? unlisted : *device);
    }
    deadline_.set(matcher_.deadline());
}

void BindingLoop::on_state_changed() {
    if (!is_active()) {
        matcher_.forget_idleness();
        deadline_.set(matcher_.deadline());
    }
    if (outputs_)
        outputs_->set_looking(is_active());
}

void BindingLoop::on_devices_changed() {
    follow_rotation();
    if (claims_for(positions_allowed_ ? bindings_ : served_by_shortcuts(bindings_),
                   positions_allowed_, devices()) != claims_)
        set_options(serve_bindings());
    if (!claims_.empty())
        filter_check_.set(monotonic_now() + filter_start_time);
}

void BindingLoop::report_missing_filter() {
    if (lacks_filter(claims_, devices()) && !std::exchange(told_of_filter_, true))
        note(fmt::format("the desktop hears consumed gestures too; {}", how_to_filter));
}

void BindingLoop::on_due(const Binding& binding, const Event& event, Time due) {
    if (binding.consume)
        report_missing_filter();
    // Being idle or active is a state, which holds however late it is heard of, until the next.
    const bool still_holds =
        (event.type == Type::idle || event.type == Type::active) && due >= last_idle_or_active_;
    if (still_holds || monotonic_now() - due <= most_lateness)
        on_fired(binding, event);
    else
        on_too_late(binding, event);
}

void BindingLoop::on_deadline() {
    const Time now = monotonic_now();
    take_events();
    matcher_.advance(now);
    deadline_.set(matcher_.deadline());
}

void BindingLoop::follow_rotation() {
    const auto panel = std::ranges::find(devices(), DeviceKind::touchscreen, &Device::kind);
    if (!outputs_ || panel == devices().end())
        return;
    const ScreenOutput* output = output_of(*panel, udev_output_name(*panel), outputs_->outputs());
    if (!output || *output == panel_output_)
        return;
    panel_output_ = *output;
    set_options(serve_bindings());
    on_turned(*output);
}

void BindingLoop::report_absent_devices() const {
    for (const Binding& binding : bindings_.list) {
        const auto is_wanted = [&](const Device& device) {
            return names_device(*binding.on.device, device.id, device.name);
        };
        if (binding.on.device && std::ranges::none_of(devices(), is_wanted))
            note(fmt::format("no device matches {} at the moment; see 'gesturectl devices'",
                             quote(*binding.on.device)));
    }
}

} // namespace gestured::ctl
