#include "client/gesturectl/bindings/binding.hpp"

#include <fmt/format.h>

#include <map>

namespace gestured::ctl {

void assign_queues(std::vector<Binding>& list) {
    std::map<std::string, unsigned> seen;
    for (Binding& binding : list) {
        if (!binding.repeat_mm)
            continue;
        Condition any_way = binding.on;
        any_way.direction.reset();
        any_way.pinch.reset();
        any_way.twist.reset();
        // Two bindings for the very same gesture do two things, and neither waits for the other.
        binding.queue = fmt::format("{} #{}", describe(any_way), ++seen[describe(binding.on)]);
    }
}

Coverage shortcut_coverage(const Binding& binding) {
    return binding.repeat_mm ? Coverage::none : shortcut_coverage(binding.on);
}

Bindings served_by_shortcuts(Bindings bindings) {
    std::erase_if(bindings.list, [](const Binding& binding) {
        return shortcut_coverage(binding) == Coverage::none;
    });
    return bindings;
}

Options options_for(const Bindings& bindings, bool positions_allowed) {
    Options options{.types = {},
                    .touchpads = bindings.touchpads,
                    .rotation = bindings.rotation,
                    .positions = positions_allowed};
    std::size_t taps = 0;
    bool has_multi_tap = false;
    for (const Binding& binding : bindings.list) {
        // A shape is drawn in swipes, and taps for its dots. Touches tell that one is coming.
        options.types = binding.on.shape
                            ? options.types.with(Type::swipe).with(Type::tap).with(Type::touch)
                            : options.types.with(binding.on.type);
        taps += binding.on.type == Type::tap;
        has_multi_tap |= is_multi_tap(binding.on);
        // The daemon tells of the shortest idleness. Longer ones are timed from it until `active`.
        if (const auto seconds = binding.on.seconds) {
            options.idle_seconds = std::min(*seconds, options.idle_seconds.value_or(*seconds));
            options.types.insert(Type::active);
        }
    }
    // Touches tell early that no second tap is coming, which halves a single tap's wait.
    if (positions_allowed && taps > 1 && has_multi_tap)
        options.types.insert(Type::touch);
    return options;
}

} // namespace gestured::ctl
