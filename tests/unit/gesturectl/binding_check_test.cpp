#include "client/gesturectl/bindings/binding_check.hpp"
#include "tests/unit/gesturectl/firing.hpp"

#include <gmock/gmock.h>

namespace gestured::ctl::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Those of the last binding.
std::vector<std::string> problems_of(std::vector<Binding> list) {
    for (Binding& binding : list)
        if (binding.run.empty())
            binding.run = {"sh"};
    return find_problems({.list = std::move(list)}).back();
}

TEST(BindingCheck, AProgramThatCannotStartIsNamedWithTheCause) {
    const std::pair<const char*, const char*> programs[] = {
        {"sh -c true", "no shell to split"}, {"~/bin/x", "no shell to expand"},
        {"$HOME/x", "no shell to expand"},   {"no-such-program", "not installed"},
        {"/no/such", "No such file"},        {"/etc/passwd", "Permission denied"},
        {"/usr", "Permission denied"},
    };
    for (const auto& [program, cause] : programs)
        EXPECT_THAT(problems_of({{.run = {program}}}), ElementsAre(HasSubstr(cause))) << program;
    EXPECT_THAT(problems_of({{.run = {"/bin/sh", "~ $x"}}}), IsEmpty());
}

Condition from_left(Heading heading) {
    return {.type = Type::swipe, .direction = heading, .edge = Edge::left};
}

TEST(BindingCheck, AConditionThatCanNeverHoldIsNamed) {
    const Condition never[] = {
        from_left(Heading::left),
        from_left(Heading::up_left),
        {.type = Type::swipe, .edge = Edge::bottom, .zone = Zone{.size = {1, 0.5}}},
        {.device = "/dev/input/event1"},
    };
    for (const Condition& condition : never)
        EXPECT_THAT(problems_of({{.on = condition}}), ElementsAre(HasSubstr("never fire")))
            << describe(condition);

    const Binding possible[] = {
        {.on = from_left(Heading::right)},
        {.on = from_left(Heading::up)},
        {.on = from_left(Heading::down_right)},
        {.on = from_left(Heading::left), .repeat_mm = 5},
        {.on = {.type = Type::swipe, .edge = Edge::top, .zone = Zone{.size = {1, 0.5}}}},
    };
    for (const Binding& binding : possible)
        EXPECT_THAT(problems_of({binding}), IsEmpty()) << describe(binding.on);
}

TEST(BindingCheck, ABindingThatAFinalOneAlwaysPrecedesIsNamed) {
    const Binding any_tap = as_final({"any", {}});
    const Binding long_hold = as_final({"long", {.type = Type::hold, .hold_ms = 3000}});
    EXPECT_THAT(problems_of({any_tap, {.on = {.fingers = 3}}}), ElementsAre(HasSubstr("any")));
    EXPECT_THAT(problems_of({any_tap, {.on = {.count = 2}}}), IsEmpty());
    EXPECT_THAT(problems_of({{.on = {.fingers = 3}}, any_tap}), IsEmpty());
    EXPECT_THAT(problems_of({long_hold, {.on = {.type = Type::hold}}}), IsEmpty());
    EXPECT_THAT(problems_of({long_hold, {.on = {.type = Type::hold, .hold_ms = 4000}}}),
                ElementsAre(HasSubstr("long")));
}

} // namespace
} // namespace gestured::ctl::test
