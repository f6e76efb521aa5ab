#include "tests/bench/daemon/rig.hpp"

#include "protocol/base/error.hpp"
#include "protocol/wire/bus.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <thread>

namespace gestured::bench {
namespace {

/// Returns the end to read from.
Fd open_pipe(Fd& write_end) {
    std::array<int, 2> ends{};
    check(pipe2(ends.data(), O_CLOEXEC) < 0 ? -errno : 0, "cannot make a pipe");
    write_end = Fd(ends[1]);
    return Fd(ends[0]);
}

std::string from_environment(const char* name) {
    const char* value = std::getenv(name);
    if (value == nullptr)
        throw InvalidInput("{} is not set; run ./dev bench", name);
    return value;
}

std::string event_line(int type, int code, int value) {
    return fmt::format("E: 0.000000 {:04x} {:04x} {:04}\n", type, code, value);
}

} // namespace

Child::Child(const std::vector<std::string>& command, int output) {
    const Fd far_end = open_pipe(input_);
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(),
                           [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    const Handle<posix_spawn_file_actions_t, posix_spawn_file_actions_destroy> owner(&actions);
    posix_spawn_file_actions_adddup2(&actions, far_end.get(), STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (output >= 0)
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    check(-posix_spawnp(&pid_, arguments[0], &actions, nullptr, arguments.data(), environ),
          arguments[0]);
}

Child::~Child() {
    kill(pid_, SIGTERM);
    waitpid(pid_, nullptr, 0);
}

void Child::write(std::string_view text) const {
    if (::write(input_.get(), text.data(), text.size()) < 0)
        check(-errno, "cannot write a frame");
}

long Child::status(std::string_view key) const {
    std::ifstream file(fmt::format("/proc/{}/status", pid_));
    for (std::string line; std::getline(file, line);)
        if (line.starts_with(key))
            return std::stol(line.substr(key.size() + 1));
    throw InvalidInput("no {} in /proc", key);
}

std::chrono::nanoseconds Child::cpu_time() const {
    clockid_t clock = 0;
    timespec time{};
    clock_getcpuclockid(pid_, &clock);
    clock_gettime(clock, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

PrivateBus::PrivateBus()
    : address_(open_pipe(address_far_end_)),
      broker_(
          {"dbus-daemon", "--nofork", "--print-address",
           "--config-file=" + from_environment("GESTURED_SOURCE") + "/tests/support/session.conf"},
          address_far_end_.get()) {
    std::string address;
    for (char c = 0; read(address_.get(), &c, 1) == 1 && c != '\n';)
        address += c;
    setenv("DBUS_SESSION_BUS_ADDRESS", address.c_str(), 1);
}

Daemon::Daemon()
    : Child({from_environment("GESTURED_BUILD") + "/daemon/service/gestured", "--session",
             "--replay", "-"}) {
    write(EndlessSwipe::description());
    BusHandle bus;
    check(sd_bus_open_user(Out(bus)), "cannot connect");
    for (int attempt = 0; attempt < 1000; ++attempt) {
        MessageHandle reply;
        sd_bus_call_method(bus.get(), bus_name, bus_path, bus_interface, "ListDevices", nullptr,
                           Out(reply), "");
        if (reply && !read_devices(reply.get()).empty())
            return;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    throw InvalidInput("the daemon did not start");
}

EndlessSwipe::EndlessSwipe(int fingers) : fingers_(fingers) {
    for (int step = 1; step <= 200; ++step)
        frames_.push_back(frame(100 + 5 * std::min(step, 200 - step)));
}

std::string EndlessSwipe::description() {
    return "# EVEMU 1.3\nN: Benchmark\nI: 0003 1234 5678 0001\nP: 02 00 00 00 00 00 00 00\n"
           "B: 00 0b 00 00 00 00 00 00 00\nB: 03 00 00 00 00 00 80 60 02\n"
           "A: 2f 0 9 0 0 0\nA: 35 0 2999 0 0 10\nA: 36 0 1999 0 0 10\nA: 39 0 65535 0 0 0\n";
}

std::string EndlessSwipe::start() const {
    std::string text;
    for (int slot = 0; slot < fingers_; ++slot)
        text += event_line(3, 0x2f, slot) + event_line(3, 0x39, slot);
    return text + frame(0) + frame(100);
}

std::string EndlessSwipe::lift() const {
    std::string text;
    for (int slot = 0; slot < fingers_; ++slot)
        text += event_line(3, 0x2f, slot) + event_line(3, 0x39, -1);
    return text + event_line(0, 0, 0);
}

std::string EndlessSwipe::frame(int offset) const {
    std::string text;
    for (int slot = 0; slot < fingers_; ++slot)
        text += event_line(3, 0x2f, slot) + event_line(3, 0x35, 500 + 150 * slot + offset) +
                event_line(3, 0x36, 500 + offset);
    return text + event_line(0, 0, 0);
}

double quantile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size() - 1)));
}

} // namespace gestured::bench
