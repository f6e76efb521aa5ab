#include "client/gesturectl/live/diagnosis.hpp"

#include "client/gesturectl/live/daemon.hpp"
#include "protocol/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gestured::ctl {
namespace {

Problem suspension_problem(Suspension reason) {
    constexpr std::string_view before_fix = "; ";
    const std::string_view sentence = explain(reason);
    const std::size_t split = sentence.find(before_fix);
    return {"suspended", true, fmt::format("suspended: {}", sentence.substr(0, split)),
            std::string(sentence.substr(split + before_fix.size()))};
}

} // namespace

std::vector<Problem> diagnose(const Status& status, std::span<const Device> devices) {
    std::vector<Problem> problems;
    if (std::ranges::count(devices, DeviceKind::touchscreen, &Device::kind) == 0)
        problems.push_back(
            {"no-touchscreen", true, "there is no touchscreen",
             "if 'udevadm info -e | grep ID_INPUT_TOUCHSCREEN' finds none, check its cable and "
             "driver; otherwise 'sudo journalctl -u gestured' says why it was left out"});
    if (status.suspension != Suspension::none)
        problems.push_back(suspension_problem(status.suspension));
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

} // namespace gestured::ctl
