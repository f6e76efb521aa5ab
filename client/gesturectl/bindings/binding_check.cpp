#include "client/gesturectl/bindings/binding_check.hpp"

#include "protocol/base/text.hpp"
#include "protocol/model/direction.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <map>
#include <sstream>

namespace gestured::ctl {
namespace {

/// No edge's strip reaches this far across a screen.
constexpr double beyond_edge = 0.25;

/// The errno that executing the file would give, or 0.
int error_of_file(const std::string& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) < 0 || access(path.c_str(), X_OK) < 0)
        return errno;
    return S_ISREG(status.st_mode) ? 0 : EACCES;
}

int error_of_program(const std::string& program) {
    if (program.find('/') != std::string::npos)
        return error_of_file(program);
    const char* path = std::getenv("PATH");
    std::istringstream folders(path ? path : "/bin:/usr/bin");
    for (std::string folder; std::getline(folders, folder, ':');)
        if (error_of_file((folder.empty() ? "." : folder) + '/' + program) == 0)
            return 0;
    return ENOENT;
}

Millimetres way_of(Heading heading) {
    constexpr std::array<Millimetres, 8> ways{
        {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
    return ways[static_cast<std::size_t>(heading)];
}

/// As a share of the screen.
double gap_between(const Zone& zone, Edge edge) {
    const ScreenPoint rest = ScreenPoint{1, 1} - zone.origin - zone.size;
    return std::array{0.0, zone.origin.x, rest.x, zone.origin.y,
                      rest.y}[static_cast<std::size_t>(edge)];
}

void check_edge(const Binding& binding, std::vector<std::string>& problems) {
    const Condition& on = binding.on;
    const Edge edge = on.edge.value_or(Edge::none);
    if (edge == Edge::none)
        return;
    if (on.zone && gap_between(*on.zone, edge) > beyond_edge)
        problems.push_back(fmt::format("it can never fire: the zone {} is not at the {} edge",
                                       quote(on.zone->name), name_of(edge)));
    // A stretch can go any way.
    if (on.direction && !binding.repeat_mm && dot(inward_from(edge), way_of(*on.direction)) < 0)
        problems.push_back(
            fmt::format("it can never fire: a swipe from the {} edge heads away from it, not {}",
                        name_of(edge), name_of(*on.direction)));
}

/// Whether `first` fires, and no later, whenever `second` would.
bool always_precedes(const Binding& first, const Binding& second) {
    const Condition& a = first.on;
    const Condition& b = second.on;
    const auto allows = [](const auto& wider, const auto& narrower) {
        return !wider || wider == narrower;
    };
    return a.type == b.type && a.shape == b.shape &&
           first.repeat_mm.has_value() == second.repeat_mm.has_value() &&
           allows(a.fingers, b.fingers) && allows(a.direction, b.direction) &&
           allows(a.edge, b.edge) && allows(a.pinch, b.pinch) && allows(a.twist, b.twist) &&
           allows(a.device, b.device) && allows(a.zone, b.zone) &&
           (a.count == b.count || (!a.count && !is_multi_tap(b))) &&
           a.min_distance_mm.has_value() == b.min_distance_mm.has_value() &&
           a.min_distance_mm <= b.min_distance_mm && least_duration(a) <= least_duration(b);
}

} // namespace

std::vector<std::vector<std::string>> find_problems(const Bindings& bindings) {
    std::vector<std::vector<std::string>> all;
    std::map<std::string, int> errors;
    std::vector<const Binding*> finals;
    for (const Binding& binding : bindings.list) {
        std::vector<std::string>& problems = all.emplace_back();
        const std::string& program = binding.run.front();
        if (!errors.contains(program))
            errors[program] = error_of_program(program);
        if (errors[program] != 0)
            problems.push_back(cannot_run(program, errors[program]));

        check_edge(binding, problems);
        if (binding.on.device && binding.on.device->starts_with("/dev/"))
            problems.emplace_back("it can never fire: a device is a name or a number from "
                                  "'gesturectl devices', not a node");
        const auto earlier = std::ranges::find_if(
            finals, [&](const Binding* each) { return always_precedes(*each, binding); });
        if (earlier != finals.end())
            problems.push_back(fmt::format("it can never fire: {} comes first and is final",
                                           quote((*earlier)->name)));
        if (binding.is_final)
            finals.push_back(&binding);
    }
    return all;
}

std::string cannot_run(const std::string& program, int error) {
    std::string why = std::strerror(error);
    if (error == ENOENT && program.find_first_of("~$") != std::string::npos)
        why = R"(there is no shell to expand it; give the whole path, or run ["sh", "-c", "..."])";
    else if (error == ENOENT && program.find(' ') != std::string::npos)
        why = R"(there is no shell to split it; write ["program", "argument"])";
    else if (error == ENOENT && program.find('/') == std::string::npos)
        why = "it is not installed, or not on PATH";
    return fmt::format("cannot run {}: {}", quote(program), why);
}

} // namespace gestured::ctl
