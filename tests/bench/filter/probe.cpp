// The guest's part of the filter's benchmark.
//
//   filter-probe relay NODE      The least that a relay can do: grab, then one read and one write.
//   filter-probe time FD NODE    Writes two-finger frames to a panel's uinput descriptor, and
//   prints
//                                the median nanoseconds until each has been read from NODE.

#include "daemon/engine/evdev/evdev_node.hpp"
#include "daemon/filter/uinput.hpp"
#include "protocol/base/error.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <thread>

namespace {

using namespace gestured;

Fd open_node(const char* path) {
    return Fd(check_errno(open(path, O_RDONLY | O_CLOEXEC), path));
}

void relay(const char* path) {
    Description description;
    EvdevNode(path).describe(description);
    const filter::VirtualDevice clone("/dev/uinput", description, "/input-gestured/bare");
    const Fd panel = open_node(path);
    check_errno(ioctl(panel.get(), EVIOCGRAB, 1), "cannot grab");
    std::array<input_event, 128> events;
    for (ssize_t bytes = 0; (bytes = read(panel.get(), events.data(), sizeof events)) > 0;)
        if (write(clone.fd(), events.data(), bytes) < 0)
            return;
}

std::chrono::nanoseconds time_frame(int panel, int node, int at) {
    const std::array<input_event, 9> frame{{{{}, EV_ABS, ABS_MT_SLOT, 0},
                                            {{}, EV_ABS, ABS_MT_POSITION_X, at},
                                            {{}, EV_ABS, ABS_MT_POSITION_Y, at},
                                            {{}, EV_ABS, ABS_MT_SLOT, 1},
                                            {{}, EV_ABS, ABS_MT_POSITION_X, at + 400},
                                            {{}, EV_ABS, ABS_MT_POSITION_Y, at + 400},
                                            {{}, EV_ABS, ABS_X, at},
                                            {{}, EV_ABS, ABS_Y, at},
                                            {}}};
    std::array<input_event, 64> got;
    const auto start = std::chrono::steady_clock::now();
    check_errno(static_cast<int>(write(panel, frame.data(), sizeof frame)), "cannot write");
    for (bool whole = false; !whole;) {
        const int bytes = check_errno(static_cast<int>(read(node, got.data(), sizeof got)), "read");
        whole = got[bytes / sizeof got[0] - 1].type == EV_SYN;
    }
    return std::chrono::steady_clock::now() - start;
}

void time_frames(int panel, const char* path) {
    const Fd node = open_node(path);
    std::array<std::chrono::nanoseconds, 300> times;
    for (std::size_t i = 0; i < times.size(); ++i) {
        times[i] = time_frame(panel, node.get(), static_cast<int>(300 + 3 * i));
        std::this_thread::sleep_for(std::chrono::milliseconds(8));
    }
    std::ranges::sort(times);
    fmt::print("{}\n", times[times.size() / 2].count());
}

} // namespace

int main(int argc, char** argv) try {
    if (argc == 3)
        relay(argv[2]);
    else if (argc == 4)
        time_frames(std::stoi(argv[2]), argv[3]);
    return argc == 3 || argc == 4 ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
}
