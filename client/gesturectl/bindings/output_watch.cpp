#include "client/gesturectl/bindings/output_watch.hpp"

#include "client/gesturectl/bindings/binding_check.hpp"
#include "client/gesturectl/bindings/process.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "daemon/engine/evdev/displays.hpp"
#include "protocol/base/json_file.hpp"
#include "protocol/wire/validation.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <systemd/sd-device.h>

#include <algorithm>
#include <csignal>
#include <filesystem>

namespace gestured::ctl {
namespace {

/// Nothing announces that a desktop has started, so the pause between tries doubles between these.
constexpr Duration shortest_pause = std::chrono::milliseconds(250);
constexpr Duration longest_pause = std::chrono::seconds(4);
/// A sensor is a little larger than its picture, and monitors round their size.
constexpr double size_tolerance = 0.08;

bool has_size_of(const ScreenOutput& output, const Device& panel) {
    const auto close = [](double a, double b) { return std::abs(a - b) <= size_tolerance * b; };
    const auto [x, y] = output.size;
    return (close(x, panel.size.x) && close(y, panel.size.y)) ||
           (close(y, panel.size.x) && close(x, panel.size.y));
}

std::vector<ScreenOutput> read_outputs(const JsonFile& line) {
    std::vector<ScreenOutput> outputs;
    for (const JsonValue& output : line.root().at("outputs").elements())
        outputs.push_back({std::string(output.at("name").string()),
                           {output.at("width_mm").number(), output.at("height_mm").number()},
                           rotation_from_degrees(output.at("rotation").number())});
    return outputs;
}

} // namespace

const ScreenOutput* output_of(const Device& panel, std::string_view udev_name,
                              std::span<const ScreenOutput> outputs) {
    const auto best = std::ranges::max_element(outputs, {}, [&](const ScreenOutput& output) {
        return std::tuple(!udev_name.empty() && output.name == udev_name,
                          has_size_of(output, panel), is_built_in(output.name));
    });
    return best == outputs.end() ? nullptr : &*best;
}

std::string udev_output_name(const Device& panel) {
    Handle<sd_device, sd_device_unref> device;
    if (sd_device_new_from_devname(Out(device), panel.node.c_str()) < 0)
        return {};
    const char* name = "";
    sd_device_get_property_value(device.get(), "WL_OUTPUT", &name);
    return name;
}

OutputWatch::OutputWatch(sd_event* loop, std::function<void()> before_start,
                         std::function<void()> changed)
    : loop_(loop), before_start_(std::move(before_start)), changed_(std::move(changed)) {
    retry_.set(Time(0));
}

void OutputWatch::set_looking(bool looking) {
    if (std::exchange(looking_, looking) == looking)
        return;
    pause_ = {};
    retry_.set(looking && child_ == 0 ? std::optional(Time(0)) : std::nullopt);
}

void OutputWatch::start() {
    // After an upgrade the link's text ends in " (deleted)", but its folder is still right.
    const std::array<std::string, 1> command{
        std::filesystem::read_symlink("/proc/self/exe").replace_filename("gestured-outputs")};
    std::array<int, 2> ends{};
    check_errno(pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
    pipe_ = Fd(ends[0]);
    const Fd far_end(ends[1]);

    before_start_();
    const pid_t child = spawn(command, {}, far_end.get());
    if (child < 0) {
        take_line(cannot_run(command.front(), -child));
        try_later();
        return;
    }
    child_ = child;
    readable_.emplace(loop_, pipe_.get(), EPOLLIN, [this] { read(); });
}

void OutputWatch::stop() {
    if (child_ != 0) {
        kill(child_, SIGKILL);
        waitpid(std::exchange(child_, 0), nullptr, 0);
    }
    unread_.clear();
    readable_.reset();
}

void OutputWatch::read() {
    std::array<char, 4096> block;
    const ssize_t count = ::read(pipe_.get(), block.data(), block.size());
    if (count <= 0) {
        try_later();
        stop();
        return;
    }
    unread_.append(block.data(), count);
    for (std::size_t end = 0; (end = unread_.find('\n')) != std::string::npos;
         unread_.erase(0, end + 1))
        take_line(unread_.substr(0, end));
}

void OutputWatch::take_line(const std::string& line) {
    if (line.starts_with('{')) {
        outputs_ = read_outputs(JsonFile("gestured-outputs", line));
        complaints_.clear();
        pause_ = {};
        changed_();
    } else if (!line.empty() && complaints_.find(line) == std::string::npos) {
        complaints_ += line;
        note(fmt::format("the rotation is not followed for now: {}", line));
    }
}

void OutputWatch::try_later() {
    pause_ = std::clamp(2 * pause_, shortest_pause, longest_pause);
    if (looking_)
        retry_.set(monotonic_now() + pause_);
}

} // namespace gestured::ctl
