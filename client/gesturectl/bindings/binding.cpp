#include "client/gesturectl/bindings/binding.hpp"

namespace gestured::ctl {

Coverage shortcut_coverage(const Binding& binding) {
    return binding.repeat_mm ? Coverage::none : shortcut_coverage(binding.on);
}

Options options_for(const Bindings& bindings, bool positions_allowed) {
    Options options{.types = {},
                    .touchpads = bindings.touchpads,
                    .rotation = bindings.rotation,
                    .positions = positions_allowed};
    std::size_t taps = 0;
    bool has_multi_tap = false;
    for (const Binding& binding : bindings.list) {
        options.types.insert(binding.on.type);
        taps += binding.on.type == Type::tap;
        has_multi_tap |= is_multi_tap(binding.on);
    }
    // Touches tell early that no second tap is coming, which halves a single tap's wait.
    if (positions_allowed && taps > 1 && has_multi_tap)
        options.types.insert(Type::touch);
    return options;
}

} // namespace gestured::ctl
