// gestured-outputs: prints the desktop's outputs, and again whenever they change. It is a program
// of its own so that gesturectl loads no display library, and never waits for a display server.

#include "client/gesturectl/outputs/display.hpp"
#include "protocol/wire/json.hpp"

#include <poll.h>
#include <unistd.h>

#include <cstdio>

namespace gestured::ctl {
namespace {

void print_outputs(const std::vector<ScreenOutput>& outputs) {
    Json list = Json::array();
    for (const ScreenOutput& output : outputs)
        list.push_back({{"name", output.name},
                        {"width_mm", json_number(output.size.x)},
                        {"height_mm", json_number(output.size.y)},
                        {"rotation", static_cast<int>(output.rotation)}});
    std::puts(json_text({{"outputs", list}}).c_str());
    std::fflush(stdout);
}

/// Returns when nobody reads any more.
void follow_outputs() {
    std::unique_ptr<Display> display = connect_to_wayland();
    if (!display)
        display = connect_to_x11();
    if (!display)
        throw std::runtime_error("neither WAYLAND_DISPLAY nor DISPLAY leads to a desktop");

    std::array<pollfd, 2> watched{{{display->fd(), POLLIN, 0}, {STDOUT_FILENO, 0, 0}}};
    for (std::optional<std::vector<ScreenOutput>> printed; watched[1].revents == 0;
         poll(watched.data(), watched.size(), -1)) {
        const auto outputs = display->read_outputs();
        if (!outputs)
            throw std::runtime_error("the desktop has gone");
        if (std::exchange(printed, outputs) != outputs)
            print_outputs(*outputs);
    }
}

} // namespace
} // namespace gestured::ctl

int main(int argc, char** /*argv*/) {
    if (argc > 1) {
        std::fputs("gestured-outputs takes no arguments; see 'man gestured-outputs'\n", stderr);
        return 2;
    }
    try {
        gestured::ctl::follow_outputs();
        return EXIT_SUCCESS;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "gestured-outputs: %s\n", error.what());
        return EXIT_FAILURE;
    }
}
