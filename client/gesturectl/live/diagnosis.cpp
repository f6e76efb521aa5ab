#include "client/gesturectl/live/diagnosis.hpp"

#include "client/gesturectl/live/daemon.hpp"
#include "client/gesturectl/panels/device_entry.hpp"
#include "protocol/base/text.hpp"

#include <fmt/format.h>
#include <systemd/sd-login.h>

#include <algorithm>

namespace gestured::ctl {
namespace {

bool has_touchscreen(std::span<const Device> devices) {
    return std::ranges::count(devices, DeviceKind::touchscreen, &Device::kind) > 0;
}

Problem suspension_problem(Suspension reason, bool has_session) {
    constexpr std::string_view before_fix = "; ";
    std::string_view sentence = explain(reason);
    if (reason == Suspension::inactive)
        sentence = has_session ? "another session has the screen; switch back to this user's"
                               : "this user is not logged in on the screen; log in on it, or list "
                                 "this user under trusted_users in /etc/gestured/config.json";
    const std::size_t split = sentence.find(before_fix);
    return {"suspended", true, fmt::format("suspended: {}", sentence.substr(0, split)),
            std::string(sentence.substr(split + before_fix.size()))};
}

std::string how_to_list(const UnlistedDevice& device) {
    const std::string& name = device.description.identity.name;
    std::string_view why = "udev does not take it for one";
    std::string_view more;
    if (device.reason == UnlistedDevice::Reason::ignored) {
        why = "a udev rule hides it with LIBINPUT_IGNORE_DEVICE";
        more = R"(, ENV{LIBINPUT_IGNORE_DEVICE}="0")";
    } else if (device.reason == UnlistedDevice::Reason::keyboard) {
        return fmt::format(
            "{} has a keyboard's keys, and gestured never opens a keyboard; it needs "
            "a driver that gives its touches a node of their own",
            quote(name));
    }
    return fmt::format(
        "if {} is the touchscreen, {}: put this line in /etc/udev/rules.d/99-touchscreen.rules, and "
        "run 'sudo udevadm control --reload && sudo udevadm trigger {}': "
        R"(KERNEL=="event*", ATTRS{{name}}=="{}", ENV{{ID_INPUT_MOUSE}}="", )"
        R"(ENV{{ID_INPUT_TOUCHSCREEN}}="1"{})",
        quote(name), why, device.description.node, udev_pattern(name), more);
}

std::string how_to_get_a_touchscreen(const Status& status, const Surroundings& surroundings) {
    for (const Problem& problem : status.problems)
        if (problem.id == "unusable-device" || problem.id == "ignored")
            return problem.fix;
    if (!surroundings.unlisted.empty())
        return how_to_list(surroundings.unlisted.front());
    return "the kernel shows nothing like one; check its cable, and its driver with 'sudo dmesg'";
}

} // namespace

Surroundings look_around(const Status& status, std::span<const Device> devices) {
    Surroundings surroundings;
    if (!has_touchscreen(devices))
        surroundings.unlisted = list_unlisted_devices(new_udev().get());
    if (status.suspension == Suspension::inactive) {
        const auto has_session = [](const Device& device) {
            return sd_uid_is_on_seat(geteuid(), false, device.seat.c_str()) > 0;
        };
        surroundings.has_session_on_screen =
            devices.empty() ? has_session({}) : std::ranges::any_of(devices, has_session);
    }
    return surroundings;
}

std::vector<Problem> diagnose(const Status& status, std::span<const Device> devices,
                              const Surroundings& surroundings) {
    std::vector<Problem> problems = status.problems;
    if (!has_touchscreen(devices))
        problems.push_back({"no-touchscreen", true, "no touchscreen is in use",
                            how_to_get_a_touchscreen(status, surroundings)});
    if (status.suspension != Suspension::none)
        problems.push_back(
            suspension_problem(status.suspension, surroundings.has_session_on_screen));
    if (status.access == Access::shortcuts)
        problems.push_back({"shortcuts-only", false,
                            "this user hears only shortcuts, and no touch positions",
                            fmt::format("for everything, run '{}'", how_to_join())});
    for (const Device& device : devices)
        if (device.kind == DeviceKind::touchscreen && device.size_source == SizeSource::assumed)
            problems.push_back(
                {"guessed-size", false,
                 fmt::format("the size of {} is a guess, so distances may be off",
                             quote(device.name)),
                 "set its size_mm in /etc/gestured/config.json; 'sudo gesturectl calibrate "
                 "--size WxH' prints the entry"});
    for (const Device& device : devices)
        if (!device.claimed.empty() && !device.filtered)
            problems.push_back(
                {"not-filtered", false,
                 fmt::format("{} is not filtered, so the desktop also hears what is claimed: {}",
                             quote(device.name), device.claimed),
                 std::string(how_to_filter)});
    if (status.drops > 0U)
        problems.push_back({"drops", false,
                            "the kernel dropped input that the daemon did not read in time",
                            "if the count keeps rising, find what is starving it with 'top'"});
    return problems;
}

std::string report_row(std::string_view label, std::string_view value, Style style) {
    return fmt::format("{:>12}: {}\n", label, Paint(stdout)(style, printable(value)));
}

std::string problem_rows(std::span<const Problem> problems, std::string_view label) {
    std::string text;
    for (const Problem& problem : problems) {
        text += '\n';
        text += problem.fatal ? report_row(label, problem.cause, Style::red)
                              : report_row("Note", problem.cause, Style::yellow);
        text += report_row("Fix", problem.fix);
    }
    return text;
}

} // namespace gestured::ctl
