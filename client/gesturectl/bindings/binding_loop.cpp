#include "client/gesturectl/bindings/binding_loop.hpp"

#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gestured::ctl {

void BindingLoop::set_bindings(Bindings bindings) {
    bindings_ = std::move(bindings);
    resubscribe();
}

Options BindingLoop::choose_options(bool positions_allowed) {
    Bindings served = bindings_;
    if (!positions_allowed) {
        for (const Binding& binding : bindings_.list)
            if (const Coverage coverage = shortcut_coverage(binding); coverage != Coverage::all)
                on_restricted(binding, coverage);
        // They could not fire, and should not make a tap wait or another binding give way.
        std::erase_if(served.list, [](const Binding& binding) {
            return shortcut_coverage(binding) == Coverage::none;
        });
    }
    needs_device_names_ = std::ranges::any_of(
        served.list, [](const Binding& binding) { return binding.on.device.has_value(); });
    if (needs_device_names_)
        report_absent_devices();

    Options options = options_for(served, positions_allowed);
    matcher_.emplace(
        std::move(served), options.types.contains(Type::touch),
        [this](const Binding& binding, const Event& event) { on_fired(binding, event); });
    return options;
}

void BindingLoop::on_events(std::span<const Event> events) {
    for (const Event& event : events)
        matcher_->feed(event, device_name(event));
    deadline_.set(matcher_->deadline());
}

void BindingLoop::on_deadline() {
    const Time now = monotonic_now();
    take_events();
    matcher_->advance(now);
    deadline_.set(matcher_->deadline());
}

void BindingLoop::report_absent_devices() const {
    const std::vector<Device> present = devices();
    for (const Binding& binding : bindings_.list) {
        const auto is_wanted = [&](const Device& device) {
            return names_device(*binding.on.device, device.id, device.name);
        };
        if (binding.on.device && std::ranges::none_of(present, is_wanted))
            note(fmt::format("no device matches {} at the moment; see 'gesturectl devices'",
                             quote(*binding.on.device)));
    }
}

const std::string& BindingLoop::device_name(const Event& event) {
    // A replug can give a number to another panel, so each gesture asks afresh.
    const bool starts = event.phase == Phase::begin || event.type == Type::tap ||
                        (event.phase == Phase::end && !event.has_motion);
    if (needs_device_names_ && starts && event.type != Type::touch)
        for (Device& device : devices())
            device_names_[device.id] = std::move(device.name);
    return device_names_[event.device];
}

} // namespace gestured::ctl
