#include "client/gesturectl/bindings/binding_trial.hpp"

#include "client/gesturectl/bindings/consume.hpp"
#include "client/gesturectl/bindings/shape_bindings.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/text.hpp"
#include "protocol/wire/json.hpp"

#include <fmt/format.h>

namespace gestured::ctl {

BindingTrial::BindingTrial(Bindings bindings, bool positions_allowed, bool json) : json_(json) {
    if (!positions_allowed)
        bindings = served_by_shortcuts(std::move(bindings));
    options_ = options_for(bindings, positions_allowed);
    served_ = bindings;
    matcher_.set_bindings(std::move(bindings), options_.types.contains(Type::touch));
}

Options BindingTrial::options_with_claims(const Device& device) const {
    Options options = options_;
    options.claims = claims_for(served_, options.positions, {&device, 1});
    return options;
}

void BindingTrial::feed(std::span<const Event> events, const Device& device) {
    for (const Event& event : events)
        matcher_.feed(event, device);
}

void BindingTrial::finish(Time end) {
    matcher_.advance(end);
    matcher_.forget_idleness();
    matcher_.advance(Time::max());
}

void BindingTrial::print_firing(const Binding& binding, const Event& event, Time due) {
    has_fired_ = true;
    if (!json_) {
        print(fmt::format("{:10.3f}  {}  {}  {}\n", in_seconds(due), quote(binding.name),
                          bindable_name(event.type), describe(event)));
        return;
    }
    Json line{{"binding", binding.name}};
    line.update(firing_json(binding, event));
    print(json_text(line) + '\n');
}

} // namespace gestured::ctl
