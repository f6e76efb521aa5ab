// Reads a bindings file, and matches whatever it accepts against a gesture of each type.

#include "client/gesturectl/bindings/binding_check.hpp"
#include "client/gesturectl/bindings/bindings_file.hpp"
#include "client/gesturectl/bindings/launcher.hpp"
#include "client/gesturectl/bindings/matcher.hpp"
#include "protocol/wire/validation.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gestured;
    ctl::Bindings bindings;
    try {
        bindings = ctl::read_bindings(JsonFile("fuzz", std::string(data, data + size)));
    } catch (const InvalidInput&) {
        return 0;
    }
    for (const bool positions_allowed : {false, true})
        validate(options_for(bindings, positions_allowed));
    ctl::find_problems(bindings);

    ctl::Matcher matcher([](const ctl::Binding& binding, const Event& event, Time /*due*/) {
        ctl::environment_of(binding, event);
    });
    matcher.set_bindings(bindings, true);
    for (const Type type : ctl::bindable_types)
        for (const Phase phase : {Phase::begin, Phase::end})
            matcher.feed({.type = type,
                          .phase = phase,
                          .direction = Direction::up,
                          .has_position = true,
                          .has_motion = true,
                          .shortcut = true,
                          .fingers = 2,
                          .count = 1,
                          .travel = {-20, -25},
                          .scale = 2},
                         {.name = "Panel", .size = {300, 200}});
    matcher.advance(std::chrono::hours(2));
    return 0;
}
